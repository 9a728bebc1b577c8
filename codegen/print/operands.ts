// How a call names its operands: a variable, an item or a slice of a list, or a row of the weights.
import type { Parameters } from '../../formats/parameters/model.ts';
import { entryName, type Weights } from '../manifest/weights.ts';
import type { ExportCall } from '../plan/model.ts';
import { type Batch, type Batches, ladderOf, stretches } from '../structure/loops.ts';
import type { Dialect, ListPart, Variable } from '../target.ts';
import { call, type Code, flat } from './code.ts';
import { identifier } from './names.ts';

/** What stays the same while one routine is printed. */
export interface RoutineContext {
  dialect: Dialect;
  parameters: Parameters;
  batches: Batches;
  readers: Map<ExportCall, ExportCall[]>;
  weights: Weights;
}

const SUFFIXES: Partial<Record<ExportCall['op'], string>> = {
  add_plain: '_offset',
  sub_plain: '_offset',
  multiply_plain: '_factor',
};

/** A list of numbers that is longer than this, as text, stands in the manifest. */
const INLINE_COLUMNS = 48;

function affine(start: number, step: number): string {
  if (step === 0) return String(start);
  const times = Math.abs(step) === 1 ? 'tile' : `${Math.abs(step)} * tile`;
  if (step < 0) return `${start} - ${times}`;
  return start === 0 ? times : `${times} ${start < 0 ? '-' : '+'} ${Math.abs(start)}`;
}

function stepOf(values: readonly number[]): number | null {
  const [first = 0, second = first] = values;
  return values.every((value, index) => value === first + index * (second - first)) ? second - first : null;
}

export class OperandNames {
  readonly context: RoutineContext;
  /** The values that exist outside any loop. One of several calls is a list. */
  readonly variables = new Map<Batch, Variable>();
  /** The values of this round, inside a loop. */
  readonly locals = new Map<Batch, Variable>();
  /** Tables of positions, which must be declared before the statement or loop that is being printed. */
  readonly pending: Code[] = [];
  readonly #tables = new Map<string, string>();

  constructor(context: RoutineContext) {
    this.context = context;
  }

  /** Undefined unless it has a variable of its own by now. */
  variableOf(node: ExportCall): string | undefined {
    const batch = this.context.batches.places.get(node)?.batch;
    return batch?.members.length === 1 && !ladderOf(node) ? this.variables.get(batch)?.name : undefined;
  }

  /** A list of numbers for each round. */
  listed(stem: string, rows: number[][]): Code {
    const { dialect, weights } = this.context;
    const [first = []] = rows;
    const isShared = rows.every((row) => row.join() === first.join());
    if (isShared && first.join(', ').length <= INLINE_COLUMNS) return dialect.list(first.map(String));
    const name = entryName(weights.lists, stem, isShared ? [first] : rows);
    return call(dialect.own('listOf'), dialect.quoted(name), isShared ? '0' : 'tile');
  }

  #table(stem: 'positions' | 'steps', values: number[]): string {
    const table = this.listed(stem, [values]);
    const name = this.#tables.get(flat(table)) ?? `${stem}${this.#tables.size + 1}`;
    if (!this.#tables.has(flat(table))) this.pending.push(this.context.dialect.positions(name, table));
    this.#tables.set(flat(table), name);
    return name;
  }

  /** A number for each round. */
  perRound(values: number[], stem: 'positions' | 'steps' = 'positions'): string {
    const step = stepOf(values);
    return step === null ? `${this.#table(stem, values)}[tile]` : affine(values[0] ?? 0, step);
  }

