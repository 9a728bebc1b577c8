import type { Fix } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Encoding } from '../../formats/parameters/model.ts';
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import { callBounds } from '../graph/call-bounds.ts';
import type { Shape } from '../graph/model.ts';
import { type CallNode, ENCODINGS, fills, isClient, itemAt, type Node } from '../graph/nodes.ts';
import { hullOfRanges, uniform } from '../graph/ranges.ts';
import { sameShape } from '../graph/shapes.ts';
import { ANYTHING, ZERO } from '../interval.ts';
import { type OperandType, type OperationName, operations } from '../operations.ts';
import { asOperand, inPlaceOf } from '../syntax/brackets.ts';
import type { CallExpression } from '../syntax/tree.ts';
import {
  asCount,
  asFileName,
  asInteger,
  asNode,
  asScale,
  checkArity,
  type Evaluate,
  kindOf,
  wrongType,
} from './arguments.ts';
import { checkEncode, checkEncrypt, withSamples } from './encryption.ts';
import { callOptions, type Options, readOptions } from './options.ts';
import { problem, replacement, wrapped } from './problems.ts';
import { refuseRevealed } from './revealed.ts';
import type { Argument, Scope } from './scope.ts';
import { peekFile } from './stored.ts';

/** The call that does the same job in the other kind of scheme. */
const COUNTERPARTS: Partial<Record<OperationName, OperationName>> = {
  rotate_rows: 'rotate_vector',
  rotate_vector: 'rotate_rows',
  rescale_to_next: 'mod_switch_to_next',
  rescale_to: 'mod_switch_to',
};

/** The call that takes the other kind of second operand. */
const SIBLINGS: Partial<Record<OperationName, OperationName>> = {
  add: 'add_plain',
  sub: 'sub_plain',
  multiply: 'multiply_plain',
  add_plain: 'add',
  sub_plain: 'sub',
  multiply_plain: 'multiply',
};

const SCALING: ReadonlySet<OperationName> = new Set(['rescale_to_next', 'rescale_to', 'set_scale']);
const PRODUCTS: ReadonlySet<OperationName> = new Set([
  'multiply',
  'multiply_plain',
  'multiply_many',
  'square',
  'exponentiate',
]);

function schemeFixes({ text }: Scope, op: OperationName, call: CallExpression): Fix[] {
  const [list] = call.args;
  const [first = '', second = ''] = call.args.map((argument) => asOperand(text, argument));
  const factors = list?.kind === 'list' ? list.items.map((item) => asOperand(text, item)) : [];
  const asFormula = (title: string, formula: string): Fix =>
    replacement(title, call.span, inPlaceOf(text, call.span, formula));
  const other = COUNTERPARTS[op];
  const fixes = other ? [replacement(`Use ${other}`, call.nameSpan, other)] : [];
  if (SCALING.has(op) || op === 'complex_conjugate')
    fixes.unshift(replacement(`Leave out ${op}`, call.span, first));
  if (op === 'exponentiate') fixes.push(asFormula('Write it as a power', `${first}^${second}`));
  if (op === 'multiply_many' && factors.length > 0)
    fixes.push(asFormula('Write it as a product', factors.join(' * ')));
  return fixes;
}

function operandFixes(
  op: OperationName,
  call: CallExpression,
  argument: Argument,
  wanted: OperandType,
): Fix[] {
  const kind = kindOf(asNode(argument));
  const sibling = argument.expression === call.args[1] ? SIBLINGS[op] : undefined;
  const rename = sibling ? replacement(`Use ${sibling}`, call.nameSpan, sibling) : null;
  if (kind === 'ciphertext')
    return rename
      ? [rename]
      : op === 'decode'
        ? [wrapped('Decrypt it first', argument.span, 'decrypt(')]
        : [];
  const encode = wrapped('Encode it', argument.span, 'encode(');
  if (wanted === 'plaintext') return [encode];
  const encrypt = wrapped('Encrypt it', argument.span, 'encrypt(');
  if (!rename) return [encrypt];
  return [
    kind === 'plaintext'
      ? rename
      : { title: `Encode it, and use ${sibling}`, edits: [...rename.edits, ...encode.edits] },
    encrypt,
  ];
}

function operandOf(op: OperationName, call: CallExpression, argument: Argument, type: OperandType): Node {
  const node = asNode(argument);
  if (isClient(node)) refuseRevealed(node, argument.span, `${op} is a call of SEAL`);
  const kind = kindOf(node);
  if (kind === type || (type === 'value' && (kind === 'plaintext' || kind === 'ciphertext'))) return node;
  throw wrongType(
    argument,
    type === 'value' ? 'a plaintext or ciphertext' : `a ${type}`,
    operandFixes(op, call, argument, type),
  );
}

function listedArguments(call: CallExpression, evaluate: Evaluate): Argument[] {
  const list = itemAt(call.args, 0);
  if (list.kind === 'list' && list.items.length > 0) return list.items.map(evaluate);
  throw problem(
    'wrong-type',
    list.span,
    `${call.name} takes a list of one or more ciphertexts, such as [a, b, c].`,
  );
}

