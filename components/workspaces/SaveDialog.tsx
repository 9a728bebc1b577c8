import { Download, FileCode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { safeFileName } from '../../formats/archive/names.ts';
import { counted } from '../../formats/common/words.ts';
import { app, useFiles, useKeySets, useScript, useWorkspaces } from '../../state/app.ts';
import { writeWorkspaceFile } from '../../state/workspace-file.ts';
import { renameWorkspace } from '../../state/workspaces.ts';
import styles from '../files/dialogs.module.css';
import { isReady, NO_LOCK, Passphrase } from '../files/Passphrase.tsx';
import { TaskDialog } from '../files/TaskDialog.tsx';
import { useSecretFiles } from '../files/useSecretFiles.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import { Checkbox, Field, TextInput } from '../ui/fields.tsx';

/** A `backup` is saved for its secret keys. */
export function SaveDialog({
  backup = false,
  onClose,
}: {
  backup?: boolean;
  onClose: () => void;
}): ReactNode {
  const stored = useWorkspaces((state) => state.name);
  const fileCount = useFiles((state) => state.files.size);
  const secretFiles = useSecretFiles();
  const hasSecrets =
    useKeySets((state) => state.sets.some((set) => set.bytes.secret)) || secretFiles.length > 0;
  const [name, setName] = useState(stored);
  const [withSecrets, setWithSecrets] = useState(backup);
  const [lock, setLock] = useState({ ...NO_LOCK, on: true });
  const stem = safeFileName(name, 'workspace');

  async function work(wanted: () => boolean): Promise<void> {
    if (name.trim() !== stored) renameWorkspace(app, name);
    const kept = lock.on ? { passphrase: lock.passphrase } : 'include';
    const bytes = await writeWorkspaceFile(app, withSecrets ? kept : 'omit');
    if (wanted()) download(`${stem}.zip`, bytes, 'application/zip');
  }

  const scriptAlone = (
    <Button size="sm" icon={FileCode} onClick={() => download(`${stem}.he`, useScript.getState().text)}>
      Script only
    </Button>
  );

  return (
    <TaskDialog
      title={backup ? 'Back up the keys' : 'Save workspace'}
      description={`One zip file with the script${fileCount > 0 ? ` and ${counted(fileCount, 'file')}, whole` : ''}. The page and the command line both open it.`}
      action={{ label: 'Save', icon: Download, disabled: withSecrets && !isReady(lock) }}
      aside={scriptAlone}
      work={work}
      onClose={onClose}
    >
      <Field inline label="Name">
        <TextInput maxLength={80} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      {hasSecrets && (
        <Checkbox checked={withSecrets} onChange={setWithSecrets}>
          Include secret keys
          <span className={styles.hint}>
            Needed only to decrypt ciphertexts that were made with them.
            {secretFiles.length > 0 && ` Otherwise ${secretFiles.join(', ')} is left out too.`}
          </span>
        </Checkbox>
      )}
      {withSecrets && <Passphrase lock={lock} onChange={setLock} />}
      {withSecrets && (
        <Callout tone={lock.on ? 'neutral' : 'secret'}>
          {lock.on
            ? 'Only the secret keys are locked. The script and its data stay readable.'
            : 'Whoever has the file can then read everything that was encrypted under these keys.'}
        </Callout>
      )}
    </TaskDialog>
  );
}
