import type { Fix } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import type { Encoding } from '../../formats/parameters/model.ts';
import { MAX_DEGREE } from '../../formats/parameters/tables.ts';
import { callBounds } from '../graph/call-bounds.ts';
import { type CallNode, type CallOptions, ENCODINGS, itemAt, type Node } from '../graph/nodes.ts';
import { ANYTHING, hullOf, ZERO } from '../interval.ts';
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
  readOptions,
  wrapped,
  wrongType,
} from './arguments.ts';
import { checkEncode, checkEncrypt } from './inputs.ts';
import { type Argument, problem, replacement, type Scope } from './scope.ts';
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

function schemeFixes({ text }: Scope, op: OperationName, call: CallExpression): Fix[] {
  const [list] = call.args;
  const [first = '', second = ''] = call.args.map((argument) => asOperand(text, argument));
  const factors = list?.kind === 'list' ? list.items.map((item) => asOperand(text, item)) : [];
  const asFormula = (title: string, formula: string): Fix =>
    replacement(title, call.span, inPlaceOf(text, call.span, formula));
  const other = COUNTERPARTS[op];
  const fixes = other ? [replacement(`Use ${other}`, call.nameSpan, other)] : [];
  if (/^rescale|^set_scale|^complex/.test(op))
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

function layoutOf(operands: readonly Node[]): Encoding {
  const layouts = new Set(operands.map((operand) => operand.encoding));
  if (layouts.has('slots')) return 'slots';
  return layouts.has('coefficients') ? 'coefficients' : 'constant';
}

/** A product of polynomials has all its coefficients, up to the degree, where they wrap round. */
function lengthOf(scope: Scope, op: OperationName, operands: readonly Node[], power = 1): number {
  const longest = Math.max(...operands.map((operand) => operand.length));
  if (layoutOf(operands) !== 'coefficients' || !/^(multiply|square|exponentiate)/.test(op)) return longest;
  const highest = operands.reduce((sum, { length }) => sum + length - 1, 0) * (op === 'square' ? 2 : power);
  return Math.max(longest, Math.min(highest + 1, scope.degree ?? MAX_DEGREE));
}

function checkEvaluation(
  scope: Scope,
  op: OperationName,
  call: CallExpression,
  options: CallOptions,
  evaluate: Evaluate,
): CallNode {
  const { operands: wanted, result } = operations[op];
  const many = wanted[0]?.type === 'ciphertexts';
  const args = many ? listedArguments(call, evaluate) : call.args.map(evaluate);
  const last = ['integer', 'number'].includes(wanted.at(-1)?.type ?? '') ? args.pop() : undefined;
  const operands = args.map((argument, index) =>
    operandOf(op, call, argument, many ? 'ciphertext' : itemAt(wanted, index).type),
  );
  const first = kindOf(itemAt(operands, 0));
  const argument = last && numberArgument(op, last);
  const length = options.length ?? lengthOf(scope, op, operands, argument);
  const draft = {
    op,
    operands,
    length,
    encoding: layoutOf(operands),
    argument,
  };
  const inherited = first === 'plaintext' ? first : 'ciphertext';
  return scope.call({
    ...draft,
    ...callBounds(draft),
    type: 'call',
    kind: result === 'operand' || result === 'file' ? inherited : result,
    fills: length === 1 && operands.every((operand) => operand.fills),
    span: call.span,
    options,
    operandSpans: args.map((argument) => argument.span),
    argumentSpan: last?.span,
  });
}

function checkLoad(scope: Scope, call: CallExpression, options: CallOptions, argument: Argument): CallNode {
  const file = asFileName(argument);
  const stored = peekFile(scope, file, scope.file(file, argument.span));
  const { holds, range = ANYTHING, length = holds === 'number' ? 1 : stored.length } = options;
  // With `holds`, the file is promised to be a fresh encryption of that kind of data, so its unused slots are known.
  const pad = holds ? (holds === 'number' ? range : ZERO) : ANYTHING;
  const shape = {
    length,
    fills: holds === 'number' && length === 1,
    bounds: [range],
    pad,
    encoding: ENCODINGS[holds ?? 'list'],
  };
  return scope.call({
    ...shape,
    type: 'call',
    op: 'load',
    kind: stored.kind,
    file,
    span: call.span,
    options: { ...options, scale: stored.scale },
    operands: [],
    operandSpans: [],
  });
}

function checkZero(scope: Scope, call: CallExpression, options: CallOptions): CallNode {
  const length = options.length ?? 1;
  const shape = { length, fills: length === 1, bounds: [hullOf([0])], pad: ZERO };
  return scope.call({
    ...shape,
    type: 'call',
    op: 'encrypt_zero',
    kind: 'ciphertext',
    span: call.span,
    options,
    operands: [],
    operandSpans: [],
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
    const advice = /^rescale|^set_scale/.test(op)
      ? 'Integers have no scale, so there is nothing to adjust.'
      : '';
    scope.requireScheme(op, operation.schemes, call.nameSpan, advice, schemeFixes(scope, op, call));
  }
  checkArity(call, operation.operands);
  const options = readOptions(scope, call, [...new Set([...(operation.options ?? []), 'length'])], evaluate);
  if (op === 'encrypt_zero') return checkZero(scope, call, options);
  if (operation.group !== 'Inputs') return checkEvaluation(scope, op, call, options, evaluate);
  const argument = evaluate(itemAt(call.args, 0));
  if (op === 'load') return checkLoad(scope, call, options, argument);
  return (operation.result === 'plaintext' ? checkEncode : checkEncrypt)(
    scope,
    op,
    argument,
    options,
    call.span,
  );
}
