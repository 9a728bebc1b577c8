import type { Compilation } from '../../compiler/compilation.ts';
import type { Input, Output, Program, Step } from '../../compiler/program.ts';
import { columnsInUse } from '../../compiler/references.ts';
import { isName } from '../../compiler/syntax/lexer.ts';
import { printExpression, printList } from '../../compiler/syntax/print.ts';
import {
  type Binding,
  type CallExpression,
  type Expression,
  mapIndex,
  type Statement,
} from '../../compiler/syntax/tree.ts';
import { Problem, type Span } from '../../formats/common/diagnostic.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { readImage } from '../../formats/pictures/image.ts';
import { readColumn } from '../../formats/tables/column.ts';
import { fileNamer } from './common.ts';
import { loadCall } from './lines.ts';
import type { Holds, SentInput } from './message.ts';
import { clearReads, createLookup, ENCRYPTIONS, isCallOf, publicLines } from './privacy.ts';

/** The owner's script as the evaluator may see it. It is printed afresh from the tree, so it has no comments. */
export interface Computation {
  /** Its `parameters` and keys are still to be set. */
  text: string;
  inputs: { sent: SentInput; step: Step; input: Input | undefined }[];
  /** Those that are ciphertexts. */
  outputs: Output[];
  /** The files whose numbers stand in the text, with those columns. Null is a whole file. */
  clear: Map<string, string[] | null>;
}

/** The settings that shape the computation and that no file holds. */
const KEPT_SETTINGS = new Set(['precision', 'resolution']);
const DATA_READERS = new Set(['column', 'image']);
const REWRITTEN = new Set([...ENCRYPTIONS, 'load', 'decrypt', 'decode']);

/** Printing a name prints its text, so it can stand for any piece of script that needs no brackets. */
function verbatim(text: string, span: Span): Expression {
  return { kind: 'name', name: text, span };
}

function mapChildren(expression: Expression, change: (child: Expression) => Expression): Expression {
  switch (expression.kind) {
    case 'list':
      return { ...expression, items: expression.items.map(change) };
    case 'negate':
      return { ...expression, operand: change(expression.operand) };
    case 'binary':
      return { ...expression, left: change(expression.left), right: change(expression.right) };
    case 'index':
      return {
        ...expression,
        operand: change(expression.operand),
        indices: expression.indices.map((index) => mapIndex(index, change)),
      };
    case 'call': {
      const options = expression.options.map((option) => ({ ...option, value: change(option.value) }));
      return { ...expression, args: expression.args.map(change), options };
    }
    default:
      return expression;
  }
}

class Rewriter {
  readonly inputs: Computation['inputs'] = [];
  readonly #compilation: Compilation;
  readonly #program: Program;
  readonly #lookUp: ReturnType<typeof createLookup>;
  readonly #fileOf = fileNamer('inputs');

  constructor(compilation: Compilation, program: Program) {
    this.#compilation = compilation;
    this.#program = program;
    this.#lookUp = createLookup(compilation.script);
  }

