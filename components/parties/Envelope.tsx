import { Download, FolderOpen } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef } from 'react';
import { app } from '../../state/app.ts';
import { keepKeysOfRequest, openMessage } from '../../state/parties.ts';
import type { RequestSummary } from '../../workers/party.worker.ts';
import { Button } from '../ui/Button.tsx';
import { download } from '../ui/download.ts';
import { formatBytes } from '../ui/format.ts';
import styles from './parties.module.css';
import { useParties } from './stores.ts';
import { JobStatus } from './Turn.tsx';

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

/** A message on its way: all that passes between the two sides. */
export function Envelope({ kind }: { kind: 'request' | 'reply' }): ReactNode {
  const letter = useParties((state) => state[kind]);
  const idle = useParties(({ busy }) => busy === null);
  const picker = useRef<HTMLInputElement>(null);
  function save(): void {
    if (!letter) return;
    if (kind === 'request') keepKeysOfRequest(app);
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
    </section>
  );
}
