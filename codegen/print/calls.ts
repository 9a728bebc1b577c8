import type { Data } from '../../compiler/program.ts';
import { hasBatching, topLevel } from '../../formats/parameters/facts.ts';
import type { Parameters } from '../../formats/parameters/model.ts';
import { valuesOf } from '../plan/inputs.ts';
import type { Node } from '../plan/model.ts';
import type { Call, Dialect } from '../target.ts';
import type { Table } from './json.ts';
import { widthOf } from './text.ts';

/** A list that takes more columns than this, with its variable's name, goes into the data file. */
const INLINE_COLUMNS = 64;

/** What is known while the calls of one function are printed. */
export interface Scope {
  dialect: Dialect;
  parameters: Parameters;
  /** The code for each value that exists so far. */
  variables: Map<Node, string>;
  readers: Map<Node, Node[]>;
  /** The data file, which grows as long lists are met. */
  tables: Table[];
}

export function scaleCode(scale: number, dialect: Dialect): string {
  const exponent = Math.round(Math.log2(scale));
  return exponent > 0 && 2 ** exponent === scale ? dialect.powerOfTwo(exponent) : dialect.number(scale);
}

/** A value that is to be added to a ciphertext takes its scale from it, so that the two cannot drift apart. */
function scaleOf(node: Node, { dialect, parameters, variables, readers }: Scope): string {
  const { scale } = node.result;
  if (scale === null) return '';
  if (scale === parameters.scale) return 'SCALE';
  const sum = readers.get(node)?.find(({ op }) => op === 'add_plain' || op === 'sub_plain');
  const [partner] = sum?.operands ?? [];
  const known = partner !== node && partner?.result.scale === scale ? variables.get(partner) : undefined;
  return known === undefined ? scaleCode(scale, dialect) : `${known}.scale()`;
}

function constantCode(data: Data, target: string, step: number | null, { dialect, tables }: Scope): string {
  if (data.kind === 'number') return dialect.number(data.value);
  const values = valuesOf(data);
  const inline = values.length < INLINE_COLUMNS ? dialect.list(values.map(dialect.number)) : null;
  if (inline !== null && inline.length + widthOf(target) <= INLINE_COLUMNS) return inline;
  const isTaken = tables.some(({ name }) => name === target);
  const name = isTaken ? `${target}_${tables.length}` : target;
  tables.push({ name, value: values, step });
  return dialect.lookUp('constants', name);
}

function dataOf(node: Node, target: string, operands: string[], scope: Scope): string {
  if (node.input) {
    const list = scope.dialect.lookUp('values', node.input.name);
    return node.input.data.kind === 'number' ? `${list}[0]` : list;
  }
  return node.data ? constantCode(node.data, target, node.step, scope) : (operands[0] ?? '');
}

function packingOf({ data, result }: Node, parameters: Parameters): Call['packing'] {
  if (data?.kind === 'number') return 'constant';
  const asSlots = data ? data.kind === 'list' : hasBatching(parameters) && result.encoding !== 'coefficients';
  return asSlots ? 'slots' : 'coefficients';
}

export function describeCall(
  node: Node,
  place: Pick<Call, 'target' | 'inPlace' | 'scoped'>,
  scope: Scope,
): Call {
  const { dialect, parameters, variables } = scope;
  const { kind, level } = node.result;
  const operands = node.operands.map((operand) => variables.get(operand) ?? '');
  return {
    ...place,
    parameters,
    kind,
    operands,
    seeded: node.seeded,
    argument: node.argument,
    level: `level${level}`,
    belowTop: level !== null && level < topLevel(parameters),
    scale: scaleOf(node, scope),
    data: dataOf(node, place.target, operands, scope),
    packing: packingOf(node, parameters),
    file: node.file === null ? [] : dialect.path('PROJECT', node.file),
  };
}
