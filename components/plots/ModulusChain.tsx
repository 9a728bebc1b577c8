import type { ReactNode } from 'react';
import { counted } from '../../formats/common/words.ts';
import { hasKeySwitching, modulusBits, primesAtLevel } from '../../formats/parameters/facts.ts';
import type { Parameters, ValueState } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { Term } from '../glossary/Term.tsx';
import styles from './plots.module.css';

/** The primes, each as wide as its bits, and which of them a value still has. */
export function ModulusChain({
  parameters,
  state,
  name,
}: {
  parameters: Parameters;
  state: ValueState;
  name: string;
}): ReactNode {
  const { primes } = parameters;
  const level = state.level ?? 0;
  const held = primesAtLevel(parameters, level).length;
  const special = hasKeySwitching(parameters) ? primes.length - 1 : primes.length;
  const roleOf = (index: number): string =>
    index < held ? 'held' : index === special ? 'special' : 'dropped';
  return (
    <div className={styles.chain} data-tone={state.kind}>
      <ol aria-label={`The modulus chain, and the place of ${name} on it`}>
        {primes.map((prime, index) => (
          <li
            key={index}
            data-role={roleOf(index)}
            title={`${prime} (${roleOf(index)})`}
            style={{ flexGrow: bitLength(prime) }}
          >
            {bitLength(prime)}
            <span className="sr-only"> bits, {roleOf(index)}</span>
          </li>
        ))}
      </ol>
      <p>
        <code>{name}</code> has {counted(held, 'prime')} of the <Term name="coeff-modulus">chain</Term> (
        {modulusBits(parameters, level)} bits)
        {special > held && `, after dropping ${special - held}`}.{' '}
        {special < primes.length && (
          <>
            The dashed one is the <Term name="special-prime">special prime</Term>.
          </>
        )}
      </p>
    </div>
  );
}
