import { closing } from './closing.ts';
import { elementwise } from './elementwise.ts';
import type { Operator } from './entry.ts';
import { linear } from './linear.ts';
import { moving } from './moving.ts';
import { scikit } from './scikit.ts';
import { shapes } from './shapes.ts';
import { windows } from './windows.ts';

/** Every operator that is read. A new one is an entry in one of these families. */
export const OPERATORS: ReadonlyMap<string, Operator> = new Map(
  Object.entries({ ...linear, ...windows, ...elementwise, ...moving, ...shapes, ...closing, ...scikit }),
);
