import { type ReactNode, useState } from 'react';
import type { SettingName } from '../../compiler/compilation.ts';
import { shownScale } from '../../formats/common/words.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { DEGREES } from '../../formats/parameters/tables.ts';
import { app } from '../../state/app.ts';
import { notifyError } from '../../state/notices.ts';
import { changeSettings } from '../../state/parameters/actions.ts';
import { type Form, SCHEMES, SECURITIES } from '../../state/parameters/form.ts';
import { typedNumber, typedPlainModulus, typedScale } from '../../state/parameters/typed.ts';
import { Term } from '../glossary/Term.tsx';
import { Select, type SelectOption } from '../ui/fields.tsx';
import styles from './parameters.module.css';
import { SettingInput } from './SettingInput.tsx';

const AUTO = '';

function auto(chosen: string | number | null | undefined): string {
  return chosen ? `Auto · ${chosen}` : 'Auto';
}

/** A value that the script writes and the list lacks is shown as it is written. */
function including(value: string, options: SelectOption<string>[]): SelectOption<string>[] {
  return options.some((option) => option.value === value) ? options : [...options, { value, label: value }];
}

function SchemeSelect({ form }: { form: Form }): ReactNode {
  const [pending, setPending] = useState<Scheme | null>(null);
  const value = pending ?? form.written.scheme?.toLowerCase() ?? (form.file === null ? AUTO : form.scheme);
  const kinds: Record<Scheme, string> = {
    bfv: 'BFV · integers',
    bgv: 'BGV · integers',
    ckks: 'CKKS · real numbers',
  };

  function choose(next: string): void {
    const scheme = SCHEMES.find((known) => known === next) ?? null;
    setPending(scheme);
    import('../../state/parameters/switch-scheme.ts')
      .then(({ switchScheme }) => switchScheme(app, form.scheme, scheme))
      .catch((error: unknown) => notifyError(app, error))
      .finally(() => setPending((latest) => (latest === scheme ? null : latest)));
  }

  const options = [
    { value: AUTO, label: auto(value === AUTO ? form.scheme.toUpperCase() : null) },
    ...SCHEMES.map((scheme) => ({ value: scheme, label: kinds[scheme] })),
  ];
  return (
    <Select
      aria-label="Scheme"
      value={value}
      options={including(value, options)}
      disabled={form.file !== null}
      onChange={choose}
    />
  );
}

function DegreeSelect({ form: { written, degree, file } }: { form: Form }): ReactNode {
  const value = written.degree ?? (file === null ? AUTO : String(degree ?? AUTO));
  const options = [
    { value: AUTO, label: auto(value === AUTO ? degree : null) },
    ...DEGREES.map((known) => ({ value: String(known), label: String(known) })),
  ];
  return (
    <Select
      aria-label="Degree"
      value={value}
      options={including(value, options)}
      disabled={file !== null}
      onChange={(next) => changeSettings(app, { degree: next || null })}
    />
  );
}

/** For a setting whose Auto is a fixed default. */
function DefaultedSelect(props: {
  form: Form;
  name: SettingName;
  label: string;
  options: SelectOption<string>[];
}): ReactNode {
  const { form, name, label, options } = props;
  const value = form.written[name]?.toLowerCase() ?? AUTO;
  const all = [{ value: AUTO, label: auto(options[0]?.label) }, ...options];
  return (
    <Select
      aria-label={label}
      value={value}
      options={including(value, all)}
      onChange={(next) => changeSettings(app, { [name]: next || null })}
    />
  );
}

function PlainModulus({ form: { written, parameters, file } }: { form: Form }): ReactNode {
  const actual = parameters?.plainModulus ?? null;
  const [, amount = '', bits] = /^(.*?)\s*(bits?)?$/is.exec(written.plain_modulus ?? '') ?? [];
  const [wanted, setWanted] = useState<'bits' | 'value' | null>(null);
  const autoUnit = wanted ?? (parameters?.plainModulusFrom === 'value' ? 'value' : 'bits');
  const unit = amount ? (bits ? 'bits' : 'value') : autoUnit;
  const inUnit = (next: string): string =>
    actual ? String(next === 'bits' ? bitLength(actual) : actual) : amount;

  function chooseUnit(next: 'bits' | 'value'): void {
    if (amount)
      changeSettings(app, { plain_modulus: next === 'bits' ? `${inUnit(next)} bits` : inUnit(next) });
    else setWanted(next);
  }

  return (
    <div className={styles.pair}>
      <SettingInput
        aria-label="Plain modulus"
        inputMode="numeric"
        value={amount}
        placeholder={file === null && unit === 'bits' ? auto(inUnit(unit)) : inUnit(unit) || 'Auto'}
        disabled={file !== null}
        read={(text) => typedPlainModulus(text, unit)}
      />
      <Select
        aria-label="Plain modulus given as"
        value={unit}
        options={[
          { value: 'bits', label: 'bits' },
          { value: 'value', label: 'value' },
        ]}
        disabled={file !== null}
        onChange={chooseUnit}
      />
    </div>
  );
}

function Scale({ form: { written, parameters } }: { form: Form }): ReactNode {
  return (
    <SettingInput
      aria-label="Scale"
      value={written.scale ?? ''}
      placeholder={auto(parameters?.scale && !written.scale ? shownScale(parameters.scale, 4) : null)}
      read={typedScale}
    />
  );
}

export function MainSettings({ form }: { form: Form }): ReactNode {
  const levels = SECURITIES.map((level) => ({
    value: String(level),
    label: level === 'none' ? 'None (insecure)' : `${level} bits`,
  }));
  return (
    <>
      <Term name="scheme">Scheme</Term>
      <SchemeSelect form={form} />
      <Term name="degree">Degree</Term>
      <DegreeSelect form={form} />
      <Term name="security">Security</Term>
      <DefaultedSelect form={form} name="security" label="Security" options={levels} />
      {form.scheme === 'ckks' ? (
        <Term name="scale">Scale</Term>
      ) : (
        <Term name="plain-modulus">Plain modulus</Term>
      )}
      {form.scheme === 'ckks' ? <Scale form={form} /> : <PlainModulus form={form} />}
    </>
  );
}

const INTEGERS = [
  { value: 'signed', label: 'Signed' },
  { value: 'unsigned', label: 'Unsigned' },
  { value: 'modular', label: 'Modular (may wrap)' },
];

const TOLERANCES = [
  { name: 'precision', label: 'Precision', fallback: '0.1% of output' },
  { name: 'resolution', label: 'Resolution', fallback: '5% of range' },
] as const;

/** Settings that most scripts leave alone. One that the script writes always shows. */
export function FurtherSettings({ form, all = false }: { form: Form; all?: boolean }): ReactNode {
  const shows = (name: SettingName): boolean => all || form.written[name] !== undefined;
  if (form.scheme !== 'ckks')
    return (
      shows('integers') && (
        <>
          <span>Integers</span>
          <DefaultedSelect form={form} name="integers" label="Integers" options={INTEGERS} />
        </>
      )
    );
  return TOLERANCES.filter(({ name }) => shows(name)).flatMap(({ name, label, fallback }) => [
    <Term key={label} name={name}>
      {label}
    </Term>,
    <SettingInput
      key={name}
      aria-label={label}
      value={form.written[name] ?? ''}
      placeholder={auto(form.chosen[name]?.text ?? fallback)}
      read={(text) => typedNumber(name, text)}
    />,
  ]);
}
