import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { Saveable } from '../../engine/report.ts';
import { MOST_COMPRESSED_BYTES } from '../../formats/common/file-limits.ts';
import { formatBytes } from '../../formats/common/units.ts';
import type { Compression, Consumer } from '../../formats/seal/model.ts';
import { compressionFor, CONSUMERS } from '../../formats/seal/write.ts';
import { app, useRun } from '../../state/app.ts';
import { downloadFacts, downloadName, type DownloadOptions, prepareDownload } from '../../state/downloads.ts';
import { KEY_NAMES } from '../../state/keys/rows.ts';
import type { Store } from '../../state/state.ts';
import { Callout } from '../ui/display.tsx';
import { download } from '../ui/download.ts';
import { Checkbox, Segmented, Select } from '../ui/fields.tsx';
import styles from './dialogs.module.css';
import { isReady, NO_LOCK, Passphrase, passphraseOf } from './Passphrase.tsx';
import { TaskDialog } from './TaskDialog.tsx';

interface DownloadDialogProps {
  what: Saveable;
  /** The file's name, without its ending. */
  name: string;
  onClose: () => void;
}

type Choices = Omit<DownloadOptions, 'passphrase'>;

const LIBRARIES: readonly Consumer[] = ['node-seal', 'seal-cpp', 'seal-python', 'tenseal'];
const COMPRESSIONS: readonly Compression[] = ['none', 'zlib', 'zstd'];

/** Whoever downloads one file for a library wants the next for it too. */
function createLastChoices(): Store<Choices> {
  return create<Choices>(() => ({
    consumer: 'node-seal',
    format: 'binary',
    compression: 'zstd',
    seeded: false,
  }));
}

function Encoding({
  choices,
  locked,
  isLarge,
  onChange,
}: {
  choices: Choices;
  locked: boolean;
  isLarge: boolean;
  onChange: (choices: Choices) => void;
}): ReactNode {
  const { note, compressions } = CONSUMERS[choices.consumer];
  return (
    <>
      <div className={styles.row}>
        <span>For</span>
        <Select
          aria-label="For"
          value={choices.consumer}
          options={LIBRARIES.map((value) => ({ value, label: CONSUMERS[value].label }))}
          onChange={(consumer) =>
            onChange({ ...choices, consumer, compression: CONSUMERS[consumer].compressions[0] })
          }
        />
        <p className={styles.hint}>{note}</p>
      </div>
      <div className={styles.row}>
        <span>Format</span>
        <Segmented
          label="Format"
          value={locked ? 'binary' : choices.format}
          options={[
            { value: 'binary', label: 'SEAL binary' },
            { value: 'base64', label: 'Base64 text', disabled: locked },
          ]}
          onChange={(format) => onChange({ ...choices, format })}
        />
      </div>
      <div className={styles.row}>
        <span>Compression</span>
        <Segmented
          label="Compression"
          value={isLarge ? 'none' : compressionFor(choices.consumer, choices.compression)}
          options={COMPRESSIONS.map((value) => ({
            value,
            label: value,
            disabled: isLarge ? value !== 'none' : !compressions.includes(value),
          }))}
          onChange={(compression) => onChange({ ...choices, compression })}
        />
        {isLarge && <p className={styles.hint}>Keys of this size are too large to compress in memory.</p>}
      </div>
    </>
  );
}

function sizeNote(
  bytes: number | null,
  { seeded, format, compression, passphrase }: DownloadOptions,
): string {
  if (bytes === null) return '';
  const size = bytes * (seeded ? 0.5 : 1) * (format === 'base64' && passphrase === null ? 4 / 3 : 1);
  return ` · ${compression === 'none' ? '' : 'up to '}${formatBytes(Math.round(size))}`;
}

export function DownloadDialog({ what, name, onClose }: DownloadDialogProps): ReactNode {
  const report = useRun((state) => state.report);
  const { bytes, seedable, isCiphertext } = downloadFacts(what, { report });
  const [choices, setChoices] = useState(app.part(createLastChoices).getState());
  const [lock, setLock] = useState(NO_LOCK);
  const isLarge = (bytes ?? 0) > MOST_COMPRESSED_BYTES;
  const options = {
    ...choices,
    compression: isLarge ? 'none' : choices.compression,
    seeded: choices.seeded && seedable,
    passphrase: passphraseOf(lock),
  };
  const fileName = downloadName(name, options);

  async function work(wanted: () => boolean): Promise<void> {
    app.part(createLastChoices).setState(choices);
    const data = await prepareDownload(app, what, options);
    if (wanted()) download(fileName, data);
  }

  return (
    <TaskDialog
      title={`Download ${what.kind === 'key' ? `the ${KEY_NAMES[what.key]}` : what.kind === 'value' ? name : 'the parameters'}`}
      description={isCiphertext && 'To decrypt it elsewhere, take the parameters and the secret key along.'}
      action={{ label: 'Download', icon: Download, disabled: !isReady(lock) }}
      aside={fileName + sizeNote(bytes, options)}
      work={work}
      onClose={onClose}
    >
      <Encoding choices={choices} locked={lock.on} isLarge={isLarge} onChange={setChoices} />
      {seedable && (
        <Checkbox checked={choices.seeded} onChange={(seeded) => setChoices({ ...choices, seeded })}>
          Seeded, at half the size
          <span className={styles.hint}>
            Made afresh from the secret key, with a seed in place of its random half.
          </span>
        </Checkbox>
      )}
      {what.kind === 'key' && what.key === 'secret' && (
        <>
          <Callout tone="secret">
            Whoever has this file can read everything that was encrypted under these keys.
          </Callout>
          <Passphrase lock={lock} onChange={setLock} />
        </>
      )}
    </TaskDialog>
  );
}