  #weightTable({ first }: Batch, rows: (ExportCall | null)[]): Code {
    if (rows.length === 0) return this.context.dialect.list([]);
    const named = rows.length === 1 && rows[0]?.named ? rows[0].name : null;
    const stem = identifier(named ?? `${first.section}${SUFFIXES[first.op] ?? ''}`);
    return this.context.dialect.lookUp('weights', this.context.weights.add(stem, rows));
  }

  /** Several items of a list: in each round, those at one row of `indices`. */
  #items(name: string, length: number, indices: number[][]): Code {
    const { dialect } = this.context;
    const [first = []] = indices;
    const step = indices.every((row) => stepOf(row) === 1)
      ? stepOf(indices.map(([start = 0]) => start))
      : null;
    if (step !== null) {
      const [start = 0] = first;
      return first.length === length
        ? name
        : dialect.slice(name, affine(start, step), affine(start + first.length, step));
    }
    return call('pick', name, this.listed('positions', indices));
  }

  /** Rungs of one ladder in each round. */
  #rungs(batch: Batch, rounds: ExportCall[][]): ListPart {
    const name = flat(
      this.#values(
        batch,
        rounds.map((nodes) => nodes.slice(0, 1)),
      ).code,
    );
    const indices = rounds.map((nodes) => nodes.flatMap(({ numbers }) => numbers));
    if (indices[0]?.length === 1) return { code: `${name}[${this.perRound(indices.flat())}]`, isList: false };
    return { code: this.#items(name, batch.first.numbers[0] ?? 0, indices), isList: true };
  }

  /** Items of one batch, the same number for each round. */
  #part(batch: Batch, rounds: ExportCall[][]): ListPart {
    return ladderOf(rounds[0]?.[0]) ? this.#rungs(batch, rounds) : this.#values(batch, rounds);
  }

  #values(batch: Batch, rounds: ExportCall[][]): ListPart {
    const local = this.locals.get(batch);
    const { name = '', depth = 0 } = local ?? this.variables.get(batch) ?? {};
    if (local || batch.members.length === 1) return { code: name, isList: depth > 0 };
    const indices = rounds.map((nodes) => nodes.map((node) => this.context.batches.indexOf(node)));
    if (indices[0]?.length === 1)
      return { code: `${name}[${this.perRound(indices.flat())}]`, isList: depth > 1 };
    return { code: this.#items(name, batch.members.length, indices), isList: true };
  }

  /** A list of values in pieces. `rounds` has the list of each round, and all have the same batches in the same places. */
  parts(rounds: ExportCall[][]): (ListPart & { first: ExportCall })[] {
    const places = (rounds[0] ?? []).map((node, at) => ({
      node,
      at,
      batch: this.context.batches.places.get(node)?.batch,
    }));
    const isDivisible = (batch: Batch): boolean =>
      !this.locals.has(batch) && batch.members.length > 1 && this.variables.get(batch)?.depth === 1;
    return stretches(
      places,
      ({ node, batch, at }) => ladderOf(node) ?? (batch && isDivisible(batch) ? batch : at),
    ).flatMap((stretch) => {
      const [head] = stretch;
      if (!head?.batch) return [];
      return {
        ...this.#part(
          head.batch,
          rounds.map((nodes) => nodes.slice(head.at, head.at + stretch.length)),
        ),
        first: head.node,
      };
    });
  }

  /** Each operand by itself. */
  each(batch: Batch): Code[] {
    return batch.first.operands.map((operand, at) => {
      const nodes = batch.members.flatMap(({ operands }) => operands[at] ?? []);
      const source = this.context.batches.places.get(operand)?.batch;
      if (source)
        return this.#part(
          source,
          nodes.map((node) => [node]),
        ).code;
      const isShared = nodes.every((node) => node === operand);
      return `${flat(this.#weightTable(batch, isShared ? [operand] : nodes))}[${isShared ? 0 : 'tile'}]`;
    });
  }

  /** Its operands as one list. */
  list({ members }: Batch, from = 0, to = Infinity): Code {
    return this.joined(this.parts(members.map(({ operands }) => operands.slice(from, to))), 'Ciphertext');
  }

  /** The rotations of a helper, which are its numbers from `start` on. */
  turns({ first, members }: Batch, start = 0): Code {
    return this.listed(
      `${identifier(first.section)}_turns`,
      members.map(({ numbers }) => numbers.slice(start)),
    );
  }

  /** The name of its stages in the manifest. */
  stages({ first }: Batch): string {
    const { dialect, weights } = this.context;
    return dialect.quoted(entryName(weights.stages, identifier(first.section), first.stages));
  }

  joined(parts: ListPart[], item: Variable['item']): Code {
    const { dialect } = this.context;
    if (parts.length === 1 && parts[0]?.isList) return parts[0].code;
    return parts.some(({ isList }) => isList)
      ? dialect.concat(parts, item)
      : dialect.list(parts.map(({ code }) => code));
  }

  /** A helper's constants. */
  weights(batch: Batch): Code {
    const own = batch.first.weights;
    const isShared = batch.members.every(
      ({ weights }) =>
        weights.length === own.length && weights.every((weight, index) => weight === own[index]),
    );
    if (isShared) return this.#weightTable(batch, own);
    const table = this.#weightTable(
      batch,
      batch.members.flatMap(({ weights }) => weights),
    );
    let end = 0;
    const ends = batch.members.map(({ weights }) => (end += weights.length));
    return this.context.dialect.slice(
      flat(table),
      this.perRound([0, ...ends.slice(0, -1)]),
      this.perRound(ends),
    );
  }
}
