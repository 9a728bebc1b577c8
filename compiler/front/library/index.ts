import { parse } from '../../syntax/parser.ts';
import { type Names, namesWithin } from '../scope.ts';
import { LIBRARY } from './text.ts';

let known: Names | null = null;

function read(): Names {
  const names = namesWithin(null);
  for (const definition of parse(LIBRARY).script.statements)
    if (definition.kind === 'function')
      names.functions.set(definition.name, { type: 'function', definition, names });
  return names;
}

export function libraryNames(): Names {
  return (known ??= read());
}
