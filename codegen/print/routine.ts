// One of the three functions, and those that its sections become.
import type { Parameters } from '../../formats/parameters/model.ts';
import { storedConstants, type Weights } from '../manifest/weights.ts';
import type { ExportCall, ExportRoutine, ExportStage } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';
import { arrange } from '../structure/arrange.ts';
import {
  type Batch,
  type CodeBlock,
  blocksOf,
  isLadder,
  madeBy,
  readBy,
  stretches,
  withFunctions,
} from '../structure/loops.ts';
import { type Lifetimes, lifetimesOf } from '../structure/variables.ts';
import type { Dialect, PrintedFunction, ValueType, Variable } from '../target.ts';
import { statementsOf } from './calls.ts';
import { call, type Code, layOut, type SourceLine, paragraphs } from './code.ts';
import { identifier, type Nameable, nameValues } from './names.ts';
import { OperandNames, type RoutineContext } from './operands.ts';
import { commentLines } from './text.ts';
import { namesIn } from './usage.ts';

const HEADINGS: Record<ExportStage, [name: string, summary: string]> = {
  encrypt: ['encryptInputs', 'Turns the packed inputs into the ciphertexts of a request.'],
  compute: ['compute', "The computation: from a request's ciphertexts to those of its reply."],
  decrypt: ['decryptOutputs', "Turns a reply's ciphertexts into the numbers in their slots."],
};

const ODD_SCALES =
  'Rescaling divides by a prime, not by a power of two. The uneven scales below make up for that, so that ' +
  'terms meet at exactly the same scale. They hold only for these primes.';

/** A helper stands for many calls, so the reason of its last one would not do. */
const HELPER_REASONS: Partial<Record<ExportCall['op'], string>> = {
  baby_steps: 'rotations that bring the values to where they are needed',
  rescaled_baby_steps: 'rotations that bring the values to where they are needed',
  linear_map: 'a linear map, by its diagonals',
  weighted_sum: 'each term times its coefficient, added up',
  sum_of_products: 'the products are added up first, so that one relinearization serves all',
  rotate_and_add: 'adds up slots',
  run_stages: 'a linear map with no pattern: manifest.json has its stages',
  evaluate_polynomial: 'a polynomial: manifest.json has its stages',
};

/** With no more variables than this, a function simply frees them all as it returns. */
const FEW = 12;

const ITEMS = { cleartext: 'Numbers', plaintext: 'Plaintext', ciphertext: 'Ciphertext' } as const;

/** `asList` is how a batch of several is seen from outside its loop. */
function typeOf({ first, members, given }: Batch, asList: boolean): ValueType {
  const depth = Number(!given && isLadder(first)) + Number(asList && members.length > 1);
  return { item: first.seeded && !given ? 'Bytes' : ITEMS[first.result.kind], depth };
}

function stepsOf({ members, given }: Batch, { batches }: RoutineContext): number[] {
  if (given) return [];
  const constants = (node: ExportCall): (ExportCall | null)[] => [
    ...node.weights,
    ...node.operands.filter((each) => !batches.places.has(each)),
  ];
  return members.flatMap((node) => [node, ...constants(node)].flatMap((each) => each?.steps ?? []));
}

function firstOf(block: CodeBlock): ExportCall | undefined {
  const [batch] = madeBy(block);
  return batch?.given ? undefined : batch?.first;
}

/** What to say of the model's layer that a call belongs to. */
function layerOf({ group, section }: ExportCall): string | undefined {
  const layer = group?.within.findLast((frame) => frame.kind === 'layer');
  if (!layer) return undefined;
  const [name, operator] = [identifier(section), identifier(layer.operator)];
  return name === operator ? `Layer ${name}.` : `Layer ${name} (${operator}).`;
}

/** A line of the script, a layer of a model that has no function of its own, or what an output takes. */
function paragraphOf(block: CodeBlock): unknown {
  const first = firstOf(block);
  return (
    first && `${first.value ?? first.section} ${block.kind === 'function' ? '' : (layerOf(first) ?? '')}`
  );
}

