import { type ReactNode, useState } from 'react';
import type { Program } from '../../compiler/program.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { counted } from '../../formats/common/words.ts';
import { fingerprint, keyBytes } from '../../formats/parameters/facts.ts';
import { allGaloisSteps } from '../../formats/parameters/galois.ts';
import { app, useKeySets, useRun } from '../../state/app.ts';
import { activeSet } from '../../state/key-sets.ts';
import { generateKey } from '../../state/keys/actions.ts';
import { distinctSteps, readSteps } from '../../state/keys/galois.ts';
import styles from '../files/dialogs.module.css';
import { TaskDialog } from '../files/TaskDialog.tsx';
import { Callout } from '../ui/display.tsx';
import { Field, TextInput } from '../ui/fields.tsx';

type Mode = 'script' | 'chosen' | 'all';

const MODES: readonly Mode[] = ['script', 'chosen', 'all'];
const TITLES = {
  script: 'The rotations that the script uses',
  chosen: 'Those, and steps of my own',
  all: 'The full set',
};

function Choice({ program, onClose }: { program: Program; onClose: () => void }): ReactNode {
  const { parameters } = program;
  const held = useKeySets((state) => activeSet(state.sets, fingerprint(parameters))?.extra.galois) ?? [];
  const needed = program.keys.galoisSteps;
  const [mode, setMode] = useState<Mode>(
    held === 'all' ? 'all' : held.length === 0 && needed.length > 0 ? 'script' : 'chosen',
  );
  const [typed, setTyped] = useState(held === 'all' || held.length === 0 ? '1' : held.join(', '));
  const { steps: own, error } = readSteps(typed, parameters.degree);
  const extra = { script: [], chosen: own, all: allGaloisSteps(parameters.degree) };
  const countOf = (of: Mode): number => distinctSteps([...needed, ...extra[of]], parameters.degree).length;
  const bytesOf = (of: Mode): number => keyBytes(parameters, 'galois', countOf(of));
  const hints = {
    script:
      needed.length > 0
        ? `Steps ${needed.join(', ')}. They follow the script as it changes.`
        : 'It uses none at present.',
    chosen: 'For a program elsewhere that rotates by other steps.',
    all: "SEAL's default: each power of two in both directions. Any rotation can be made of them.",
  };
  const tooLarge = bytesOf(mode) > LIMITS.memoryBytes;

  return (
    <TaskDialog
      title="Galois keys"
      description="Each rotation step takes a key of its own."
      action={{ label: 'Generate', disabled: tooLarge || (mode === 'chosen' && error !== null) }}
      aside={counted(countOf(mode), 'key')}
      work={() => generateKey(app, 'galois', mode === 'all' ? 'all' : extra[mode])}
      onClose={onClose}
    >
      <fieldset className={styles.options} aria-label="Which steps">
        {MODES.map((each) => (
          <label key={each} className={styles.option}>
            <input type="radio" name="steps" checked={mode === each} onChange={() => setMode(each)} />
            {TITLES[each]}
            <strong className={styles.size}>{countOf(each) > 0 ? formatBytes(bytesOf(each)) : 'none'}</strong>
            <span className={styles.hint}>{hints[each]}</span>
          </label>
        ))}
      </fieldset>
      {mode === 'chosen' && (
        <Field
          label="Steps"
          error={error}
          hint={`Positive steps turn left. 0 is the ${parameters.scheme === 'ckks' ? 'conjugation' : 'swap of the two rows'}.`}
        >
          <TextInput
            mono
            value={typed}
            aria-invalid={error !== null}
            onChange={(event) => setTyped(event.target.value)}
          />
        </Field>
      )}
      {tooLarge && (
        <Callout tone="danger" role="alert">
          These keys take {formatBytes(bytesOf(mode))}, and SEAL has {formatBytes(LIMITS.memoryBytes)} of
          memory in a browser. Choose fewer steps.
        </Callout>
      )}
    </TaskDialog>
  );
}

export function GaloisDialog({ onClose }: { onClose: () => void }): ReactNode {
  const program = useRun((state) => state.analysis?.program);
  return program && <Choice program={program} onClose={onClose} />;
}
