import { ClipboardPaste, Download, Eye, Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { referencedFiles } from '../../compiler/references.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { app, useFileFacts, useFiles, useScript } from '../../state/app.ts';
import { attachFile, removeFiles } from '../../state/files.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { offerUndo } from '../../state/undo-notice.ts';
import { IconButton } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { Menu } from '../ui/Menu.tsx';
import { Section } from '../ui/Section.tsx';
import { FileIcon } from './FileIcon.tsx';
import styles from './files.module.css';
import { pickFiles } from './pick.ts';

function Attachment({ name, bytes }: { name: string; bytes: Uint8Array }): ReactNode {
  const facts = useFileFacts((state) => state.facts.get(bytes));
  // A File takes no shared memory, and ours is never shared.
  const show = (): void => openDialog(app, { kind: 'intake', files: [new File([bytes as BlobPart], name)] });

  function remove(): void {
    removeFiles(app, [name]);
    offerUndo(app, `Removed ${name}.`, () => void attachFile(app, name, bytes));
  }

  return (
    <li className={styles.file}>
      <button type="button" title={facts ? `${name}: ${facts.label}` : name} onClick={show}>
        <FileIcon look={facts?.look ?? 'other'} />
        <span>{name}</span>
        <span className={styles.size}>{formatBytes(bytes.length)}</span>
      </button>
      <Menu
        label={`More for ${name}`}
        size="sm"
        align="end"
        items={[
          { label: 'Look inside and use…', icon: Eye, onSelect: show },
          { label: 'Download', icon: Download, onSelect: () => download(name, bytes) },
          'separator',
          { label: 'Remove', icon: Trash2, danger: true, onSelect: remove },
        ]}
      />
    </li>
  );
}

export function FilesPanel(): ReactNode {
  const files = useFiles((state) => state.files);
  const text = useScript((state) => state.text);
  // Most scripts name no file, and need not be parsed a second time to know it.
  const named = useMemo(() => (/["'“”„‘’«»]/.test(text) ? referencedFiles(text) : []), [text]);
  const missing = named.filter((name) => !files.has(name));
  const actions = (
    <>
      <IconButton
        size="sm"
        icon={ClipboardPaste}
        label="Paste base64 or cells"
        onClick={() => openDialog(app, { kind: 'paste' })}
      />
      <IconButton size="sm" icon={Plus} label="Add files" onClick={() => pickFiles()} />
    </>
  );
  return (
    <Section title="Files" actions={actions}>
      {files.size + missing.length === 0 ? (
        <button type="button" className={styles.target} onClick={() => pickFiles()}>
          Drop or pick a table, a model, a picture, or anyone's SEAL keys and ciphertexts
        </button>
      ) : (
        <ul className={styles.files}>
          {Array.from(files, ([name, bytes]) => (
            <Attachment key={name} name={name} bytes={bytes} />
          ))}
          {missing.slice(0, 20).map((name) => (
            <li key={name} className={styles.file} data-missing>
              <button
                type="button"
                title={`The script names ${name}, which is not attached`}
                onClick={() => pickFiles()}
              >
                <FileIcon look="bad" />
                <span>{name}</span>
                <span className={styles.size}>missing: add it</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </Section>
  );
}
