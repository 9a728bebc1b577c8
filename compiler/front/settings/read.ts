import type { Diagnostic, Fix } from '../../../formats/common/diagnostic.ts';
import type { Files } from '../../../formats/common/values.ts';
import { listed, nearest, shown } from '../../../formats/common/words.ts';
import { DEGREES, isDegree } from '../../../formats/parameters/tables.ts';
import { isWhole } from '../../clear/scalar.ts';
import type { SettingName } from '../../compilation.ts';
import { valuesOf } from '../../graph/nodes.ts';
import { lineBreakOf, lineStart, SETTING_NAMES } from '../../syntax/setting-edits.ts';
import type { Script, Setting } from '../../syntax/tree.ts';
import { asData, asFileName, asInteger, asNumber, asScale } from '../arguments.ts';
import { reporting } from '../problems.ts';
import { evaluate } from '../interpreter.ts';
import { problem, replacement } from '../problems.ts';
import { type Argument, Scope } from '../scope.ts';
import type { Settings } from './settings.ts';

/** `value` is worked out on demand, as a word such as `bfv` is no expression. */
type Reader = (setting: Setting, value: () => Argument, settings: Settings) => Partial<Settings>;

function wordOf({ value }: Setting): string | null {
  if (value.kind === 'name') return value.name.toLowerCase();
  return value.kind === 'string' || value.kind === 'number' ? String(value.value).toLowerCase() : null;
}

function oneOf<Word extends string | number>(setting: Setting, words: readonly Word[]): Word {
  const word = wordOf(setting);
  const found = words.find((known) => String(known) === word);
  if (found !== undefined) return found;
  const guess = nearest(
    word ?? '',
    words.filter((known) => typeof known === 'string'),
  );
  const fixes =
    guess && guess !== 'none' ? [replacement(`Change to ${guess}`, setting.valueSpan, guess)] : [];
  throw problem(
    'invalid-parameters',
    setting.valueSpan,
    `${setting.name} is one of ${listed(words.map(String), 'or')}.`,
    fixes,
  );
}

function positive(setting: Setting, value: () => Argument): number {
  const number = Number(asNumber(value()));
  if (number > 0 && Number.isFinite(number)) return number;
  throw problem(
    'invalid-parameters',
    setting.valueSpan,
    `${setting.name} must be above zero, such as 0.001.`,
  );
}

function file(kind: keyof Settings['files']): Reader {
  return (_, value, { files }) => ({ files: { ...files, [kind]: asFileName(value()) } });
}

const readers: Readonly<Record<SettingName, Reader>> = {
  scheme: (setting) => ({ scheme: oneOf(setting, ['bfv', 'bgv', 'ckks'] as const) }),
  degree: (setting, value) => {
    const degree = Number(asNumber(value()));
    if (isDegree(degree)) return { degree };
    throw problem(
      'invalid-parameters',
      setting.valueSpan,
      `The degree is a power of two: ${listed(DEGREES.map(String), 'or')}. ${shown(degree)} is not among them.`,
    );
  },
  coeff_modulus: (setting, value) => {
    if (wordOf(setting) === 'default') return { coeffModulus: 'default' };
    const entries =
      setting.value.kind === 'name' ? [] : valuesOf(asData(value(), 'a list of bit sizes').data);
    if (entries.length > 0 && entries.every(isWhole)) return { coeffModulus: entries.map(BigInt) };
    throw problem(
      'invalid-parameters',
      setting.valueSpan,
      'coeff_modulus is a list of whole bit sizes, such as [60, 40, 60], or the word default.',
    );
  },
  plain_modulus: ({ unit }, value) => ({
    plainModulus: unit ? { bits: Number(asInteger(value())) } : { value: asInteger(value()) },
  }),
  integers: (setting) => ({ integers: oneOf(setting, ['signed', 'unsigned', 'modular'] as const) }),
  scale: (setting, value) => ({
    scale: setting.unit ? 2 ** Math.min(1000, positive(setting, value)) : asScale(value()),
  }),
  precision: (setting, value) => ({ precision: positive(setting, value) }),
  resolution: (setting, value) => ({ resolution: positive(setting, value) }),
  security: (setting) => ({ security: oneOf(setting, [128, 192, 256, 'none'] as const) }),
  parameters: file('parameters'),
  secret_key: file('secret'),
  public_key: file('public'),
  relin_keys: file('relin'),
  galois_keys: file('galois'),
};

/** What SEAL's own examples call the settings. */
const SEAL_NAMES: Readonly<Record<string, SettingName>> = {
  poly_modulus_degree: 'degree',
  polymodulusdegree: 'degree',
  n: 'degree',
  t: 'plain_modulus',
};
const IN_BITS: ReadonlySet<string> = new Set(['plain_modulus', 'coeff_modulus', 'scale', 'security']);

function nameOf({ name, span, unit, valueSpan }: Setting): SettingName {
  const known = SETTING_NAMES.find((setting) => setting === name);
  if (!known) {
    const nameSpan = { ...span, end: span.start + name.length };
    const guess = Object.hasOwn(SEAL_NAMES, name) ? SEAL_NAMES[name] : nearest(name, SETTING_NAMES);
    const advice = guess ? `Did you mean ${guess}?` : `To give a value a name, write ${name} = ….`;
    throw problem(
      'unknown-name',
      nameSpan,
      `There is no setting ${name}. ${advice}`,
      guess ? [replacement(`Change to ${guess}`, nameSpan, guess)] : [],
    );
  }
  if (unit === null || (IN_BITS.has(known) && /^bits?$/.test(unit))) return known;
  throw problem('syntax', valueSpan, `"${unit}" is no unit of ${name}.`);
}

function moveUp({ text, statements }: Script, { span }: Setting): Fix {
  const first = lineStart(text, statements[0]?.span.start ?? 0);
  const line = text.slice(span.start, span.end) + lineBreakOf(text);
  return {
    title: 'Move it to the top',
    edits: [
      { start: first, end: first, text: line },
      { start: span.start, end: span.end, text: '' },
    ],
  };
}

export function readSettings(
  script: Script,
  files: Files,
): { settings: Settings; diagnostics: Diagnostic[] } {
  const scope = new Scope(script.text, { scheme: 'ckks', files });
  const diagnostics: Diagnostic[] = [];
  const settings: Settings = { integers: 'signed', security: 128, files: {}, spans: {} };
  const firstLine =
    script.statements.find(({ kind }) => kind === 'binding' || kind === 'output')?.span.line ?? Infinity;
  for (const setting of script.statements.filter((statement) => statement.kind === 'setting')) {
    const { span } = setting;
    reporting(diagnostics, span, () => {
      const name = nameOf(setting);
      const earlier = settings.spans[name];
      if (earlier)
        throw problem(
          'syntax',
          span,
          `${name} is already set on line ${earlier.line}. Keep one of the two.`,
          [{ ...replacement('Remove this one', span, ''), weakens: true }],
        );
      settings.spans[name] = span;
      const leftOut = name !== 'security' && setting.value.kind === 'name' && wordOf(setting) === 'auto';
      if (!leftOut)
        Object.assign(
          settings,
          readers[name](setting, () => evaluate(scope, setting.value), settings),
        );
      if (span.line > firstLine)
        throw problem('syntax', span, `Settings come first, and line ${firstLine} already computes.`, [
          moveUp(script, setting),
        ]);
    });
  }
  return { settings, diagnostics };
}
