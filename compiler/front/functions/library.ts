// What the palette and the manual say of the library. Its functions are written in ../library/text.ts.
import { reviewGroups } from '../library/groups.ts';
import { ALL, CKKS, count, type Family, x, y } from './entry.ts';

const values = { name: 'values', type: 'any' } as const;

export const library = {
  lookup: {
    group: 'Library',
    operands: [values, { name: 'i', type: 'any' }],
    schemes: ALL,
    help: 'The entry at a secret position.',
  },
  contains: {
    group: 'Library',
    operands: [values, x],
    schemes: ALL,
    help: '1 if x is among the values, else 0.',
  },
  group_sum: {
    group: 'Library',
    operands: [x, { name: 'group', type: 'any' }, count],
    schemes: ALL,
    help: 'A total of x for each group from 0 to count - 1.',
    review: reviewGroups,
  },
  histogram: {
    group: 'Library',
    operands: [x, { name: 'edges', type: 'data' }],
    schemes: ALL,
    help: 'How many values lie between each two edges, as NumPy counts them.',
  },
  covariance: {
    group: 'Library',
    operands: [x, y],
    schemes: CKKS,
    help: 'The mean product of the distances from the two means.',
  },
  correlation: {
    group: 'Library',
    operands: [x, y],
    schemes: CKKS,
    help: "Pearson's coefficient. The client divides, and so sees the covariance and both variances.",
  },
} satisfies Family;
