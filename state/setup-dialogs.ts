import type { Saveable } from '../engine/report.ts';
import type { SealKind } from '../formats/seal/model.ts';
import type { State } from './state.ts';

export type SetupDialog =
  | { kind: 'download'; what: Saveable; name: string }
  | { kind: 'library'; name: string }
  /** `wanted` is what the user asked to upload. */
  | { kind: 'intake'; files: File[]; wanted?: SealKind }
  | { kind: 'paste' | 'galois' | 'key-sets' | 'forget' | 'workspaces' | 'save' | 'backup' | 'share' };

/** One at a time: each of them is modal. `count` tells a dialog from one of its kind that it replaces. */
export interface DialogState {
  dialog: SetupDialog | null;
  count: number;
}

export function openDialog(state: State, dialog: SetupDialog): void {
  state.dialog.setState(({ count }) => ({ dialog, count: count + 1 }));
}

/** A model needs its weights and its samples, so files that come while it is shown join it. */
export function bringFiles(state: State, files: File[], wanted?: SealKind): void {
  if (files.length === 0) return;
  const { dialog } = state.dialog.getState();
  const isModel = ({ name }: File): boolean => /\.onnx$/i.test(name);
  const shown = dialog?.kind === 'intake' && dialog.files.some(isModel) ? dialog.files : [];
  const kept = shown.filter(
    (old) => !files.some((file) => file.name === old.name || (isModel(file) && isModel(old))),
  );
  openDialog(state, { kind: 'intake', files: [...kept, ...files], wanted });
}

export function closeDialog(state: State): void {
  state.dialog.setState({ dialog: null });
}
