import { create } from 'zustand';
import type { Saveable } from '../engine/report.ts';
import type { SealKind } from '../formats/seal/model.ts';

export type SetupDialog =
  | { kind: 'download'; what: Saveable; name: string }
  /** `wanted` is what the user asked to upload. */
  | { kind: 'intake'; files: File[]; wanted?: SealKind }
  | { kind: 'paste' | 'galois' | 'key-sets' | 'forget' | 'workspaces' | 'save' | 'share' };

/** One at a time: each of them is modal. `count` tells a dialog from one of its kind that it replaces. */
export const useSetupDialog = create<{ dialog: SetupDialog | null; count: number }>(() => ({
  dialog: null,
  count: 0,
}));

export function openDialog(dialog: SetupDialog): void {
  useSetupDialog.setState(({ count }) => ({ dialog, count: count + 1 }));
}

export function closeDialog(): void {
  useSetupDialog.setState({ dialog: null });
}
