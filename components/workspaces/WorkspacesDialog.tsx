import { FilePlus } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { app, useWorkspaces } from '../../state/app.ts';
import { TROUBLES } from '../../state/autosave.ts';
import { notifyError } from '../../state/notices.ts';
import type { WorkspaceSummary } from '../../state/storage/model.ts';
import {
  deleteWorkspace,
  newWorkspace,
  refreshList,
  renameWorkspace,
  retryStorage,
  switchWorkspace,
} from '../../state/workspaces.ts';
import { DeleteButton } from '../files/DeleteButton.tsx';
import styles from '../files/dialogs.module.css';
import { DraftInput } from '../parameters/DraftInput.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Callout } from '../ui/display.tsx';
import { Field } from '../ui/fields.tsx';
import { Lasting } from './Lasting.tsx';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function rename(name: string): boolean {
  if (name) renameWorkspace(app, name);
  return name !== '';
}

function remove(id: string): void {
  deleteWorkspace(app, id).catch((error: unknown) => notifyError(app, error));
}

function Other({ entry, onClose }: { entry: WorkspaceSummary; onClose: () => void }): ReactNode {
  return (
    <li className={styles.entry}>
      <div>
        {entry.name}
        <span className={styles.hint}>{WHEN.format(entry.updatedAt)}</span>
      </div>
      <Button
        size="sm"
        aria-label={`Open ${entry.name}`}
        onClick={() =>
          void switchWorkspace(app, entry.id).then(onClose, (error: unknown) => notifyError(app, error))
        }
      >
        Open
      </Button>
      <DeleteButton name={entry.name} onDelete={() => remove(entry.id)} />
    </li>
  );
}

export function WorkspacesDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { id, name, list, trouble } = useWorkspaces();
  useEffect(() => void refreshList(app), []);
  const others = list.filter((entry) => entry.id !== id);
  const retry = (
    <Button
      size="sm"
      onClick={() => void retryStorage(app).catch((error: unknown) => notifyError(app, error))}
    >
      Try again
    </Button>
  );
  return (
    <Dialog
      title="Workspaces"
      description="Each is a script with its files and its keys, stored in this browser."
      onClose={onClose}
      footer={
        <>
          <Button
            icon={FilePlus}
            onClick={() => void newWorkspace(app).then(onClose, (error: unknown) => notifyError(app, error))}
          >
            New workspace
          </Button>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <div className={styles.entry} style={{ alignItems: 'end' }}>
        <Field label="Name of this workspace">
          <DraftInput maxLength={80} value={name} onCommit={rename} />
        </Field>
        <DeleteButton key={id} name={name} onDelete={() => remove(id)} />
      </div>
      {trouble && (
        <Callout tone="warning" actions={retry}>
          {TROUBLES[trouble]}
        </Callout>
      )}
      {!trouble && <Lasting />}
      {others.length > 0 && (
        <ul className={styles.list} aria-label="Other workspaces">
          {others.map((entry) => (
            <Other key={entry.id} entry={entry} onClose={onClose} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}