function numberArgument(op: OperationName, argument: Argument): number {
  if (op === 'set_scale') return asScale(argument);
  return op === 'exponentiate'
    ? asCount(argument, 'The power', 1, LIMITS.exponentiatePower)
    : Number(asInteger(argument));
}

function encodingOf(operands: readonly Node[]): Encoding {
  const encodings = new Set(operands.map((operand) => operand.encoding));
  if (encodings.has('slots')) return 'slots';
  return encodings.has('coefficients') ? 'coefficients' : 'constant';
}

/** A product of polynomials has all its coefficients, up to the degree, where they wrap round. */
function lengthOf(scope: Scope, op: OperationName, operands: readonly Node[], power = 1): number {
  const longest = Math.max(...operands.map((operand) => operand.length));
  if (encodingOf(operands) !== 'coefficients' || !PRODUCTS.has(op)) return longest;
  const highest = operands.reduce((sum, { length }) => sum + length - 1, 0) * (op === 'square' ? 2 : power);
  return Math.max(longest, Math.min(highest + 1, scope.surroundings.degree ?? MAX_DEGREE));
}

/** Arrays of one shape keep it. Otherwise a call sees only slots. */
function shapeOf(operands: readonly Node[], length: number): Shape {
  const arrays = operands.filter((operand) => !fills(operand));
  const [first = itemAt(operands, 0)] = arrays;
  return first.length === length && arrays.every(({ shape }) => sameShape(shape, first.shape))
    ? first.shape
    : [length];
}

function checkEvaluation(
  scope: Scope,
  op: OperationName,
  call: CallExpression,
  given: Options,
  evaluate: Evaluate,
): CallNode {
  const { operands: wanted, result } = operations[op];
  const options = callOptions(given, []);
  const many = wanted[0]?.type === 'ciphertexts';
  const args = many ? listedArguments(call, evaluate) : call.args.map(evaluate);
  const last = ['integer', 'number'].includes(wanted.at(-1)?.type ?? '') ? args.pop() : undefined;
  const operands = args.map((argument, index) =>
    operandOf(op, call, argument, many ? 'ciphertext' : itemAt(wanted, index).type),
  );
  const first = kindOf(itemAt(operands, 0));
  const argument = last && numberArgument(op, last);
  const length = options.length ?? lengthOf(scope, op, operands, argument);
  const draft = { op, operands, length, encoding: encodingOf(operands), argument };
  const inherited = first === 'plaintext' ? first : 'ciphertext';
  return scope.call({
    ...draft,
    ...callBounds(draft),
    type: 'call',
    kind: result === 'operand' || result === 'file' ? inherited : result,
    shape: shapeOf(operands, length),
    span: call.span,
    options,
  });
}

function checkLoad(call: CallExpression, given: Options, argument: Argument): CallNode {
  const { scope } = argument;
  const file = asFileName(argument);
  const stored = peekFile(scope, file, scope.file(file, argument.span));
  const { holds, length = holds === 'number' ? 1 : stored.length } = callOptions(given, null);
  const shape = holds === 'number' && length === 1 ? [] : [length];
  const options = { ...callOptions(given, shape), scale: stored.scale };
  const ranges = options.range ?? uniform(ANYTHING);
  // With `holds`, the file is promised to be a fresh encryption of that kind of data, so its unused slots are known.
  const pad = holds ? (holds === 'number' ? hullOfRanges(ranges) : ZERO) : ANYTHING;
  const extent = { shape, length, ranges, pad, encoding: ENCODINGS[holds ?? 'list'] };
  const node = scope.call({
    ...extent,
    type: 'call',
    op: 'load',
    kind: stored.kind,
    file,
    span: call.span,
    options,
    operands: [],
  });
  return withSamples(node, given);
}

function checkZero(scope: Scope, { span }: CallExpression, given: Options): CallNode {
  const options = callOptions(given, []);
  const length = options.length ?? 1;
  const extent = { shape: length === 1 ? [] : [length], length, ranges: uniform(ZERO), pad: ZERO };
  return scope.call({
    ...extent,
    type: 'call',
    op: 'encrypt_zero',
    kind: 'ciphertext',
    span,
    options,
    operands: [],
    encoding: 'constant',
  });
}

export function checkCall(
  scope: Scope,
  op: OperationName,
  call: CallExpression,
  evaluate: Evaluate,
): CallNode {
  const operation = operations[op];
  if (!operation.schemes.includes(scope.scheme)) {
    const advice = SCALING.has(op) ? 'Integers have no scale, so there is nothing to adjust.' : '';
    scope.requireScheme(op, operation.schemes, call.nameSpan, advice, schemeFixes(scope, op, call));
  }
  checkArity(call, operation.operands);
  const options = readOptions(
    call,
    [...new Set([...(operation.options ?? []), 'length' as const])],
    evaluate,
  );
  if (op === 'encrypt_zero') return checkZero(scope, call, options);
  if (operation.group !== 'Inputs') return checkEvaluation(scope, op, call, options, evaluate);
  const argument = evaluate(itemAt(call.args, 0));
  if (op === 'load') return checkLoad(call, options, argument);
  return (operation.result === 'plaintext' ? checkEncode : checkEncrypt)(
    { scope, span: call.span },
    op,
    argument,
    options,
  );
}
