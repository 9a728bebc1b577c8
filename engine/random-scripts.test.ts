import { describe, expect, test } from 'vitest';
import type { Scheme } from '../formats/parameters/model.ts';
import type { OutputReport, Report } from './report.ts';
import { Bench } from './testing/harness.ts';
import { Dice, type RandomScript, randomScript, randomSettings } from './testing/random-scripts.ts';
import { meaningsOf } from './testing/reference.ts';

const COUNT = Number(process.env['RINGSIDE_SCRIPTS'] ?? 150);
const SEED = Number(process.env['RINGSIDE_SEED'] ?? 1);
/** Setting up parameters takes longer than a script does, so each set serves several. */
const SCRIPTS_A_SETTING = 9;
const ROUNDS = Math.ceil(COUNT / 3 / (SCRIPTS_A_SETTING + 1));
const SCHEMES: Scheme[] = ['bfv', 'bgv', 'ckks'];

/** Null where rounding in the reference could tip the answer. */
function isRight(script: RandomScript, report: Report, output: OutputReport): boolean | null {
  const { degree, plainModulus } = report.program!.parameters;
  const meant = meaningsOf(script, degree).get(output.name)!;
  const values = output.values!;
  if (values.length !== meant.length) return false;
  if (plainModulus !== null) {
    const reduced = (value: bigint) =>
      script.modular ? ((value % plainModulus) + plainModulus) % plainModulus : value;
    return meant.every((value, index) => reduced(BigInt(value)) === values[index]);
  }
  const size = Math.max(1, ...meant.map((value) => Math.abs(Number(value))));
  const allowed = script.text.includes('precision') ? 1e-5 : 1e-3 * size;
  const error = Math.max(...meant.map((value, index) => Math.abs(Number(value) - Number(values[index]))));
  return Math.abs(error - allowed) < 1e-14 * size ? null : error <= allowed;
}

function faultsOfOutput(script: RandomScript, report: Report, output: OutputReport): string[] {
  const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
  if (output.status === 'skipped')
    return errors.length > 0 ? [] : [`${output.name} is skipped without an error`];
  const right = isRight(script, report, output);
  if (right !== null && output.status !== (right ? 'correct' : 'wrong'))
    return [`${output.name} is called ${output.status}, and is ${right ? 'right' : 'wrong'}`];
  const blamed = errors.some(({ span }) => span.line === output.wrongFromLine);
  return output.status === 'wrong' && !blamed ? [`${output.name} is wrong without an error at its line`] : [];
}

/** The compiler foresees every refusal but a transparent result, and the diagnosis never has to give up. */
function faultsOf(script: RandomScript, report: Report): string[] {
  const unforeseen = report.diagnostics.filter(
    ({ code, step, message }) =>
      /fault of Ringside|undefined|NaN/.test(message) ||
      (code !== 'transparent' &&
        report.steps[step ?? -1]?.status === 'failed' &&
        report.program!.steps[step!].status === 'ready'),
  );
  return [
    ...unforeseen.map(({ code, message, seal }) => `${code}: ${message} (${seal})`),
    ...report.outputs.flatMap((output) => faultsOfOutput(script, report, output)),
  ];
}

describe.each(SCHEMES)('random %s scripts', (scheme) => {
  const timeout = 60_000 + 1000 * COUNT;

  test(
    'no wrong value is called correct, no right one wrong, and no exception gets out',
    { timeout },
    async () => {
      const dice = new Dice(SEED * 100 + SCHEMES.indexOf(scheme));
      const bench = new Bench();
      const faults: string[] = [];
      const statuses = new Set<string>();
      for (let round = 0; round < ROUNDS; round += 1) {
        const settings = randomSettings(dice, scheme);
        for (let left = SCRIPTS_A_SETTING; left > 0; left -= 1) {
          const script = randomScript(dice, {
            scheme,
            settings,
            carelessness: dice.pick([0, 0.2, 0.6]),
            sizes: [2, 5, 40, 3000],
          });
          const found = await bench.run(script.text).then(
            (report) => (
              report.outputs.forEach(({ status }) => statuses.add(status)),
              faultsOf(script, report)
            ),
            (error: unknown) => [`threw ${String(error)}`],
          );
          faults.push(...found.map((fault) => `${fault}\n${script.text}`));
        }
      }
      expect(faults).toEqual([]);
      expect(statuses).toEqual(new Set(['correct', 'wrong', 'skipped']));
    },
  );

  test('with settings left out, a script that fits is right', { timeout }, async () => {
    const dice = new Dice(SEED * 100 + 10 + SCHEMES.indexOf(scheme));
    const bench = new Bench();
    const faults: string[] = [];
    let fitted = 0;
    for (let round = 0; round < ROUNDS; round += 1) {
      const script = randomScript(dice, { scheme, settings: '', carelessness: 0, sizes: [2, 5, 40] });
      const report = await bench.run(script.text);
      const errors = report.diagnostics.filter(({ severity }) => severity === 'error');
      // Too deep, results beyond a 60-bit plain modulus, and operands that happen to cancel do not fit.
      if (errors.some(({ code }) => code === 'too-deep' || code === 'transparent')) continue;
      fitted += 1;
      const found = [
        ...errors.map(({ code, message }) => `${code}: ${message}`),
        ...faultsOf(script, report),
      ];
      faults.push(...found.map((fault) => `${fault}\n${script.text}`));
    }
    expect(faults).toEqual([]);
    expect(fitted).toBeGreaterThan(ROUNDS / 2);
  });
});
