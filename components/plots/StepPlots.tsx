import type { ReactNode } from 'react';
import { useShown } from '../../state/app.ts';
import { Term } from '../glossary/Term.tsx';
import styles from './plots.module.css';
import { StepPlot } from './StepPlot.tsx';

/** What runs out: the noise budget, or under CKKS the precision. */
export function MainPlot(): ReactNode {
  const { program, steps } = useShown();
  if (!program?.steps.some(({ result }) => result.kind === 'ciphertext')) return null;
  const ckks = program.parameters.scheme === 'ckks';
  return (
    <div className={styles.part}>
      <StepPlot
        measure={ckks ? 'precision' : 'budget'}
        title={ckks ? <Term name="precision">Precision</Term> : <Term name="noise-budget">Noise budget</Term>}
        program={program}
        reports={steps}
        height={9}
      />
    </div>
  );
}

export function ScaleAndLevelPlots(): ReactNode {
  const { program, steps } = useShown();
  if (!program) return null;
  const levels = new Set(
    program.steps.filter(({ result }) => result.kind === 'ciphertext').map(({ result }) => result.level),
  );
  const ckks = program.parameters.scheme === 'ckks';
  if (levels.size < (ckks ? 1 : 2)) return null;
  return (
    <div className={styles.part}>
      {ckks && (
        <StepPlot
          measure="scale"
          title={<Term name="scale">Scale</Term>}
          program={program}
          reports={steps}
          height={6.5}
        />
      )}
      <StepPlot
        measure="level"
        title={<Term name="level">Level</Term>}
        program={program}
        reports={steps}
        height={5}
      />
    </div>
  );
}
