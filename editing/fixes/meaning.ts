import { largestOf } from '../../compiler/arrays/accuracy.ts';
import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import type { Input, Output, Program } from '../../compiler/program.ts';
import { printNumber } from '../../compiler/syntax/print.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import { applyEdits, type TextEdit } from '../../formats/common/diagnostic.ts';
import type { Interval, Scalar } from '../../formats/common/values.ts';
import { callAt } from './site.ts';

// Whether two scripts mean the same on the cleartext: on their data, and on other data in the inputs' ranges.

/** Other data for an input, as a formula of its own data: so it is short, and fits any shape. */
type Variation = (data: string, range: Interval, index: number) => string;

const literal = (value: number): string =>
  `(${printNumber(Number.isInteger(value) ? BigInt(value) : value)})`;

const VARIATIONS: readonly Variation[] = [
  (data, [low, high]) => `${literal(low)} + ${literal(high)} - (${data})`,
  // A mirror leaves zeros in the middle of a range as they are, and equal inputs equal.
  (data, [low, high], index) =>
    `0 * (${data}) + ${literal(Math.max(low, high - Math.ceil(((high - low) * index) / (index + 2))))}`,
];

/** Floats may be added up in another order. */
const ROUNDING = 1e-9;

function areSame(before: readonly Scalar[], after: readonly Scalar[], { aim }: Output): boolean {
  const allowed = Math.max(ROUNDING * largestOf(before), aim / 1000);
  return (
    before.length === after.length &&
    before.every((value, index) => {
      const other = after[index] ?? NaN;
      if (typeof value === 'bigint' && typeof other === 'bigint') return value === other;
      return Object.is(value, other) || Math.abs(Number(value) - Number(other)) <= allowed;
    })
  );
}

/** An output of a broken line has no meaning yet, and so none to keep. */
function differingOutput(
  before: Program | null,
  after: Program | null,
  meaningless: ReadonlySet<string>,
): string | undefined {
  return before?.outputs.find((output, index) => {
    if (meaningless.has(output.name)) return false;
    // A bare formula is named for its text, which a fix may change.
    const { expected } =
      after?.outputs.find(({ name }) => name === output.name) ?? after?.outputs[index] ?? {};
    return output.expected && expected && !areSame(output.expected, expected, output);
  })?.name;
}

function varied(compilation: Compilation, inputs: readonly Input[], variation: Variation): Program | null {
  const { script, files, program, choices } = compilation;
  const edits = new Map<number, TextEdit>();
  for (const [index, { name, range }] of inputs.entries()) {
    const step = program?.steps[program.inputs.find((input) => input.name === name)?.encodeStep ?? -1];
    const { start, end } = (step && callAt(script, step.span)?.args[0]?.span) ?? {};
    if (start === undefined || end === undefined || !range.every(Number.isFinite)) continue;
    edits.set(start, { start, end, text: variation(script.text.slice(start, end), range, index) });
  }
  // With the choices written out, the parameters stay the same, and no search is run.
  const pinned = setSettings(script, Object.fromEntries(choices.map(({ setting, text }) => [setting, text])));
  return compile(applyEdits(script.text, [...pinned, ...edits.values()]), files).program;
}

function bindingsOf({ script }: Compilation): string {
  return script.statements
    .flatMap(({ kind, span }) => (kind === 'setting' ? [] : script.text.slice(span.start, span.end)))
    .join('\n');
}

/** Calls that move slots, and products of polynomials, wrap round at the degree. */
function hangsOnDegree({ steps }: Program): boolean {
  return steps.some(
    ({ reason, galoisSteps, result }) =>
      (reason === null && galoisSteps) || result.encoding === 'coefficients',
  );
}

/** What comes of values that do not fit the slots, or of a rotation that SEAL lacks, has no meaning to keep. */
function meaninglessOutputs({ program, diagnostics }: Compilation): Set<string> {
  const faults = diagnostics.filter(({ code }) => code === 'too-many-values' || code === 'bad-rotation');
  const lines = new Set<number | null>();
  for (const [index, { span, uses }] of program?.values.entries() ?? []) {
    const isFaulty = faults.some((fault) => span.start <= fault.span.start && fault.span.start < span.end);
    if (isFaulty || uses.some((used) => lines.has(used))) lines.add(index);
  }
  return new Set(program?.outputs.filter(({ value }) => lines.has(value)).map(({ name }) => name));
}

/** What a script means, to hold mended scripts against. */
export class Meaning {
  private readonly original: Compilation;
  private readonly meaningless: ReadonlySet<string>;
  private readonly variants = new Map<string, Program | null>();

  constructor(original: Compilation) {
    this.original = original;
    this.meaningless = meaninglessOutputs(original);
  }

  /** What the mended script changes, in words. Null where it means the same. */
  changeIn(mended: Compilation): string | null {
    const [before, after] = [this.original.program, mended.program];
    if (!before || !after) return null;
    const { integers, plainModulus, degree } = before.parameters;
    if (integers === 'modular' && plainModulus !== after.parameters.plainModulus)
      return `results are no longer modulo ${plainModulus}`;
    const mayDiffer =
      bindingsOf(this.original) !== bindingsOf(mended) ||
      (degree !== after.parameters.degree && hangsOnDegree(before));
    const name =
      differingOutput(before, after, this.meaningless) ??
      (mayDiffer ? this.differingElsewhere(mended) : undefined);
    return name === undefined ? null : `${name} then means something else`;
  }

  private differingElsewhere(mended: Compilation): string | undefined {
    const { program } = this.original;
    const lines = new Set(mended.program?.values.map(({ name }) => name));
    const kept = new Set(mended.program?.inputs.map(({ name }) => name));
    // An input of a named line that is gone must not matter; one inside a line may only have changed its name.
    const inputs = program?.inputs.filter(({ name }) => kept.has(name) || lines.has(name)) ?? [];
    if (inputs.length === 0 || !program?.outputs.some(({ expected }) => expected)) return undefined;
    for (const [index, variation] of VARIATIONS.entries()) {
      const key = `${index} ${inputs.map(({ name }) => name).join()}`;
      const before = this.variants.get(key) ?? varied(this.original, inputs, variation);
      this.variants.set(key, before);
      const name = differingOutput(before, varied(mended, inputs, variation), this.meaningless);
      if (name !== undefined) return name;
    }
    return undefined;
  }
}
