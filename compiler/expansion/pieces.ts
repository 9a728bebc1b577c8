// Pieces of script for arrays and their layouts.
import type { Scalar } from '../../formats/common/values.ts';
import type { Shape, Values } from '../graph/model.ts';
import { printData, printList, printNumber } from '../syntax/print.ts';
import { type PositionRun, runsOfElements } from './positions.ts';

export function printRuns(runs: readonly (readonly number[])[]): string {
  return `[${runs.map((run) => printList(run)).join(', ')}]`;
}

export function printArray(values: Values, shape: Shape): string {
  if (shape.length === 0) return printNumber(values[0] ?? 0);
  const list = printData({ kind: 'list', values: [...values] });
  return shape.length === 1 ? list : `reshape(${list}, ${printList(shape)})`;
}

export function printPack(data: string, runs: readonly PositionRun[], length: number): string {
  return `pack(${data}, ${printRuns(runs)}, length: ${length})`;
}

export function printUnpack(
  ciphertexts: readonly string[],
  shape: Shape,
  runs: readonly (readonly number[])[],
  options: readonly string[] = [],
): string {
  return `unpack(${[`[${ciphertexts.join(', ')}]`, printList(shape), printRuns(runs), ...options].join(', ')})`;
}

/** A mask or a diagonal is mostly zeros and repeats, and is then shorter as its distinct values and their places. */
export function printSparse(values: Scalar[]): string {
  const plain = printData({ kind: 'list', values });
  const distinct = new Map<Scalar, number>();
  const elements = values.map((value) => {
    if (Number(value) !== 0 && !distinct.has(value)) distinct.set(value, distinct.size);
    return distinct.get(value) ?? -1;
  });
  if (plain.length < 400 || distinct.size === 0) return plain;
  const packed = printPack(printList([...distinct.keys()]), runsOfElements(elements), values.length);
  return packed.length < plain.length ? packed : plain;
}

/** Gives names that are new to a script: `y_1`, `y_2`, … */
export function nameMaker(taken: Iterable<string>): (stem: string) => string {
  const [names, counts] = [new Set(taken), new Map<string, number>()];
  return (stem) => {
    let count = (counts.get(stem) ?? 0) + 1;
    while (names.has(`${stem}_${count}`)) count += 1;
    counts.set(stem, count);
    names.add(`${stem}_${count}`);
    return `${stem}_${count}`;
  };
}
