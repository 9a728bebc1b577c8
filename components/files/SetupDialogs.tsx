import type { ReactNode } from 'react';
import { app } from '../../state/app.ts';
import { closeDialog, type SetupDialog } from '../../state/setup-dialogs.ts';
import { LibraryDialog } from '../editor/LibraryDialog.tsx';
import { ForgetDialog } from '../keys/ForgetDialog.tsx';
import { GaloisDialog } from '../keys/GaloisDialog.tsx';
import { KeySetsDialog } from '../keys/KeySetsDialog.tsx';
import { ShareDialog } from '../share/ShareDialog.tsx';
import { SaveDialog } from '../workspaces/SaveDialog.tsx';
import { WorkspacesDialog } from '../workspaces/WorkspacesDialog.tsx';
import { DownloadDialog } from './DownloadDialog.tsx';
import { IntakeDialog } from './IntakeDialog.tsx';
import { PasteDialog } from './PasteDialog.tsx';

const PLAIN = {
  paste: PasteDialog,
  galois: GaloisDialog,
  'key-sets': KeySetsDialog,
  forget: ForgetDialog,
  workspaces: WorkspacesDialog,
  save: SaveDialog,
  share: ShareDialog,
};

export function SetupDialogs({ dialog }: { dialog: SetupDialog }): ReactNode {
  if (dialog.kind === 'download')
    return <DownloadDialog what={dialog.what} name={dialog.name} onClose={() => closeDialog(app)} />;
  if (dialog.kind === 'intake')
    return <IntakeDialog files={dialog.files} wanted={dialog.wanted} onClose={() => closeDialog(app)} />;
  if (dialog.kind === 'library') return <LibraryDialog name={dialog.name} onClose={() => closeDialog(app)} />;
  if (dialog.kind === 'backup') return <SaveDialog backup onClose={() => closeDialog(app)} />;
  const Plain = PLAIN[dialog.kind];
  return <Plain onClose={() => closeDialog(app)} />;
}
