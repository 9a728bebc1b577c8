import type { Scalar } from '../../formats/common/values.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { valuesOf } from '../plan/inputs.ts';
import type { ExportCall, ExportRoutine, Packing, TableStage } from '../plan/model.ts';
import type { Routes } from '../structure/routes.ts';
import type { NamedTensor } from './tensors.ts';

/** How the rows of a tensor become plaintexts. */
interface WeightPart {
  tensor: string;
  packing: Packing;
  /** Each value fills `lanes` slots in a row, and the row repeats until `slots` are filled. */
  lanes: number;
  slots: number;
  rows: [place: number, level: number, scale: number][];
}

/** A list of plaintexts. A place that no part fills is a term that a helper leaves out. */
export interface WeightTable {
  name: string;
  count: number;
  parts: WeightPart[];
}

/** A list that is longer than this, as text, does not stand in the code. */
const INLINE_COLUMNS = 40;
/** A function with more calls than this has all the compiler's constants in the file. */
const FEW_CALLS = 20;

/** The constants that a side encodes once, as it starts. */
export function storedConstants({ nodes }: ExportRoutine): Set<ExportCall> {
  const isStored = ({ data, reason }: ExportCall): boolean => {
    if (!data) return false;
    const values = valuesOf(data);
    const isLong = values.length > INLINE_COLUMNS || values.join(', ').length > INLINE_COLUMNS;
    return isLong || (reason !== null && nodes.length > FEW_CALLS);
  };
  return new Set(nodes.filter(isStored));
}

/** The most neighbouring slots that always hold one value, and the slots after which every row repeats. */
function patternOf(rows: readonly Scalar[][], slots: number): { lanes: number; period: number } {
  const sizes = Array.from({ length: Math.floor(Math.log2(slots)) + 1 }, (_, bits) => 2 ** bits);
  const allCopy = (source: (slot: number) => number): boolean =>
    rows.every((row) => row.every((value, slot) => value === row[source(slot)]));
  const lanes = sizes.findLast((size) => allCopy((slot) => slot - (slot % size))) ?? 1;
  return { lanes, period: sizes.find((size) => size >= lanes && allCopy((slot) => slot % size)) ?? slots };
}

function freeName(stem: string, taken: ReadonlyMap<string, unknown>): string {
  let name = stem;
  for (let count = 2; taken.has(name); count += 1) name = `${stem}_${count}`;
  return name;
}

/** Gives the name of an equal entry, which it adds where there is none. */
export function entryName<T>(entries: Map<string, T>, stem: string, entry: T): string {
  const text = JSON.stringify(entry);
  const [name = freeName(stem, entries)] =
    entries.entries().find(([, known]) => JSON.stringify(known) === text) ?? [];
  entries.set(name, entry);
  return name;
}

/** One side's weights file, which grows as its code is printed. */
export class Weights {
  readonly tables: WeightTable[] = [];
  readonly tensors: NamedTensor[] = [];
  readonly stages = new Map<string, TableStage[]>();
  readonly routes: Routes = new Map();
  /** Steps and positions that are too many for the code: a row for each round of a loop. */
  readonly lists: Map<string, number[][]>;
  readonly #parameters: Parameters;
  readonly #rows = new Map<string, readonly (ExportCall | null)[]>();

  /** The two sides of one program have one manifest, and so share their `lists`. */
  constructor(parameters: Parameters, lists = new Map<string, number[][]>()) {
    this.#parameters = parameters;
    this.lists = lists;
  }

  /** Gives the name of the table that has these rows. */
  add(stem: string, rows: readonly (ExportCall | null)[]): string {
    for (const [name, known] of this.#rows) {
      if (known.length === rows.length && known.every((row, index) => row === rows[index])) return name;
    }
    const name = freeName(stem, this.#rows);
    this.#rows.set(name, rows);

    const used = rows.flatMap((row, place) => (row ? { ...row, place } : []));
    const kinds = Map.groupBy(used, ({ packing }) => packing);
    const parts = [...kinds].map(([packing, own]) =>
      this.#part(kinds.size > 1 ? `${name}.${packing}` : name, packing, own),
    );
    this.tables.push({ name, count: rows.length, parts });
    return name;
  }

  /** The tensor has each weight once, however often the slots repeat it. */
  #part(tensor: string, packing: Packing, rows: readonly (ExportCall & { place: number })[]): WeightPart {
    const given = rows.map(({ data }) => (data ? valuesOf(data) : []));
    const slots = given.reduce((most, { length }) => Math.max(most, length), 1);
    const asStored = this.#parameters.scheme === 'ckks' ? Number : BigInt;
    const lists = given.map((list) => list.concat(Array<Scalar>(slots - list.length).fill(asStored(0))));
    const { lanes, period } = patternOf(lists, slots);
    const width = Math.ceil(period / lanes);
    const values: Scalar[] = [];
    for (const list of lists)
      for (let at = 0; at < width; at += 1) values.push(asStored(list[at * lanes] ?? 0));
    this.tensors.push({ name: tensor, shape: [rows.length, width], values });
    return {
      tensor,
      packing,
      lanes,
      slots,
      rows: rows.map(({ place, result }) => [place, result.level ?? 0, result.scale ?? 1]),
    };
  }
}
