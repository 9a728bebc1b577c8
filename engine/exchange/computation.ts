import type { Compilation } from '../../compiler/compilation.ts';
import type { Output, Program, Step } from '../../compiler/program.ts';
import { columnsInUse } from '../../compiler/references.ts';
import { printExpression, quote } from '../../compiler/syntax/print.ts';
import {
  type CallExpression,
  type Expression,
  mapChildren,
  type OutputItem,
  type Statement,
} from '../../compiler/syntax/tree.ts';
import { encodeText } from '../../formats/bytes/text.ts';
import { Problem, type Span } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { Inputs, type OwnInput } from './inputs.ts';
import { loadCall } from './lines.ts';
import { ENCRYPTIONS, isCallOf, publicSlice } from './privacy.ts';
import { DataReads } from './reads.ts';
import { printLine, simplified } from './statements.ts';

/** The owner's script as the evaluator may see it. It is printed afresh from the tree, so it has no comments. */
export interface Computation {
  /** Its `parameters` and keys are still to be set. */
  text: string;
  inputs: OwnInput[];
  /** Those that are ciphertexts, or that the client computes from some. */
  outputs: Output[];
  /** The data and the models that the text names. */
  attached: Files;
  /** The files whose numbers are sent, with those columns. Null is a whole file. */
  clear: Map<string, string[] | null>;
}

/** The settings that shape the computation and that no file holds. */
const KEPT_SETTINGS = new Set(['precision', 'resolution']);
const REWRITTEN = new Set([...ENCRYPTIONS, 'load', 'decrypt', 'decode']);
const SAMPLED_RANGES = 'sampled-ranges.json';

/** Printing a name prints its text, so it can stand for any piece of script that needs no brackets. */
function verbatim(text: string, span: Span): Expression {
  return { kind: 'name', name: text, span };
}

class Rewriter {
  readonly inputs: Inputs;
  readonly reads: DataReads;
  readonly #compilation: Compilation;
  readonly #program: Program;

  constructor(compilation: Compilation, program: Program) {
    this.#compilation = compilation;
    this.#program = program;
    this.inputs = new Inputs(program);
    this.reads = new DataReads(compilation);
  }

  #stepOf({ name, span }: CallExpression): Step {
    const tiles = new Set(this.#program.inputs.map((input) => input.encryptStep));
    const steps = this.#program.steps.filter(
      (each) =>
        each.span.start === span.start &&
        ((ENCRYPTIONS.has(name) && tiles.has(each.id)) || (each.op === name && each.reason === null)),
    );
    const [step] = steps;
    if (step && steps.every(({ file }) => file === step.file)) return step;
    throw new Problem(
      'wrong-type',
      `This ${name} makes no one ciphertext that could be sent. Give it a line of its own.`,
      { span },
    );
  }

  /** The samples stay with the owner. The ranges that were seen on them are public. */
  #sendInput({ options, span }: CallExpression, step: Step): Expression {
    const sampled = options.some(({ name }) => name === 'samples') ? this.#compilation.sampled : null;
    if (sampled) this.reads.attached.set(SAMPLED_RANGES, encodeText(sampled));
    return verbatim(
      loadCall(this.inputs.add(step, Boolean(sampled)), sampled ? [`samples: ${quote(SAMPLED_RANGES)}`] : []),
      span,
    );
  }

  #sendFile(call: CallExpression, step: Step): Expression {
    const { options, span } = call;
    const sent = this.inputs.add(step, false);
    const length = options.some(({ name }) => name === 'length')
      ? []
      : [{ name: 'length', value: verbatim(String(sent.length), span), span }];
    const args = [verbatim(quote(sent.file), span)];
    return mapChildren({ ...call, args, options: [...length, ...options] }, this.rewrite);
  }

  #rewriteStep(call: CallExpression): Expression {
    const [step, [operand]] = [this.#stepOf(call), call.args];
    if (ENCRYPTIONS.has(call.name)) return this.#sendInput(call, step);
    if (call.name === 'load') return this.#sendFile(call, step);
    // Decrypting a result is left to the owner.
    return operand && isDecrypted(this.#program, step.id)
      ? this.rewrite(operand)
      : mapChildren(call, this.rewrite);
  }

  rewrite = (expression: Expression): Expression => {
    if (expression.kind !== 'call') return mapChildren(expression, this.rewrite);
    if (REWRITTEN.has(expression.name)) return this.#rewriteStep(expression);
    if (expression.name === 'model') this.reads.sendModel(expression);
    const data = this.reads.send(expression);
    return data === null ? mapChildren(expression, this.rewrite) : verbatim(data, expression.span);
  };
}

