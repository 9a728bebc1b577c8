import { isOperationName } from '../../operations.ts';
import type { CallExpression } from '../../syntax/tree.ts';
import { arrays } from './arrays.ts';
import { data } from './data.ts';
import { elementwise } from './elementwise.ts';
import type { ScriptFunction } from './entry.ts';
import { files } from './files.ts';
import { layouts } from './layouts.ts';
import { library } from './library.ts';
import { models } from './models.ts';
import { pictures } from './pictures.ts';
import { totals } from './totals.ts';

const table = {
  ...data,
  ...files,
  ...totals,
  ...arrays,
  ...pictures,
  ...models,
  ...elementwise,
  ...library,
  ...layouts,
};

export type FunctionName = keyof typeof table;

/** Every function of the language. A new one is an entry in one of these families. */
export const functions: Readonly<Record<FunctionName, ScriptFunction>> = table;

export function isFunctionName(name: string): name is FunctionName {
  return Object.hasOwn(table, name);
}

export const functionNames: readonly FunctionName[] = Object.keys(table).filter(isFunctionName);

/** By its name or an alias. SEAL's calls come first. */
export function functionCalledBy({ name }: Pick<CallExpression, 'name'>): ScriptFunction | null {
  if (isOperationName(name)) return null;
  return isFunctionName(name)
    ? functions[name]
    : (Object.values(functions).find(({ aliases }) => aliases?.includes(name)) ?? null);
}
