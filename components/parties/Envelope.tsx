import { Download, FolderOpen, KeyRound } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react';
import { formatBytes } from '../../formats/common/units.ts';
import { app, useWorkspaces } from '../../state/app.ts';
import { openMessage } from '../../state/parties.ts';
import { openDialog } from '../../state/setup-dialogs.ts';
import type { RequestSummary } from '../../workers/messages.ts';
import { Button } from '../ui/Button.tsx';
import { Callout } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobStatus } from './Turn.tsx';
import { useSecretKey } from './use-secret-key.ts';

type Entry = RequestSummary['entries'][number];

const TITLES = { request: 'Request', reply: 'Reply' };

function take({ target }: ChangeEvent<HTMLInputElement>, kind: 'request' | 'reply'): void {
  const file = target.files?.[0];
  if (file) void openMessage(app, file, kind);
  // Else the same file could not be picked twice.
  target.value = '';
}

function Entries({ entries }: { entries: readonly Entry[] }): ReactNode {
  return (
    <ul className={styles.entries}>
      {entries.map(({ path, kind, bytes }) => (
        <li key={path} data-tone={kind === 'ciphertext' ? 'ciphertext' : 'neutral'}>
          <span className="mono">{path}</span>
          <span>{formatBytes(bytes)}</span>
        </li>
      ))}
    </ul>
  );
}

function BackupOffer({ request }: { request: RequestSummary }): ReactNode {
  const lasting = useWorkspaces((state) => state.lasting && state.trouble === null);
  if (!useSecretKey(request)) return null;
  const backUp = (
    <Button size="sm" icon={KeyRound} onClick={() => openDialog(app, { kind: 'backup' })}>
      Back up the keys
    </Button>
  );
  return (
    <Callout tone="secret" actions={backUp}>
      The reply can be read only with the secret key in this browser
      {lasting ? '' : ', which the browser may clear'}.
    </Callout>
  );
}

/** A message on its way: all that passes between the two sides. */
export function Envelope({ kind }: { kind: 'request' | 'reply' }): ReactNode {
  const letter = useParties((state) => state[kind]);
  const idle = useParties(({ busy }) => busy === null);
  const picker = useRef<HTMLInputElement>(null);
  const [saved, setSaved] = useState<object | null>(null);
  function save(): void {
    if (!letter) return;
    setSaved(letter);
    download(letter.name, letter.bytes, 'application/zip');
  }
  return (
    <section
      aria-label={TITLES[kind]}
      data-kind={kind}
      data-sent={letter !== null}
      className={styles.envelope}
      style={{ gridArea: kind }}
    >
      <div className={styles.arrow}>
        <h2>{TITLES[kind]}</h2>
        {letter && <span data-part="size">{formatBytes(letter.bytes.length)}</span>}
      </div>
      {letter?.fromFile && <p className={styles.hint}>From {letter.name}</p>}
      {letter && <Entries entries={letter.summary.entries} />}
      <div className={styles.buttons}>
        {letter && (
          <Button size="sm" icon={Download} onClick={save}>
            Save {kind}
          </Button>
        )}
        <Button
          size="sm"
          variant="ghost"
          icon={FolderOpen}
          disabled={!idle}
          onClick={() => picker.current?.click()}
        >
          Open a {kind}
        </Button>
        <input ref={picker} type="file" hidden onChange={(event) => take(event, kind)} />
      </div>
      <JobStatus job={kind} />
      {letter === saved && letter?.summary.kind === 'request' && <BackupOffer request={letter.summary} />}
    </section>
  );
}