function isDecrypted({ steps }: Program, id: number): boolean {
  const step = steps[id];
  return (step?.op === 'decode' ? steps[step.operands[0] ?? -1] : step)?.op === 'decrypt';
}

function checkNoSecretKeyNeeded(program: Program): void {
  const user = program.steps.find(
    ({ op, operands }) => op !== 'decode' && operands.some((id) => isDecrypted(program, id)),
  );
  if (user)
    throw new Problem(
      'missing-key',
      'This goes on from a value that was decrypted, and the evaluator has no secret key. Output that value, and send a second request for the rest.',
      { span: user.span },
    );
}

/** The ciphertext that an output is, or was decrypted from. */
function ciphertextOf({ steps }: Program, id: number | null | undefined): Step | undefined {
  let step = steps[id ?? -1];
  while (step?.op === 'decode' || step?.op === 'decrypt') step = steps[step.operands[0] ?? -1];
  return step?.result.kind === 'ciphertext' ? step : undefined;
}

/** What `decode` gave is as long as all slots, and the ciphertext that stands for it may be shorter. */
function printOutput(
  program: Program,
  { name, to, step }: Output,
  { value }: OutputItem,
  rewrite: Rewriter['rewrite'],
): string {
  const ciphertext = ciphertextOf(program, step);
  const isLonger = value.kind === 'name' && ciphertext?.id !== step && to !== ciphertext?.result.length;
  return isLonger ? `${name}[0:${to}]` : printExpression(rewrite(value));
}

export function computationOf(compilation: Compilation, program: Program): Computation {
  checkNoSecretKeyNeeded(program);
  const statements = simplified(compilation.script.statements, program);
  const outputs = program.outputs.filter((output) => ciphertextOf(program, output.step));
  const shownIn = (line: Statement): { item: OutputItem; output: Output }[] =>
    (line.kind === 'output' ? line.items : []).flatMap((item) =>
      outputs
        .filter(({ span }) => span.start >= item.span.start && span.end <= item.span.end)
        .map((output) => ({ item, output })),
    );
  // An input that no output needs is sent too, for a partner's own script.
  const given = new Set(
    statements.filter((line) => line.kind === 'binding' && isCallOf(line.value, ENCRYPTIONS)),
  );
  if (outputs.length + given.size === 0)
    throw new Problem(
      'wrong-type',
      'Nothing here is encrypted, so there is nothing to send. Add a line such as "x = encrypt([1, 2, 3])".',
    );
  const { inputs, reads, rewrite } = new Rewriter(compilation, program);
  const { lines } = publicSlice(
    statements,
    (line) => shownIn(line).map(({ item }) => item.value),
    (read) => reads.contentsOf(read),
  );
  const settings = statements.flatMap((line) =>
    line.kind === 'setting' && KEPT_SETTINGS.has(line.name)
      ? `${line.name}: ${printExpression(line.value)}`
      : [],
  );
  const body = statements.flatMap((line) => [
    ...printLine(line, (each) => lines.has(each) || given.has(each), rewrite),
    ...shownIn(line).map(({ item, output }) => `output ${printOutput(program, output, item, rewrite)}`),
  ]);
  const text = [...settings, ...(settings.length > 0 ? [''] : []), ...body, ''].join('\n');
  return { text, inputs: inputs.all, outputs, attached: reads.attached, clear: columnsInUse(reads.sent) };
}
