import type { Scalar } from '../../formats/common/values.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { valuesOf } from '../plan/inputs.ts';
import type { ExportCall, Packing, ExportRoutine } from '../plan/model.ts';
import type { NamedTensor } from './tensors.ts';

/** How the rows of a tensor become plaintexts. `levels` and `scales` repeat. */
export interface WeightTable {
  name: string;
  packing: Packing;
  levels: number[];
  scales: number[];
  /** The rows that a helper leaves out. */
  unused: number[];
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

function shortest(values: number[]): number[] {
  return values.every((value) => value === values[0]) ? values.slice(0, 1) : values;
}

/** One side's weights file, which grows as its code is printed. */
export class Weights {
  readonly tables: WeightTable[] = [];
  readonly tensors: NamedTensor[] = [];
  readonly #parameters: Parameters;
  readonly #rows = new Map<string, readonly (ExportCall | null)[]>();

  constructor(parameters: Parameters) {
    this.#parameters = parameters;
  }

  /** Gives the name of the table that has these rows. */
  add(stem: string, rows: readonly (ExportCall | null)[]): string {
    for (const [name, known] of this.#rows) {
      if (known.length === rows.length && known.every((row, index) => row === rows[index])) return name;
    }
    let name = stem;
    for (let count = 2; this.#rows.has(name); count += 1) name = `${stem}_${count}`;
    this.#rows.set(name, rows);

    const used = rows.filter((row) => row !== null);
    const isMixed = new Set(used.map(({ packing }) => packing)).size > 1;
    const packing = isMixed ? 'slots' : (used[0]?.packing ?? 'slots');
    const states = rows.map((row) => (row ?? used[0])?.result);
    this.tables.push({
      name,
      packing,
      levels: shortest(states.map((state) => state?.level ?? 0)),
      scales: shortest(states.map((state) => state?.scale ?? 1)),
      unused: rows.flatMap((row, index) => (row ? [] : [index])),
    });
    this.tensors.push(this.#tensor(name, rows, isMixed));
    return name;
  }

  #tensor(name: string, rows: readonly (ExportCall | null)[], fills: boolean): NamedTensor {
    const lists = rows.map((row): Scalar[] => {
      if (row?.data?.kind !== 'number' || !fills) return row?.data ? valuesOf(row.data) : [];
      const { value } = row.data;
      return Array.from({ length: slotCount(this.#parameters) }, () => value);
    });
    const width = lists.reduce((most, list) => Math.max(most, list.length), 1);
    const at = (index: number): Scalar => lists[Math.floor(index / width)]?.[index % width] ?? 0;
    const size = { length: rows.length * width };
    const values =
      this.#parameters.scheme === 'ckks'
        ? Float64Array.from(size, (_, index) => Number(at(index)))
        : Array.from(size, (_, index) => BigInt(at(index)));
    return { name, shape: [rows.length, width], values };
  }
}
