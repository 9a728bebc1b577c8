import type { Scalar } from '../../formats/common/values.ts';
import type { Data } from '../program.ts';
import { type Expression, type Index, POWERS } from './tree.ts';

export function quote(text: string): string {
  return `"${text.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n').replaceAll('\r', '\\r')}"`;
}

/** Reads back as exactly the same number. */
export function printNumber(value: Scalar): string {
  return String(value).replace('e+', 'e');
}

/** A power of two is written as one. */
export function printScale(scale: number): string {
  const bits = Math.round(Math.log2(scale));
  return bits > 0 && 2 ** bits === scale ? `2^${bits}` : printNumber(scale);
}

export function printList(values: readonly Scalar[]): string {
  return `[${values.map(printNumber).join(', ')}]`;
}

export function printData(data: Data): string {
  if (data.kind === 'number') return printNumber(data.value);
  const { values } = data;
  const [first = 0] = values;
  const repeats = values.length > 4 && values.every((value) => value === first);
  return repeats ? `fill(${printNumber(first)}, ${values.length})` : printList(values);
}

function bracketed(expression: Expression, weakest: number): string {
  const power =
    expression.kind === 'binary' ? POWERS[expression.operator] : expression.kind === 'negate' ? 4 : 6;
  return power < weakest ? `(${printExpression(expression)})` : printExpression(expression);
}

function printBinary({ operator, left, right }: Extract<Expression, { kind: 'binary' }>): string {
  const power = POWERS[operator];
  if (operator === '^') return `${bracketed(left, 6)}^${bracketed(right, 4)}`;
  return `${bracketed(left, Math.max(power, 2))} ${operator} ${bracketed(right, power + 1)}`;
}

function printIndex(index: Index): string {
  if (index.kind === 'at') return printExpression(index.value);
  if (index.kind !== 'slice') return index.kind === 'ellipsis' ? '...' : 'np.newaxis';
  const parts = [index.from, index.to, ...(index.step ? [index.step] : [])];
  return parts.map((part) => (part ? printExpression(part) : '')).join(':');
}

export function printExpression(expression: Expression): string {
  switch (expression.kind) {
    case 'number': {
      const text = printNumber(expression.value);
      return expression.real && /^\d+$/.test(text) ? `${text}.0` : text;
    }
    case 'string':
      return quote(expression.value);
    case 'name':
      return expression.name;
    case 'list':
      return `[${expression.items.map(printExpression).join(', ')}]`;
    case 'negate':
      return `-${bracketed(expression.operand, 5)}`;
    case 'binary':
      return printBinary(expression);
    case 'index':
      return `${bracketed(expression.operand, 6)}[${expression.indices.map(printIndex).join(', ')}]`;
    case 'call': {
      const options = expression.options.map((option) => `${option.name}: ${printExpression(option.value)}`);
      const name = expression.dotted ? `np.${expression.written}` : expression.written;
      return `${name}(${[...expression.args.map(printExpression), ...options].join(', ')})`;
    }
  }
}
