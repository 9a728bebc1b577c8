import { Minus, Plus } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { MAX_PRIMES } from '../../formats/parameters/tables.ts';
import { app } from '../../state/app.ts';
import { changeSettings } from '../../state/parameters/actions.ts';
import {
  chainPresets,
  chainSetting,
  CKKS_TUTORIAL,
  type Preset,
  withPrimeAdded,
  withPrimeRemoved,
} from '../../state/parameters/chain.ts';
import { bitsOfLink, type Form } from '../../state/parameters/form.ts';
import { typedPrimes } from '../../state/parameters/typed.ts';
import { Term } from '../glossary/Term.tsx';
import { IconButton } from '../ui/Button.tsx';
import { Meter } from '../ui/display.tsx';
import { Menu, type MenuEntry } from '../ui/Menu.tsx';
import styles from './parameters.module.css';
import { SettingInput } from './SettingInput.tsx';

function presetEntries(form: Form): MenuEntry[] {
  const entry = ({ title, detail, changes }: Preset): MenuEntry => ({
    label: title,
    hint: detail,
    onSelect: () => changeSettings(app, changes),
  });
  const { degree, presets } = chainPresets(form);
  return [
    {
      label: 'Auto',
      hint: 'Chosen for the script',
      checked: form.written.coeff_modulus === undefined,
      onSelect: () => changeSettings(app, { coeff_modulus: null }),
    },
    { heading: `For degree ${degree}` },
    ...presets.map(entry),
    form.scheme === 'ckks' && 'separator',
    form.scheme === 'ckks' && entry(CKKS_TUTORIAL),
  ];
}

function Link({ form: { chain, file }, at }: { form: Form; at: number }): ReactNode {
  const bits = bitsOfLink(chain[at] ?? 0n);
  const special = at > 0 && at === chain.length - 1;

  function step(event: KeyboardEvent): void {
    const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    changeSettings(app, chainSetting(chain.with(at, BigInt(Math.min(60, Math.max(2, bits + by))))), 'chain');
  }

  return (
    <SettingInput
      className={styles.prime}
      data-special={special}
      aria-label={special ? 'Bits of the special prime' : `Bits of prime ${at + 1}`}
      title={special ? 'The special prime: it serves the keys and holds no data' : `A prime of ${bits} bits`}
      inputMode="numeric"
      value={String(bits)}
      disabled={file !== null}
      onFocus={(event) => event.target.select()}
      read={(text) => typedPrimes(chain, at, text)}
      onKeyDown={step}
    />
  );
}

function Gauge({ form: { chainBits, bound, security } }: { form: Form }): ReactNode {
  if (bound === null)
    return (
      <p className={styles.gauge}>
        {chainBits} bits{security === 'none' && ', with no bound: not secure'}
      </p>
    );
  const over = chainBits > bound;
  return (
    <div className={styles.gauge} data-over={over}>
      <Meter
        label={`Bits used of what ${security}-bit security allows`}
        value={chainBits}
        max={bound}
        tone={over ? 'danger' : 'accent'}
      />
      <span title={`${security}-bit security allows ${bound} bits at this degree`}>
        {chainBits} of {bound} bits{over && `: ${chainBits - bound} too many`}
      </span>
    </div>
  );
}

export function Chain({ form }: { form: Form }): ReactNode {
  const { chain, written } = form;
  const fixed = form.file !== null;
  const source = written.coeff_modulus?.toLowerCase() ?? 'auto';
  return (
    <div className={styles.chain}>
      <div className={styles.chainHead}>
        <Term name="coeff-modulus">Coefficient modulus</Term>
        {!fixed && (
          <Menu label="Presets" size="sm" align="end" items={() => presetEntries(form)}>
            <span className="sr-only">Coefficient modulus:</span>
            {{ auto: 'Auto', default: 'Default' }[source] ?? 'Presets'}
          </Menu>
        )}
      </div>
      <div className={styles.primes}>
        {chain.slice(0, MAX_PRIMES).map((_, at) => (
          <Link key={at} form={form} at={at} />
        ))}
        {!fixed && (
          <span className={styles.resize}>
            <IconButton
              size="sm"
              icon={Minus}
              label="Remove a prime"
              disabled={chain.length < 2}
              onClick={() => changeSettings(app, chainSetting(withPrimeRemoved(form)))}
            />
            <IconButton
              size="sm"
              icon={Plus}
              label="Add a prime"
              disabled={chain.length >= MAX_PRIMES}
              onClick={() => changeSettings(app, chainSetting(withPrimeAdded(form)))}
            />
          </span>
        )}
      </div>
      {chain.length > 0 && <Gauge form={form} />}
    </div>
  );
}
