import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBytes } from '../../formats/common/units.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import type { SealKind } from '../../formats/seal/model.ts';
import { KIND_NAMES } from '../../formats/seal/words.ts';
import { app } from '../../state/app.ts';
import { type Offer, offersTrial } from '../../state/intake/offers.ts';
import { addTable, unlockFile } from '../../state/intake/use.ts';
import { openWorkspaceFile } from '../../state/workspace-file.ts';
import type { Finding, SealContents } from '../../workers/files/findings.ts';
import { Button } from '../ui/Button.tsx';
import { Badge, Callout } from '../ui/display.tsx';
import { TextInput } from '../ui/fields.tsx';
import { ArrayList } from './ArrayList.tsx';
import { accountOf } from './describe.ts';
import { FileIcon } from './FileIcon.tsx';
import styles from './intake.module.css';
import { LayerList } from './LayerList.tsx';
import { ModelTrial } from './ModelTrial.tsx';
import { TablePreview } from './TablePreview.tsx';
import { Unlock } from './Unlock.tsx';

interface CardProps {
  found: Finding;
  /** With those that came along. */
  all: readonly Finding[];
  wanted: SealKind | undefined;
  offer: Offer | null;
  taken: boolean;
  onTake: () => void;
  onLength: (length: number | undefined) => void;
  onUnlocked: (file: File) => void;
  onClose: () => void;
}

const WITH_OWN_BUTTONS: ReadonlySet<Finding['kind']> = new Set(['table', 'arrays', 'model']);

function problemOf(found: Finding): string | null {
  if (found.kind === 'bad') return found.message;
  return found.kind === 'seal' ? found.problem : null;
}

function isOtherThan(found: Finding, wanted: SealKind): boolean {
  if (found.kind === 'bad' || found.kind === 'locked') return false;
  const valueKinds: SealKind[] = ['plaintext', 'ciphertext'];
  const fitting = valueKinds.includes(wanted) ? valueKinds : [wanted];
  return found.kind !== 'seal' || !found.description.objects.some(({ kind }) => fitting.includes(kind));
}

/** A SEAL file does not say how many of its slots are in use. */
function Length({
  found: { under, value },
  onLength,
}: { found: SealContents } & Pick<CardProps, 'onLength'>): ReactNode {
  if (!under || value?.length !== null) return null;
  const slots = slotCount(under);
  return (
    <div className={styles.length}>
      Slots in use
      <TextInput
        aria-label="Slots in use"
        type="number"
        min={1}
        max={slots}
        placeholder={String(slots)}
        onChange={({ target }) =>
          onLength(target.value && target.validity.valid ? target.valueAsNumber : undefined)
        }
      />
    </div>
  );
}

function NoHeader({ found, onClose }: Pick<CardProps, 'found' | 'onClose'>): ReactNode {
  if (found.kind !== 'numbers' || !found.grid) return null;
  const [rows, columns] = found.grid;
  function add(): void {
    addTable(app, found);
    onClose();
  }
  const keepShape = (
    <Button size="sm" onClick={add}>
      Add as a table of {rows} × {columns}
    </Button>
  );
  return (
    <Callout tone="warning" actions={keepShape}>
      This table has no header row. To pick columns, add a first line that names them.
      {found.list !== null && ' As a plain input it is one list, row after row.'}
    </Callout>
  );
}

function Inside({ found, taken, onLength, onUnlocked, onClose }: CardProps): ReactNode {
  if (found.kind === 'table') return <TablePreview file={found} sheets={found.sheets} />;
  if (found.kind === 'arrays') return <ArrayList file={found} arrays={found.arrays} />;
  if (found.kind === 'model') return <LayerList model={found.model} />;
  if (found.kind === 'numbers') return !taken && <NoHeader found={found} onClose={onClose} />;
  if (found.kind === 'seal') return !taken && <Length found={found} onLength={onLength} />;
  if (found.kind === 'locked')
    return (
      <Unlock
        label="Unlock"
        open={async (passphrase) => onUnlocked(await unlockFile(app, found, passphrase ?? ''))}
      />
    );
  if (found.kind !== 'workspace' || !found.locked) return null;
  return (
    <Unlock
      label="Unlock and open"
      without="Open without its secret keys"
      open={(passphrase) => openWorkspaceFile(app, found.name, found.bytes, passphrase).then(onClose)}
    />
  );
}

export function FindingCard(props: CardProps): ReactNode {
  const { found, all, wanted, offer, taken, onTake, onClose } = props;
  const { look, title, details } = accountOf(found);
  const problem = problemOf(found);
  return (
    <li className={styles.card} aria-label={found.name}>
      <div className={styles.head}>
        <FileIcon look={look} />
        <p className={styles.name}>
          <strong>{found.name}</strong> <span className="muted">{formatBytes(found.size)}</span>
        </p>
        {taken ? (
          <Badge tone="ok" icon={Check}>
            Done
          </Badge>
        ) : (
          offer && (
            <Button
              size="sm"
              variant={all.length === 1 && !WITH_OWN_BUTTONS.has(found.kind) ? 'primary' : 'default'}
              onClick={onTake}
            >
              {offer.label}
            </Button>
          )
        )}
      </div>
      <div className={styles.body}>
        <div>
          {title && <p>{title}</p>}
          {[...details, ...(offer?.note && !taken ? [offer.note] : [])].map((line) => (
            <p key={line} className={styles.detail}>
              {line}
            </p>
          ))}
        </div>
        {problem && (
          <Callout tone="danger" role="alert">
            {problem}
          </Callout>
        )}
        {wanted && isOtherThan(found, wanted) && (
          <Callout tone="warning" role="alert">
            You asked to upload {KIND_NAMES[wanted]}, and this file holds something else.
          </Callout>
        )}
        <Inside {...props} />
        {offersTrial(found, all) && <ModelTrial found={found} all={all} onClose={onClose} />}
      </div>
    </li>
  );
}