  #stringOf(expression: Expression | undefined): string {
    if (expression?.kind === 'name')
      return this.#stringOf(this.#lookUp(expression.name, expression.span.start)?.value);
    return expression?.kind === 'string' ? expression.value : '';
  }

  #dataOf(call: CallExpression): Scalar[] {
    const [name = '', header = ''] = call.args.map((argument) => this.#stringOf(argument));
    const bytes = this.#compilation.files.get(name) ?? new Uint8Array();
    if (call.name.toLowerCase() === 'image') return readImage(name, bytes).values;
    const option = (wanted: string): string =>
      this.#stringOf(call.options.find((each) => each.name === wanted)?.value);
    const decimal = (['.', ','] as const).find((mark) => mark === option('decimal'));
    return readColumn(bytes, name, header, {
      decimal,
      missing: option('missing') === 'skip' ? 'skip' : undefined,
    }).values;
  }

  contentOf(call: CallExpression): string {
    return DATA_READERS.has(call.name.toLowerCase())
      ? printList(this.#dataOf(call))
      : this.#stringOf(call.args[0]);
  }

  #stepOf({ name, span }: CallExpression): Step {
    const op = name.toLowerCase();
    const step = this.#program.steps.find(
      (each) => each.op === op && each.span.start === span.start && each.reason === null,
    );
    if (step) return step;
    throw new Problem(
      'wrong-type',
      `This ${name} makes no ciphertext that could be sent. Give it a line of its own.`,
      { span },
    );
  }

  #holdsOf(step: Step, input: Input | undefined): Holds {
    const data = input && this.#program.steps[input.encodeStep]?.data;
    // A list that is longer than its stated length has more than zeros in the other slots.
    return data && (data.kind !== 'list' || data.values.length <= step.result.length) ? data.kind : null;
  }

  #send(step: Step): SentInput {
    const input = this.#program.inputs.find((each) => each.encryptStep === step.id);
    const wanted = input?.name ?? step.label;
    const free = isName(wanted) && this.inputs.every(({ sent }) => sent.name !== wanted);
    const name = free ? wanted : `input_${this.inputs.length + 1}`;
    // A range that was taken from the data would tell its smallest and largest value.
    const range = input && !input.rangeInferred ? input.range : null;
    const sent = {
      name,
      file: this.#fileOf(name),
      length: step.result.length,
      range,
      holds: this.#holdsOf(step, input),
    };
    this.inputs.push({ sent, step, input });
    return sent;
  }

  /** Decrypting a result is left to the owner. */
  #withoutDecryption(call: CallExpression, step: Step): Expression {
    const [operand] = call.args;
    if (!isDecrypted(this.#program, step.id) || !operand)
      return mapChildren(call, (child) => this.rewrite(child));
    return this.rewrite(operand);
  }

  rewrite(expression: Expression): Expression {
    const { span } = expression;
    if (expression.kind !== 'call') return mapChildren(expression, (child) => this.rewrite(child));
    // The file stays with the owner: it may hold other columns.
    if (DATA_READERS.has(expression.name.toLowerCase())) return verbatim(this.contentOf(expression), span);
    if (!REWRITTEN.has(expression.name.toLowerCase()))
      return mapChildren(expression, (child) => this.rewrite(child));
    const step = this.#stepOf(expression);
    if (step.op === 'decrypt' || step.op === 'decode') return this.#withoutDecryption(expression, step);
    const sent = this.#send(step);
    if (step.op !== 'load') return verbatim(loadCall(sent), span);
    const length = expression.options.some(({ name }) => name === 'length')
      ? []
      : [{ name: 'length', value: verbatim(String(sent.length), span), span }];
    const call: CallExpression = {
      ...expression,
      args: [{ kind: 'string', value: sent.file, span }],
      options: [...length, ...expression.options],
    };
    return mapChildren(call, (child) => this.rewrite(child));
  }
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

function printOutput(program: Program, { name, from, to, step }: Output): string {
  return from === 0 && to === ciphertextOf(program, step)?.result.length ? name : `${name}[${from}:${to}]`;
}

export function computationOf(compilation: Compilation, program: Program): Computation {
  const { script } = compilation;
  checkNoSecretKeyNeeded(program);
  const outputs = program.outputs.filter((output) => ciphertextOf(program, output.step));
  // An input that no output needs is sent too, for a partner's own script.
  const given = script.statements
    .filter((line) => line.kind === 'binding')
    .filter(({ value }) => isCallOf(value, ENCRYPTIONS));
  if (outputs.length + given.length === 0)
    throw new Problem(
      'wrong-type',
      'Nothing here is encrypted, so there is nothing to send. Add a line such as "x = encrypt([1, 2, 3])".',
    );
  const rewriter = new Rewriter(compilation, program);
  const names = [
    ...outputs.map(({ name, span }) => verbatim(name, span)),
    ...given.map(({ name, span }) => verbatim(name, { ...span, start: span.end })),
  ];
  const lines: ReadonlySet<Binding> = publicLines(script, names, (read) => rewriter.contentOf(read));
  const print = (statement: Statement): string[] => {
    const { start, end } = statement.span;
    if (statement.kind === 'setting' && KEPT_SETTINGS.has(statement.name))
      return [`${statement.name}: ${printExpression(statement.value)}`];
    if (statement.kind === 'binding' && lines.has(statement))
      return [`${statement.name} = ${printExpression(rewriter.rewrite(statement.value))}`];
    const items = outputs.filter(({ span }) => span.start >= start && span.end <= end);
    return items.length > 0
      ? [`output ${items.map((output) => printOutput(program, output)).join(', ')}`]
      : [];
  };
  const settings = script.statements.filter(({ kind }) => kind === 'setting').flatMap(print);
  const body = script.statements.filter(({ kind }) => kind !== 'setting').flatMap(print);
  const text = [...settings, ...(settings.length > 0 ? [''] : []), ...body, ''].join('\n');
  return { text, inputs: rewriter.inputs, outputs, clear: columnsInUse(clearReads(script, lines)) };
}
