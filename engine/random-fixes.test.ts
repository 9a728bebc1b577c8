import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { applyEdits, type Diagnostic, isError } from '../formats/common/diagnostic.ts';
import { Bench } from './testing/harness.ts';
import {
  Dice,
  type RandomScript,
  randomScript,
  randomSettings,
  type Term,
} from './testing/random-scripts.ts';
import { meaningsOf } from './testing/reference.ts';

const COUNT = Math.ceil(Number(process.env['RINGSIDE_SCRIPTS'] ?? 150) / 15);
const SEED = Number(process.env['RINGSIDE_SEED'] ?? 1);
const ROUNDS = 3;

const INPUT = /(encrypt(?:_symmetric)?\(\[)([^\]]*)/g;
const reversedText = (text: string) =>
  text.replace(INPUT, (_, call, list) => call + list.split(', ').toReversed().join(', '));

function reversed(term: Term, isInput = false): Term {
  if ('name' in term) return term;
  if ('data' in term) return isInput && Array.isArray(term.data) ? { data: term.data.toReversed() } : term;
  return {
    ...term,
    operands: term.operands.map((operand) => reversed(operand, term.op.startsWith('encrypt'))),
  };
}

/** The outputs of `text` that do not mean what the independent evaluator says that the original script did. */
function changedOutputs(script: RandomScript, text: string, modulus: bigint | null): string[] {
  const { program } = compile(text, new Map());
  if (!program) return ['all: it does not compile'];
  const meanings = meaningsOf(script, 1024);
  const held = (value: bigint) =>
    script.modular && modulus ? ((value % modulus) + modulus) % modulus : value;
  return program.outputs.flatMap(({ name, expected }) => {
    // A line that still has a slip of its own means nothing yet.
    if (!expected) return [];
    const meant = meanings.get(name)!;
    const size = Math.max(1, ...meant.map((value) => Math.abs(Number(value))));
    const isSame = meant.every((value, index) =>
      typeof value === 'bigint'
        ? held(value) === expected[index]
        : Math.abs(value - Number(expected[index])) <= 1e-9 * size,
    );
    return isSame && meant.length === expected.length ? [] : [name];
  });
}

function faultsOfFixes(script: RandomScript, text: string, diagnostic: Diagnostic, modulus: bigint | null) {
  const other = { ...script, lines: script.lines.map(({ name, term }) => ({ name, term: reversed(term) })) };
  return diagnostic.fixes
    .filter(({ weakens }) => !weakens)
    .flatMap(({ title, edits }) => {
      const mended = applyEdits(text, edits);
      const changed = [
        ...changedOutputs(script, mended, modulus),
        ...changedOutputs(other, reversedText(mended), modulus),
      ];
      return changed.slice(0, 1).map((name) => `"${title}" changes ${name}\n${text}`);
    });
}

test.each(['bfv', 'bgv', 'ckks'] as const)(
  'every fix of a random %s script keeps its meaning, also on other inputs, and the first removes its error',
  { timeout: 60_000 + 5000 * COUNT },
  async (scheme) => {
    const dice = new Dice(SEED * 100 + 20 + scheme.length + Number(scheme === 'bgv') * 5);
    const bench = new Bench();
    const faults: string[] = [];
    let applied = 0;
    for (let left = COUNT; left > 0; left -= 1) {
      const settings = randomSettings(dice, scheme);
      const script = randomScript(dice, { scheme, settings, carelessness: 0.6, sizes: [2, 5] });
      // A turn by a whole row is no call of SEAL's, and so has no meaning to keep.
      if (/rotate.*, -?512\)/.test(script.text)) continue;
      let { text } = script;
      let report = await bench.run(text);
      const modulus = report.program?.parameters.plainModulus ?? null;
      for (let round = 0; round < ROUNDS; round += 1) {
        faults.push(...report.diagnostics.flatMap((each) => faultsOfFixes(script, text, each, modulus)));
        const error = report.diagnostics.find(isError);
        const fix = error?.fixes[0];
        if (!fix || fix.weakens) break;
        const same = ({ message, span }: Diagnostic) =>
          message === error.message && span.line === error.span.line;
        const [before, was] = [report.diagnostics.filter(same).length, text];
        text = applyEdits(text, fix.edits);
        report = await bench.run(text);
        applied += 1;
        if (report.diagnostics.filter(same).length >= before)
          faults.push(`"${fix.title}" leaves ${error.code}\n${was}`);
      }
    }
    expect(faults).toEqual([]);
    expect(applied).toBeGreaterThan(COUNT / 5);
  },
);
