import type { KeyKind } from '../../formats/parameters/model.ts';
import { KEY_FILES, KEY_KINDS, keyPath } from '../plan/keys.ts';
import type { Plan } from '../plan/model.ts';
import type { Dialect, Variable } from '../target.ts';
import type { Code } from './code.ts';
import { bodyLines, KEY_TYPES, keyVariable } from './routine.ts';
import type { Definition } from './usage.ts';

/** Where a command finds its keys: made or read from the project, kept since `encrypt`, or sent by the client. */
export type KeyOrigin = 'new' | 'kept' | 'sent';

export function define(dialect: Dialect, variable: Variable, value: Code): Definition {
  return { name: variable.name, lines: bodyLines(dialect, dialect.declare(variable, value)) };
}

export function helperCall(dialect: Dialect, helper: string, ...items: Code[]): Code {
  return dialect.invoke(dialect.own(helper), items);
}

export function helperLines(dialect: Dialect, helper: string, ...items: Code[]): string[] {
  return bodyLines(dialect, dialect.statement(helperCall(dialect, helper, ...items)));
}

/** The name of a key that is made only to be sent. */
export function seededKeyName(kind: KeyKind, dialect: Dialect): string {
  return dialect.own(`seeded${KEY_TYPES[kind]}`);
}

function loadedKey(dialect: Dialect, kind: KeyKind, folder: string, file: string): Definition {
  return define(
    dialect,
    keyVariable(kind, dialect),
    dialect.load(KEY_TYPES[kind], dialect.path(folder, file)),
  );
}

function createdKey(dialect: Dialect, kind: KeyKind, seeded: boolean): Definition {
  const name = seeded ? seededKeyName(kind, dialect) : keyVariable(kind, dialect).name;
  return { name, lines: bodyLines(dialect, ...dialect.createKey(kind, name, seeded)) };
}

function secretKeyAndGenerator({ keys }: Plan, dialect: Dialect, origin: KeyOrigin): Definition[] {
  const generator = (fromSecretKey: boolean): Definition => ({
    name: dialect.own('keyGenerator'),
    lines: bodyLines(dialect, dialect.keyGenerator(fromSecretKey)),
  });
  if (keys.sources.secret === 'generated') {
    return origin === 'kept'
      ? [loadedKey(dialect, 'secret', 'VAULT', KEY_FILES.secret), generator(true)]
      : [generator(false), createdKey(dialect, 'secret', false)];
  }
  const secret = loadedKey(dialect, 'secret', 'PROJECT', keyPath('secret'));
  const check = helperLines(dialect, 'requireSecretKey', ...dialect.path('PROJECT', keyPath('secret')));
  return [{ ...secret, lines: [...(keys.secretWithheld ? check : []), ...secret.lines] }, generator(true)];
}

function keyDefinitions(plan: Plan, dialect: Dialect, origin: KeyOrigin): Definition[] {
  const others = KEY_KINDS.filter((kind) => kind !== 'secret');
  if (origin === 'sent') return others.map((kind) => loadedKey(dialect, kind, 'exchange', KEY_FILES[kind]));
  return [
    ...secretKeyAndGenerator(plan, dialect, origin),
    ...others.flatMap((kind) =>
      plan.keys.sources[kind] === 'file'
        ? [loadedKey(dialect, kind, 'PROJECT', keyPath(kind))]
        : [createdKey(dialect, kind, false), createdKey(dialect, kind, true)],
    ),
  ];
}

/** All that a command could set up, in order. Inputs come first, so that bad ones are refused at once. */
export function setUp(plan: Plan, dialect: Dialect, origin: KeyOrigin): Definition[] {
  const inputs = helperCall(dialect, 'readInputs', dialect.own('inputsFile'), 'INPUTS');
  const constants = helperCall(dialect, 'readConstants', ...dialect.path('PROJECT', 'constants.json'));
  return [
    define(dialect, { name: 'values', type: 'Tables' }, inputs),
    define(dialect, { name: 'constants', type: 'Tables' }, constants),
    define(dialect, { name: 'context', type: 'Context' }, helperCall(dialect, 'createContext')),
    ...keyDefinitions(plan, dialect, origin),
  ];
}
