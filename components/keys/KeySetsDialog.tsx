import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { app, useKeySets, useRun } from '../../state/app.ts';
import { activeSet, deleteSet, relabelSet } from '../../state/key-sets.ts';
import { activateSet, addKeySet } from '../../state/keys/actions.ts';
import { describeSet } from '../../state/keys/rows.ts';
import type { NamedKeySet } from '../../state/storage/model.ts';
import { DeleteButton } from '../files/DeleteButton.tsx';
import styles from '../files/dialogs.module.css';
import { DraftInput } from '../parameters/DraftInput.tsx';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Badge, Empty } from '../ui/display.tsx';

function SetRow({ set, active, fits }: { set: NamedKeySet; active: boolean; fits: boolean }): ReactNode {
  function rename(name: string): boolean {
    if (name) relabelSet(app, set.id, { name, kept: true });
    return name !== '';
  }
  return (
    <li className={styles.entry}>
      <div>
        <DraftInput
          className={styles.name}
          aria-label="Name of the key set"
          maxLength={80}
          value={set.name}
          onCommit={rename}
        />
        <span className={styles.hint}>
          {describeSet(set)}
          {!set.kept && '. Name it to keep it.'}
        </span>
      </div>
      {active ? (
        <Badge tone="accent">Active</Badge>
      ) : (
        <Button size="sm" onClick={() => activateSet(app, set)}>
          {fits ? 'Use' : 'Use, with its parameters'}
        </Button>
      )}
      <DeleteButton name={set.name} onDelete={() => deleteSet(app, set.id)} />
    </li>
  );
}

export function KeySetsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const sets = useKeySets((state) => state.sets);
  const parameters = useRun((state) => state.analysis?.program?.parameters);
  const now = parameters ? fingerprint(parameters) : '';
  const active = activeSet(sets, now);
  return (
    <Dialog
      title="Key sets"
      description="A set that was named, downloaded or uploaded is kept when the parameters change, and is active again when they change back."
      onClose={onClose}
      footer={
        <>
          <Button icon={Plus} disabled={!parameters} onClick={() => addKeySet(app)}>
            New key set
          </Button>
          <Button variant="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      {sets.length === 0 ? (
        <Empty title="No keys yet">The next run makes a set.</Empty>
      ) : (
        <ul className={styles.list}>
          {sets
            .toSorted((a, b) => a.name.localeCompare(b.name))
            .map((set) => (
              <SetRow key={set.id} set={set} active={set === active} fits={set.fingerprint === now} />
            ))}
        </ul>
      )}
    </Dialog>
  );
}
