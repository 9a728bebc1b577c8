import type { ExportCall } from '../plan/model.ts';
import { widthOf } from './text.ts';

/** Two of them and a few words still fit on a line. */
const WIDEST = 36;

/** What to call a value that the user did not name. */
const NOUNS: Partial<Record<ExportCall['op'], string>> = {
  given: 'given',
  baby_steps: 'rotations',
  rescaled_baby_steps: 'rotations',
  evaluate_polynomial: 'polynomial',
  sum_of_products: 'total',
  linear_map: 'mapped',
  run_stages: 'mapped',
  weighted_sum: 'total',
  rotate_and_add: 'total',
  encode: 'plain',
  polynomial: 'plain',
  decrypt: 'plain',
  decode: 'numbers',
  load: 'loaded',
  encrypt: 'encrypted',
  encrypt_symmetric: 'encrypted',
  encrypt_zero: 'zero',
  add: 'total',
  add_plain: 'total',
  add_many: 'total',
  sub: 'difference',
  sub_plain: 'difference',
  negate: 'negated',
  multiply: 'product',
  multiply_plain: 'product',
  multiply_many: 'product',
  square: 'squared',
  exponentiate: 'power',
  rotate_by_route: 'rotated',
  rotate_rows: 'rotated',
  rotate_vector: 'rotated',
  apply_galois: 'rotated',
  rotate_columns: 'swapped',
  complex_conjugate: 'conjugate',
  rescale_to: 'rescaled',
  rescale_to_next: 'rescaled',
  relinearize: 'relinearized',
  set_scale: 'rescaled',
  transform_to_ntt: 'transformed',
  transform_from_ntt: 'transformed',
};

export function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** An identifier in every target. Python compares names in NFKC, and C++ keeps leading underscores to itself. */
export function identifier(name: string): string {
  const letters = Array.from(
    name
      .normalize('NFKC')
      .replace(/[^\p{XID_Continue}]|\p{Default_Ignorable_Code_Point}|[\u30fb\uff65]/gu, '_')
      .replace(/_{2,}/g, '_')
      .replace(/^_/, ''),
  ).slice(0, WIDEST);
  while (widthOf(letters.join('')) > WIDEST) letters.pop();
  const text = letters.join('');
  return /^\p{XID_Start}/u.test(text) ? text : `value${text}`.normalize('NFKC');
}

export type Nameable = Pick<ExportCall, 'op' | 'name'>;

/** Gives each value an identifier of its own. The user's names are served first, so they change the least. */
export function nameValues(
  nodes: readonly Nameable[],
  isReserved: (name: string) => boolean,
  inUse: Iterable<string> = [],
): Map<Nameable, string> {
  const taken = new Set(inUse);
  const counts = new Map<string, number>();
  const names = new Map<Nameable, string>();
  const take = (node: Nameable, name: string): void => {
    taken.add(name);
    names.set(node, name);
  };
  const free = (name: string): string => (isReserved(name) ? `${name.replace(/_$/, '')}_` : name);

  for (const node of nodes) {
    if (node.name === null || identifier(node.name) !== node.name) continue;
    if (!taken.has(node.name) && !isReserved(node.name)) take(node, node.name);
  }
  for (const node of nodes.filter((each) => !names.has(each))) {
    const stem = node.name === null ? (NOUNS[node.op] ?? 'switched') : identifier(node.name);
    const numbered = (count: number): string => {
      if (node.name === null) return `${stem}${count}`;
      return free(count === 1 ? stem : `${stem.replace(/_$/, '')}_${count}`);
    };
    let count = (counts.get(stem) ?? 0) + 1;
    while (taken.has(numbered(count)) || isReserved(numbered(count))) count += 1;
    counts.set(stem, count);
    take(node, numbered(count));
  }
  return names;
}
