import { describe, expect, it } from 'vitest';
import { compile } from '../../compiler/compile.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import { withFixes } from '../../editing/fixes/index.ts';
import { applyEdits, isError } from '../../formats/common/diagnostic.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import { DEGREES } from '../../formats/parameters/tables.ts';
import { parametersOfFingerprint, settingsFor } from './actions.ts';
import { chainPresets, withPrimeAdded, withPrimeRemoved } from './chain.ts';
import { formDiagnostics, readForm } from './form.ts';
import { SchemeHistory } from './scheme-history.ts';

const compiled = (text: string) => compile(text, new Map());
const errorsOf = (text: string) =>
  compiled(text)
    .diagnostics.filter(isError)
    .map((error) => error.message);
const formOf = (text: string) =>
  readForm(parse(text).script, { ...compiled(text), text, pin: null, estimate: null, advice: null });
const withSettings = (text, changes) => applyEdits(text, setSettings(parse(text).script, changes));

describe('the form', () => {
  it('shows what was chosen', () => {
    const form = formOf('x = encrypt([1, 2])\ny = x * x\noutput y');
    expect(form.written).toEqual({});
    expect(form.degree).toBe(form.parameters!.degree);
    expect(form.chosen.degree!.why).not.toBe('');
    expect(form.chain).toHaveLength(form.parameters!.primes.length);
  });

  it('measures a chain against the bound also where it breaks it', () => {
    const text = 'degree: 4096\ncoeff_modulus: [60, 60]\nx = encrypt([1])\noutput nothing';
    expect(formOf(text)).toMatchObject({ chain: [60n, 60n], chainBits: 120, bound: 109 });
    const { script, diagnostics } = compiled(text);
    expect(formDiagnostics(script, diagnostics).map(({ code }) => code)).toEqual(['insecure-parameters']);
  });

  it('keeps the special prime last', () => {
    const form = formOf('scheme: ckks\ndegree: 8192\ncoeff_modulus: [60, 40, 59]');
    expect(withPrimeAdded(form)).toEqual([60n, 40n, 40n, 59n]);
    expect(withPrimeRemoved(form)).toEqual([60n, 59n]);
  });
});

it.each(['bfv', 'ckks'])('offers only valid presets for %s', (scheme) => {
  for (const degree of DEGREES.slice(2))
    for (const security of [128, 256]) {
      const text = `scheme: ${scheme}\ndegree: ${degree}\nsecurity: ${security}\n`;
      for (const { changes } of chainPresets(readForm(parse(text).script, null)).presets)
        expect(errorsOf(withSettings(text, changes)), JSON.stringify(changes)).toEqual([]);
    }
});

it.each([
  'scheme: bfv\ndegree: 4096\ncoeff_modulus: default\nplain_modulus: 20 bits\n',
  'scheme: bgv\ndegree: 4096\ncoeff_modulus: [36, 36, 37]\nplain_modulus: 1024\n',
  'scheme: ckks\ndegree: 4096\ncoeff_modulus: [68719403009, 68719230977]\n',
])('writes stored parameters as they were first written', (text) => {
  const stored = parametersOfFingerprint(fingerprint(compiled(text).program!.parameters));
  expect(withSettings('scheme: bfv\n', settingsFor(stored, 128))).toBe(text);
});

describe('switching the scheme', () => {
  async function switched(text, from, to, history = new SchemeHistory()) {
    const { script } = parse(text);
    const next = await history.scriptFor(script, from, to, async (trial) => {
      const compilation = compiled(trial);
      return { ...compilation, diagnostics: withFixes(compilation, compilation.diagnostics) };
    });
    history.record(script, from, next);
    return next;
  }

  const OWN =
    'degree: 4096\ncoeff_modulus: [30, 30, 40]\nplain_modulus: 65537\n\nx = encrypt([1, 2])\noutput x\n';

  it.each([
    ['bfv', '[1, 2]', `scheme: bfv\n${OWN}`],
    [null, '[1, 2]', OWN],
    ['bfv', '[3, 4]', `scheme: bfv\n${OWN.replace('[1, 2]', '[3, 4]')}`],
  ])('and back to %s, with the data %s, keeps the chain', async (back, data, expected) => {
    const history = new SchemeHistory();
    const ckks = await switched(OWN, 'bfv', 'ckks', history);
    expect(ckks).not.toContain('coeff_modulus');
    expect(await switched(ckks.replace('[1, 2]', data), 'ckks', back, history)).toBe(expected);
  });

  it('renames calls, drops what the other scheme lacks, and keeps comments', async () => {
    const bfv =
      'scheme: bfv\ndegree: 8192\ncoeff_modulus: default\nplain_modulus: 20 bits\n\nx = encrypt([1, 2])  # mine\ny = rotate_rows(x, 1)\noutput y\n';
    const ckks = await switched(bfv, 'bfv', 'ckks');
    expect(ckks).toBe(
      'scheme: ckks\ndegree: 8192\n\nx = encrypt([1, 2])  # mine\ny = rotate_vector(x, 1)\noutput y\n',
    );
    expect(errorsOf(ckks)).toEqual([]);
  });

  it('takes scales out', async () => {
    const ckks =
      'scheme: ckks\nscale: 2^40\nx = encrypt([1, 2], scale: 2^30)\ny = set_scale(rescale_to_next(square(x)), 2^20)\noutput y\n';
    const bgv = await switched(ckks, 'ckks', 'bgv');
    expect(bgv).toBe('scheme: bgv\nx = encrypt([1, 2])\ny = mod_switch_to_next(square(x))\noutput y\n');
    expect(errorsOf(bgv)).toEqual([]);
  });

  it('lets go of a degree that is too small', async () => {
    const ckks = await switched(
      'scheme: bfv\ndegree: 4096\nx = encrypt([1, 2])\ny = x^16\noutput y\n',
      'bfv',
      'ckks',
    );
    expect(ckks).not.toContain('degree');
    expect(errorsOf(ckks)).toEqual([]);
  });
});