/** The body of one function. */
class BodyPrinter {
  readonly operands: OperandNames;
  /** The functions that it calls. */
  readonly functions: PrintedFunction[] = [];
  readonly #context: RoutineContext;
  readonly #routine: ExportRoutine;
  readonly #taken: Set<string>;
  readonly #said = new Set<string | null>([null]);

  /** `taken` are names that it may not use. */
  constructor(context: RoutineContext, routine: ExportRoutine, taken: Iterable<string>) {
    this.operands = new OperandNames(context);
    this.#context = context;
    this.#routine = routine;
    this.#taken = new Set(taken);
  }

  get locals(): string[] {
    return [...this.#taken].filter((taken) => !this.functions.some(({ name }) => name === taken));
  }

  lines(depth: number, ...statements: Code[]): string[] {
    const { style } = this.#context.dialect;
    return statements.flatMap((code) => layOut(code, style, style.indent.repeat(depth)));
  }

  comment(depth: number, text: string): string[] {
    const { commentMarker, style } = this.#context.dialect;
    return commentLines(commentMarker, text, style.indent.repeat(depth));
  }

  #names(wishes: Nameable[]): string[] {
    const names = nameValues(wishes, this.#context.dialect.isReserved, this.#taken);
    for (const name of names.values()) this.#taken.add(name);
    return wishes.map((wish) => names.get(wish) ?? '');
  }

  /** The variable of each value. `leaves` are the owners that do not end with their block. */
  #variables(
    { owners, namesakes }: Lifetimes,
    leaves: ReadonlySet<Batch | undefined>,
    inLoop: boolean,
    wish: (batch: Batch) => string | null,
  ): Map<Batch, Variable> {
    const names = this.#names(
      [...namesakes.values()].map((batch) => ({ op: batch.first.op, name: wish(batch) })),
    );
    const variables = new Map(
      [...namesakes.keys()].map((owner, index) => [
        owner,
        { ...typeOf(owner, !inLoop), name: names[index] ?? '', scoped: !leaves.has(owner) },
      ]),
    );
    return new Map(
      [...owners].flatMap(([batch, owner]) => {
        const variable = variables.get(owner);
        return variable ? [[batch, variable]] : [];
      }),
    );
  }

  #call(batch: Batch, variable: Variable, inPlace: boolean, depth: number): SourceLine {
    const reason = HELPER_REASONS[batch.first.op] ?? batch.first.reason;
    const explains = this.#routine.showsReasons && !batch.given && !this.#said.has(reason);
    if (explains) this.#said.add(reason);
    const statements = this.lines(depth, ...statementsOf(batch, variable, inPlace, this.operands));
    const text = [...(explains ? this.comment(depth, reason ?? '') : []), ...statements].join('\n');
    return { text, steps: stepsOf(batch, this.#context) };
  }

  #loop(
    { batches, count }: Extract<CodeBlock, { kind: 'loop' }>,
    lists: ReadonlyMap<Batch, Variable>,
  ): SourceLine[] {
    const { dialect } = this.#context;
    const kept = batches.filter((batch) => lists.has(batch));
    const lifetimes = lifetimesOf(
      batches.map((batch) => ({ kind: 'call', batch })),
      new Set(kept),
      this.#context.batches,
    );
    const leaves = new Set(kept.map((batch) => lifetimes.owners.get(batch)));
    const locals = this.#variables(
      lifetimes,
      leaves,
      true,
      ({ first }) => first.name && `${first.name}_tile`,
    );
    const body = [...locals].map(([batch, variable]) => {
      const line = this.#call(batch, variable, lifetimes.owners.get(batch) !== batch, 2);
      this.operands.locals.set(batch, variable);
      return line;
    });
    this.operands.locals.clear();
    const [opening, ...closing] = dialect.loop(count);
    return [
      ...this.lines(1, ...kept.flatMap((batch) => lists.get(batch) ?? []).map(dialect.emptyList), opening),
      ...body,
      ...this.lines(
        2,
        ...kept.map((batch) => dialect.append(lists.get(batch)?.name ?? '', locals.get(batch)?.name ?? '')),
      ),
      ...this.lines(1, ...closing),
    ];
  }

  #function(block: Extract<CodeBlock, { kind: 'function' }>, variable: Variable): SourceLine[] {
    const { dialect } = this.#context;
    const { section } = block.gives.first;
    const [name = ''] = this.#names([{ op: 'given', name: `${this.#routine.stage}_${identifier(section)}` }]);
    const takes = readBy(block).flatMap((batch) => {
      const parameter = this.operands.variables.get(batch);
      return parameter ? [[batch, parameter] as const] : [];
    });
    const parameters = takes.map(([, parameter]) => parameter);
    const inner = new BodyPrinter(
      this.#context,
      { ...this.#routine, comments: new Map() },
      parameters.map((each) => each.name),
    );
    for (const [batch, parameter] of takes) inner.operands.variables.set(batch, parameter);
    const blocks = inner.blocks(block.blocks, new Set([block.gives]), true);
    const body = inner.finished(blocks, inner.operands.variables.get(block.gives)?.name ?? '');
    this.functions.push({
      name,
      summary: layerOf(block.gives.first) ?? `The calls of ${identifier(section)}.`,
      parameters,
      returns: variable,
      body,
      locals: inner.locals,
    });
    const lines = this.lines(
      1,
      dialect.declare(variable, call(name, 'tools', ...parameters.map((each) => each.name))),
    );
    return [
      { text: lines.join('\n'), steps: madeBy(block).flatMap((batch) => stepsOf(batch, this.#context)) },
    ];
  }

  #block(block: CodeBlock, variables: ReadonlyMap<Batch, Variable>, { owners }: Lifetimes): SourceLine[] {
    if (block.kind === 'loop') return this.#loop(block, variables);
    const batch = block.kind === 'call' ? block.batch : block.gives;
    const variable = variables.get(batch);
    if (!variable) return [];
    return block.kind === 'call'
      ? [this.#call(batch, variable, owners.get(batch) !== batch, 1)]
      : this.#function(block, variable);
  }

  /** A paragraph for each line of the script. With `handsOver`, the caller comes to own what is `kept`. */
  blocks(blocks: CodeBlock[], kept: ReadonlySet<Batch>, handsOver: boolean): SourceLine[][] {
    const { dialect, batches } = this.#context;
    const lifetimes = lifetimesOf(blocks, kept, batches);
    const { owners, namesakes, deaths } = lifetimes;
    // A short function frees early only what nothing reads at all.
    const freed = (block: CodeBlock): Batch[] =>
      (deaths.get(block) ?? []).filter(
        (owner) => namesakes.size > FEW || madeBy(block).some((made) => owners.get(made) === owner),
      );
    const leaves = new Set(
      [...blocks.flatMap(freed), ...(handsOver ? kept : [])].map((batch) => owners.get(batch)),
    );
    // What a function gives, and the last value of a layer, are named after their section.
    const layers = namesakes.values().filter(({ first }) => layerOf(first));
    const ends = new Set([
      ...blocks.flatMap((block) => (block.kind === 'function' ? [block.gives] : [])),
      ...new Map(layers.map((batch) => [batch.first.section, batch])).values(),
    ]);
    const variables = this.#variables(
      lifetimes,
      leaves,
      false,
      (batch) => batch.first.name ?? (ends.has(batch) ? batch.first.section : null),
    );

    const pending = [...this.#routine.comments];
    const commentsUpTo = (value: number): string[] =>
      pending
        .splice(0, pending.findLastIndex(([index]) => index <= value) + 1)
        .flatMap(([, texts]) => texts.flatMap((text) => this.comment(1, text)));
    const print = (block: CodeBlock): SourceLine[] => {
      const lines = this.#block(block, variables, lifetimes);
      for (const batch of madeBy(block)) {
        const variable = variables.get(batch);
        if (variable) this.operands.variables.set(batch, variable);
      }
      const dead = freed(block)
        .filter(({ first }) => first.op !== 'keep')
        .flatMap((owner) => variables.get(owner) ?? []);
      const handles = dead.filter(({ item }) => item === 'Ciphertext' || item === 'Plaintext');
      return [
        ...this.lines(1, ...this.operands.pending.splice(0)),
        ...lines,
        ...this.lines(1, ...handles.map(dialect.free)),
      ];
    };
    const printed = stretches(blocks, paragraphOf).map((stretch) => {
      const first = stretch[0] && firstOf(stretch[0]);
      const layer = first && !handsOver && stretch[0]?.kind !== 'function' && layerOf(first);
      this.#said.clear();
      this.#said.add(null);
      return [
        ...(first ? commentsUpTo(first.value ?? Infinity) : []),
        ...(layer ? this.comment(1, layer) : []),
        ...stretch.flatMap(print),
      ];
    });
    return [...printed, commentsUpTo(Infinity)];
  }

  finished(blocks: SourceLine[][], result: Code): SourceLine[] {
    const { dialect } = this.#context;
    const ending = this.lines(1, ...this.operands.pending.splice(0), dialect.giveBack(result));
    const used = namesIn([...blocks.flat(), ...ending], dialect.commentMarker);
    return paragraphs([this.lines(1, ...dialect.opening(used)), ...blocks, ending]);
  }
}

function resultOf({ stage, results }: ExportRoutine, operands: OperandNames): Code {
  const { own } = operands.context.dialect;
  const parts = operands.parts([results]);
  if (stage === 'decrypt') return operands.joined(parts, 'Numbers');
  if (stage === 'compute') return call(own('saveReply'), 'tools', operands.joined(parts, 'Ciphertext'));
  const saved = parts.map(({ code, isList, first }) => ({
    isList,
    code: first.seeded ? code : call(isList ? own('saveAll') : 'save', code),
  }));
  return operands.joined(saved, 'Bytes');
}

function hasOddScale({ op, reason, result: { scale } }: ExportCall): boolean {
  return op === 'encode' && reason !== null && scale !== null && 2 ** Math.round(Math.log2(scale)) !== scale;
}

/** Its constants are added to `weights`. */
export function printRoutine(
  routine: ExportRoutine,
  dialect: Dialect,
  parameters: Parameters,
  weights: Weights,
): PrintedFunction[] {
  const { nodes, batches } = arrange(routine, storedConstants(routine), weights.routes);
  const results = new Set(routine.results.flatMap((node) => batches.places.get(node)?.batch ?? []));
  const read = new Set([...results, ...batches.all.flatMap(({ reads }) => reads)]);
  const blocks = blocksOf(batches).filter(
    (block) => block.kind !== 'call' || !block.batch.given || read.has(block.batch),
  );

  const printer = new BodyPrinter(
    { dialect, parameters, batches, readers: readersOf(nodes), weights },
    routine,
    [],
  );
  const printed = printer.blocks(withFunctions(blocks, results), results, false);
  const note = nodes.some(hasOddScale) ? printer.comment(1, ODD_SCALES) : [];
  const [name, summary] = HEADINGS[routine.stage];
  const main: PrintedFunction = {
    name: dialect.own(name),
    summary,
    parameters: Object.keys(routine.given).map((list) => ({
      name: list,
      item: list === 'slots' ? 'Numbers' : 'Ciphertext',
      depth: 1,
      scoped: false,
    })),
    returns: { item: routine.stage === 'decrypt' ? 'Numbers' : 'Bytes', depth: 1 },
    body: printer.finished([note, ...printed], resultOf(routine, printer.operands)),
    locals: printer.locals,
  };
  return [main, ...printer.functions];
}
