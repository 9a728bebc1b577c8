import type { ReactNode } from 'react';
import type { Choice } from '../../compiler/compilation.ts';
import { formatBytes } from '../../formats/common/units.ts';
import {
  ciphertextBytes,
  hasBatching,
  hasKeySwitching,
  primesAtLevel,
  slotCount,
  topLevel,
} from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import type { Form } from '../../state/parameters/form.ts';
import { Term } from '../glossary/Term.tsx';
import styles from './parameters.module.css';
import { FurtherSettings } from './Settings.tsx';

export function Consequences({ parameters }: { parameters: Parameters }): ReactNode {
  const batching = hasBatching(parameters);
  const top = topLevel(parameters);
  const facts = [
    ['slot', 'Slots', batching ? slotCount(parameters) : 'none'],
    ['batching', 'Batching', batching ? 'yes' : 'no'],
    ['level', 'Levels', top === 0 ? '0 only' : `${top} to 0`],
    ['ciphertext', 'Ciphertext', formatBytes(ciphertextBytes(parameters))],
  ] as const;
  return (
    <dl className={styles.facts}>
      {facts.map(([term, label, value]) => (
        <div key={term}>
          <dt>
            <Term name={term}>{label}</Term>
          </dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

function Primes({ parameters }: { parameters: Parameters }): ReactNode {
  const { primes, plainModulus } = parameters;
  const lowest = primesAtLevel(parameters, 0).length;
  const role = (at: number): string =>
    at === primes.length - 1 && hasKeySwitching(parameters)
      ? 'special'
      : `level ${Math.max(0, at + 1 - lowest)}`;
  const rows = primes.map((prime, at): [string, bigint] => [role(at), prime]);
  if (plainModulus !== null) rows.push(['plain', plainModulus]);
  return (
    <table className={styles.table} aria-label="The actual moduli">
      <tbody>
        {rows.map(([name, value], at) => (
          <tr key={at}>
            <th scope="row">{name}</th>
            <td className="mono">{String(value)}</td>
            <td className="muted">{bitLength(value)} b</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** `shown` is the choice whose reason the form gives already. */
export function Details({ form, shown }: { form: Form; shown: Choice | undefined }): ReactNode {
  const { parameters, chosen } = form;
  const choices = Object.values(chosen).filter((choice) => choice !== shown);
  return (
    <>
      <div className={styles.rows}>
        <FurtherSettings form={form} all />
      </div>
      {parameters && <Primes parameters={parameters} />}
      {choices.length > 0 && (
        <dl className={styles.reasons}>
          {choices.map(({ setting, text, why }) => (
            <div key={setting}>
              <dt className="mono">
                {setting}: {text}
              </dt>
              <dd>{why}</dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}
