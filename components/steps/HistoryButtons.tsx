import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { app, useScript } from '../../state/app.ts';
import { redo, undo } from '../../state/script.ts';
import { IconButton } from '../ui/Button.tsx';

export function HistoryButtons(): ReactNode {
  const canUndo = useScript(({ past }) => past.length > 0);
  const canRedo = useScript(({ future }) => future.length > 0);
  return (
    <>
      <IconButton
        icon={Undo2}
        label="Undo"
        aria-keyshortcuts="Control+Z"
        disabled={!canUndo}
        onClick={() => undo(app)}
      />
      <IconButton
        icon={Redo2}
        label="Redo"
        aria-keyshortcuts="Control+Shift+Z"
        disabled={!canRedo}
        onClick={() => redo(app)}
      />
    </>
  );
}
