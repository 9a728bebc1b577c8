// One batch of calls, as statements.
import { topLevel } from '../../formats/parameters/facts.ts';
import { valuesOf } from '../plan/inputs.ts';
import type { ExportCall, HelperOperation } from '../plan/model.ts';
import { type Batch, takesList } from '../structure/loops.ts';
import type { Dialect, SpelledCall, Variable } from '../target.ts';
import { call, type Code, flat } from './code.ts';
import type { OperandNames } from './operands.ts';

export function scaleCode(scale: number, dialect: Dialect): string {
  const exponent = Math.round(Math.log2(scale));
  return exponent > 0 && 2 ** exponent === scale ? dialect.powerOfTwo(exponent) : dialect.number(scale);
}

/** A value that is to be added to a ciphertext takes its scale from it, so that the two cannot drift apart. */
function scaleOf(node: ExportCall, operands: OperandNames): string {
  const { dialect, parameters, readers } = operands.context;
  const { scale } = node.result;
  if (scale === null) return '';
  if (scale === parameters.scale) return 'SCALE';
  const sum = readers.get(node)?.find(({ op }) => op === 'add_plain' || op === 'sub_plain');
  const [partner] = sum?.operands ?? [];
  const known = partner && partner.result.scale === scale ? operands.variableOf(partner) : undefined;
  return known === undefined ? scaleCode(scale, dialect) : `${known}.scale()`;
}

function dataOf({ data, packing, op }: ExportCall, [operand = '']: Code[], dialect: Dialect): Code {
  if (data?.kind === 'number') return dialect.number(data.value);
  if (data) return flat(dialect.list(valuesOf(data).map(dialect.number)));
  return packing === 'constant' && op !== 'decode' ? `${flat(operand)}[0]` : operand;
}

function argumentOf({ members }: Batch, operands: OperandNames): string {
  return operands.perRound(
    members.map(({ numbers }) => numbers[0] ?? 0),
    'steps',
  );
}

type HelperPrinter = (batch: Batch, operands: OperandNames) => Code[];

const ladderArguments: HelperPrinter = (batch, operands) => {
  return [...operands.each(batch), operands.turns(batch, 1), String(batch.first.numbers[0])];
};

const tableArguments: HelperPrinter = (batch, operands) => [
  operands.list(batch),
  operands.weights(batch),
  operands.stages(batch),
];

/** What follows `tools` in the call of each helper. */
const HELPER_ARGUMENTS: Record<Exclude<HelperOperation, 'given' | 'keep' | 'rung'>, HelperPrinter> = {
  baby_steps: ladderArguments,
  rescaled_baby_steps: ladderArguments,
  weighted_sum: (batch, operands) => [operands.list(batch), operands.weights(batch)],
  linear_map: (batch, operands) => [operands.list(batch), operands.weights(batch), operands.turns(batch)],
  evaluate_polynomial: tableArguments,
  run_stages: tableArguments,
  sum_of_products: (batch, operands) => {
    const count = batch.first.operands.length / 2;
    return [operands.list(batch, 0, count), operands.list(batch, count)];
  },
  rotate_by_route: (batch, operands) => [...operands.each(batch), argumentOf(batch, operands)],
  rotate_and_add: (batch, operands) => [...operands.each(batch), operands.turns(batch)],
};

function isHelper(op: ExportCall['op']): op is keyof typeof HELPER_ARGUMENTS {
  return Object.hasOwn(HELPER_ARGUMENTS, op);
}

function helperName({ op }: ExportCall): string {
  return op.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
}

function givenCode({ given, members }: Batch, dialect: Dialect): string {
  const { list = '', start = 0 } = given ?? {};
  return members.length === 1
    ? `${list}[${start}]`
    : dialect.slice(list, String(start), String(start + members.length));
}

function spelled(batch: Batch, target: Variable, inPlace: boolean, operands: OperandNames): SpelledCall {
  const { dialect, parameters } = operands.context;
  const node = batch.first;
  const { kind, level } = node.result;
  const codes = takesList(node) ? [operands.list(batch)] : operands.each(batch);
  return {
    parameters,
    target,
    kind,
    inPlace,
    operands: codes,
    argument: argumentOf(batch, operands),
    level: `levels[${level}]`,
    belowTop: level !== null && level < topLevel(parameters),
    scale: scaleOf(node, operands),
    data: dataOf(node, codes, dialect),
    packing: node.packing,
    file: dialect.lookUp('files', node.file ?? ''),
  };
}

export function statementsOf(
  batch: Batch,
  target: Variable,
  inPlace: boolean,
  operands: OperandNames,
): Code[] {
  const { dialect } = operands.context;
  const { op, file, seeded } = batch.first;
  if (batch.given || op === 'given' || op === 'rung')
    return [dialect.borrow(target, givenCode(batch, dialect))];
  if (op === 'keep') return [dialect.keep(file ?? '', call('save', ...operands.each(batch)))];
  if (isHelper(op)) {
    const items = HELPER_ARGUMENTS[op](batch, operands);
    return [dialect.declare(target, call(dialect.own(helperName(batch.first)), 'tools', ...items))];
  }
  if (!seeded) return dialect.calls[op](spelled(batch, target, inPlace, operands));
  const encryptor = dialect.own('symmetricEncryptor');
  return [dialect.declare(target, call(dialect.own('encryptSeeded'), encryptor, ...operands.each(batch)))];
}
