import { Download, KeyRound, Plus, RefreshCw, Trash2, Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '../../formats/common/units.ts';
import { app } from '../../state/app.ts';
import { generateKey, newKeys, removeKey } from '../../state/keys/actions.ts';
import { KEY_FILES, KEY_NAMES, type KeyRow } from '../../state/keys/rows.ts';
import { notifyError } from '../../state/notices.ts';
import { changeSettings } from '../../state/parameters/actions.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import { pickFiles } from '../files/pick.ts';
import { Term } from '../glossary/Term.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';
import styles from './keys.module.css';

const LABELS = {
  secret: ['secret-key', 'Secret'],
  public: ['public-key', 'Public'],
  relin: ['relin-keys', 'Relin'],
  galois: ['galois-keys', 'Galois'],
} as const;

function generate({ kind }: KeyRow): void {
  if (kind === 'galois') openDialog(app, { kind: 'galois' });
  else generateKey(app, kind);
}

function download({ kind }: KeyRow): void {
  openDialog(app, { kind: 'download', what: { kind: 'key', key: kind }, name: KEY_FILES[kind] });
}

function generateEntry(row: KeyRow): MenuEntry {
  const entry = { icon: RefreshCw, disabled: !row.canGenerate, onSelect: () => generate(row) };
  if (row.kind === 'secret')
    return {
      ...entry,
      label: 'Generate new keys',
      hint: 'All the others follow from it',
      onSelect: () => newKeys(app),
    };
  if (row.kind === 'galois') return { ...entry, label: 'Choose steps…' };
  return { ...entry, label: row.present ? 'Generate again' : 'Generate' };
}

function entries(row: KeyRow): MenuEntry[] {
  const { kind, file, present, inKeySet } = row;
  const remove = (): void =>
    file === null
      ? void removeKey(app, kind).catch((error: unknown) => notifyError(app, error))
      : changeSettings(app, { [KEY_FILES[kind]]: null });
  return [
    generateEntry(row),
    { label: 'Download…', icon: Download, disabled: !present, onSelect: () => download(row) },
    { label: 'Upload…', icon: Upload, disabled: row.bytes === null, onSelect: () => pickFiles(kind) },
    'separator',
    {
      label: 'Remove',
      icon: Trash2,
      danger: true,
      disabled: file === null && !(present && inKeySet),
      onSelect: remove,
    },
  ];
}

export function KeyLine({ row }: { row: KeyRow }): ReactNode {
  const { kind, present, bytes, note, galoisSteps } = row;
  const [term, label] = LABELS[kind];
  const name = KEY_NAMES[kind];
  return (
    <li className={styles.key} data-kind={kind} data-present={present} aria-label={name}>
      <KeyRound aria-hidden />
      <Term name={term}>{label}</Term>
      <span className={styles.note} title={galoisSteps.length > 0 ? `Steps ${galoisSteps.join(', ')}` : note}>
        {note}
      </span>
      <span className={styles.size}>{bytes !== null && formatBytes(bytes)}</span>
      {present ? (
        <IconButton size="sm" icon={Download} label={`Download ${name}`} onClick={() => download(row)} />
      ) : (
        <IconButton
          size="sm"
          icon={Plus}
          label={`Generate ${name}`}
          disabled={!row.canGenerate}
          onClick={() => generate(row)}
        />
      )}
      <Menu label={`More for ${name}`} size="sm" align="end" items={() => entries(row)} />
    </li>
  );
}
