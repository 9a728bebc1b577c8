import type { OptionName } from '../../compiler/operations.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { printExpression, printList, quote } from '../../compiler/syntax/print.ts';
import { type Expression, POWERS } from '../../compiler/syntax/tree.ts';
import { Problem, type TextEdit } from '../../formats/common/diagnostic.ts';
import type { ValueKind } from '../../formats/parameters/model.ts';
import { parseNumbers } from '../../formats/tables/list.ts';
import { optionHelp } from '../assist/help.ts';
import { type FieldType, findTemplate, FORMULA, type Template } from './steps-templates.ts';

/** A step as the user fills it in. Each field holds what was typed or picked. */
export interface StepDraft {
  template: Template;
  operands: string[];
  options: Record<string, string>;
}

/** A name that an operand could be. Its kind is null where the compiler does not know it. */
export interface Candidate {
  name: string;
  kind: ValueKind | 'data' | null;
}

const FITS: Partial<Record<FieldType, readonly Candidate['kind'][]>> = {
  ciphertext: ['ciphertext'],
  ciphertexts: ['ciphertext'],
  plaintext: ['plaintext'],
  value: ['ciphertext', 'plaintext'],
  data: ['data', 'cleartext'],
  matrix: ['data', 'ciphertext'],
  values: ['ciphertext', 'plaintext', 'data', 'cleartext'],
  'data-or-plaintext': ['data', 'cleartext', 'plaintext'],
  any: ['ciphertext', 'plaintext', 'data', 'cleartext'],
  formula: ['ciphertext', 'plaintext', 'data', 'cleartext'],
};

export function fitting(candidates: readonly Candidate[], type: FieldType): Candidate[] {
  const kinds = FITS[type];
  return candidates.filter(({ kind }) => kinds && (kind === null || kinds.includes(kind)));
}

export function takesData(type: FieldType): boolean {
  return type === 'data' || type === 'data-or-plaintext' || type === 'matrix';
}

export function takesNames(type: FieldType | undefined): boolean {
  return type === 'ciphertexts' || type === 'values';
}

const STARTING_VALUES: Readonly<Record<string, string>> = {
  steps: '1',
  power: '2',
  k: '2',
  i: '0',
  level: '0',
  size: '2',
  element: '3',
  scale: '2^40',
};

function latestThatFits({ operands }: Template, index: number, fit: readonly Candidate[]): string {
  const { name, type, optional } = operands[index] ?? { name: '', type: 'formula' };
  if (optional || takesData(type) || type === 'formula') return '';
  const encrypted = fit.filter(({ kind }) => kind === 'ciphertext');
  const names = (type === 'any' && encrypted.length > 0 ? encrypted : fit).map((one) => one.name);
  if (takesNames(type)) return names.slice(-2).join(', ');
  const alikeAfter = operands
    .slice(index + 1)
    .filter((other) => other.type === type && !other.optional).length;
  return names.at(-1 - alikeAfter) ?? names[0] ?? STARTING_VALUES[name] ?? '';
}

/** The draft's operand, if it still makes sense as one of this type. */
function carriedOver(draft: StepDraft, index: number, type: FieldType, fit: readonly Candidate[]): string {
  const before = draft.template.operands[index]?.type;
  const kept = draft.operands[index] ?? '';
  const alike = before === type || (before !== undefined && takesData(before) && takesData(type));
  return alike || fit.some((one) => one.name === kept) ? kept : '';
}

/** Each operand is the last one filled in, in any of the `earlier` drafts, or else the latest value that fits. */
export function newDraft(
  template: Template,
  candidates: readonly Candidate[],
  earlier: readonly StepDraft[] = [],
): StepDraft {
  const operands = template.operands.map(({ type, optional }, index) => {
    const fit = fitting(candidates, type);
    const own = optional ? earlier.filter((draft) => draft.template === template) : earlier;
    const kept = own.map((draft) => carriedOver(draft, index, type, fit)).findLast(Boolean);
    return kept ?? latestThatFits(template, index, fit);
  });
  return { template, operands, options: earlier.at(-1)?.options ?? {} };
}

function isLiteral(expression: Expression): boolean {
  return (expression.kind === 'negate' ? expression.operand : expression).kind === 'number';
}

function isPlainList(expression: Expression): boolean {
  return expression.kind === 'list' && expression.items.every(isLiteral);
}

function piecesOf(value: Expression): { id: string; parts: Expression[] } {
  if (value.kind === 'call' && !value.dotted) return { id: value.name, parts: value.args };
  if (value.kind === 'list' || isLiteral(value)) return { id: 'numbers', parts: [value] };
  if (
    value.kind === 'binary' &&
    [value.left, value.right].every((side) => side.kind === 'name' || side.kind === 'number')
  )
    return { id: value.operator, parts: [value.left, value.right] };
  return { id: FORMULA.id, parts: [value] };
}

function fieldText(text: string, part: Expression, type: FieldType | undefined): string {
  const source = text.slice(part.span.start, part.span.end);
  if (part.kind === 'string') return part.value;
  if (part.kind !== 'list' || type === 'formula' || source.includes('#')) return source;
  if (type === 'headers' && part.items.every((item) => item.kind === 'string' && !item.value.includes(',')))
    return part.items.map((item) => fieldText(text, item, type)).join(', ');
  const bare = takesNames(type) || (type !== 'any' && isPlainList(part) && part.items.length > 1);
  return bare ? part.items.map(printExpression).join(', ') : source;
}

function takesSoMany({ operands }: Template, count: number): boolean {
  return count <= operands.length && operands.slice(count).every(({ optional }) => optional);
}

/** What no other form can hold is a formula. */
export function readDraft(text: string, value: Expression): StepDraft {
  const { id, parts } = piecesOf(value);
  const template = findTemplate(value.kind === 'index' ? '[]' : id);
  if (value.kind === 'index' && template) {
    const indices = value.indices.map(({ span }) => text.slice(span.start, span.end)).join(', ');
    return { template, operands: [fieldText(text, value.operand, 'any'), indices], options: {} };
  }
  const options = value.kind === 'call' ? value.options : [];
  if (
    !template ||
    !takesSoMany(template, parts.length) ||
    !options.every(({ name }) => template.options.some((known) => known === name))
  )
    return { template: FORMULA, operands: [fieldText(text, value, 'formula')], options: {} };
  return {
    template,
    operands: template.operands.map(({ type }, index) =>
      parts[index] ? fieldText(text, parts[index], type) : '',
    ),
    options: Object.fromEntries(options.map((option) => [option.name, fieldText(text, option.value, 'any')])),
  };
}

/** Throws the parser's own complaint. */
function expressionOf(source: string): Expression {
  const { script, diagnostics } = parse(`_ = ${source}`);
  const [statement] = script.statements;
  if (diagnostics[0]) throw new Problem('syntax', diagnostics[0].message);
  if (statement?.kind !== 'binding' || script.statements.length > 1)
    throw new Problem('syntax', 'Write one value here.');
  return statement.value;
}

/** A comment at the end would swallow the closing bracket. */
function withoutComment(source: string): string {
  return source.slice(0, expressionOf(source).span.end - '_ = '.length);
}

function parsed(source: string): Expression | null {
  try {
    return expressionOf(source);
  } catch {
    return null;
  }
}

/** "1 -2" and NumPy's "[ 1 -2]" are two numbers, although they would parse as a difference. "1 - 2" is one. */
const SPACED_NUMBERS = /^(?=[-+.,\d\se[\]]*$)[^]*[\d.\]]\s+[-+[]?[\d.]/i;

function listSource(typed: string): string {
  // What is already a list of the script's stays as typed: `2.0` decides the scheme, and `2^10` is no plain number.
  if (
    /^[^,\n#]+(?:, [^,\n#]+)+$/.test(typed) &&
    !SPACED_NUMBERS.test(typed) &&
    parsed(`[${typed}]`) &&
    !/[a-df-z]/i.test(typed.replaceAll('pi', ''))
  )
    return `[${typed}]`;
  const numbers = parseNumbers(typed);
  if (numbers.length === 0) throw new Problem('bad-data', 'Type at least one number.');
  return printList(numbers);
}

function dataSource(typed: string, type: FieldType): string {
  const expression = SPACED_NUMBERS.test(typed) ? null : parsed(typed);
  if (expression && (type !== 'matrix' || !isLiteral(expression))) return withoutComment(typed);
  if (type === 'matrix' || /^\[\[[^[]/.test(typed))
    return `[${typed
      .split(/\s*\n\s*|(?<=\]),? *(?=\[)/)
      .map(listSource)
      .join(', ')}]`;
  return listSource(typed);
}

/** Lists of names, headers and sizes are typed without their brackets. */
function bracketedList(typed: string, type: FieldType): string {
  if (type === 'headers')
    return `[${typed
      .split(',')
      .map((header) => quote(header.trim()))
      .join(', ')}]`;
  return takesNames(type) || (type === 'sizes' && !parsed(typed)) ? `[${typed}]` : typed;
}

/** A field as script text. Throws a `Problem` that says what is wrong with it. */
export function fieldSource(typed: string, type: FieldType): string {
  if (typed === '' || (type !== 'string' && typed.trim() === ''))
    throw new Problem('syntax', 'This is needed.');
  if (type === 'string' || type === 'file') return quote(typed);
  if (type === 'indices') return withoutComment(`_[${typed.trim()}]`).slice('_['.length, -1);
  if (takesData(type) || type === 'any') return dataSource(typed.trim(), type);
  return withoutComment(typed.startsWith('[') ? typed.trim() : bracketedList(typed.trim(), type));
}

/** `0, 100` will do for a range. */
export function optionSource(name: OptionName, typed: string): string {
  if (optionHelp(name).quoted) return quote(typed.trim());
  return fieldSource(name === 'range' && !parsed(typed) ? listSource(typed) : typed, 'number');
}

function bracketed(source: string, weakest: number): string {
  const expression = expressionOf(source);
  const power =
    expression.kind === 'binary' ? POWERS[expression.operator] : expression.kind === 'negate' ? 4 : 6;
  return power > weakest ? source : `(${source})`;
}

function givenOptions({ template, options }: StepDraft): OptionName[] {
  return template.options.filter((name) => options[name]?.trim());
}

/** Without the optional ones that are left empty at the end. */
function givenOperands({ template, operands }: StepDraft): Template['operands'] {
  const last = template.operands.findLastIndex(({ optional }, index) => !optional || operands[index]?.trim());
  return template.operands.slice(0, last + 1);
}

export function writeDraft(draft: StepDraft): string {
  const { id, shape } = draft.template;
  const sources = givenOperands(draft).map(({ type }, index) =>
    fieldSource(draft.operands[index] ?? '', type),
  );
  const [first = '', second = ''] = sources;
  if (shape === 'bare') return first;
  if (shape === 'index') return `${bracketed(first, 5)}[${second}]`;
  if (id === '^') return `${bracketed(first, 5)}^${bracketed(second, 5)}`;
  if (shape === 'operator') return `${bracketed(first, 3)} ${id} ${bracketed(second, 3)}`;
  const options = givenOptions(draft).map(
    (name) => `${name}: ${optionSource(name, draft.options[name] ?? '')}`,
  );
  return `${id}(${[...sources, ...options].join(', ')})`;
}

/** In a call that stays the same call, only what was changed is written again, so the layout of the rest is kept. */
export function rewriteStep(text: string, value: Expression, draft: StepDraft): TextEdit[] {
  const before = readDraft(text, value);
  if (JSON.stringify(before) === JSON.stringify(draft)) return [];
  const sameForm =
    before.template === draft.template &&
    givenOperands(before).length === givenOperands(draft).length &&
    givenOptions(before).join() === givenOptions(draft).join();
  if (value.kind !== 'call' || !sameForm || draft.template === FORMULA)
    return [{ start: value.span.start, end: value.span.end, text: writeDraft(draft) }];
  const operands = value.args.flatMap(({ span: { start, end } }, index) => {
    const typed = draft.operands[index] ?? '';
    return typed === before.operands[index]
      ? []
      : [{ start, end, text: fieldSource(typed, draft.template.operands[index]?.type ?? 'any') }];
  });
  const options = givenOptions(draft).flatMap((name) => {
    const span = value.options.find((option) => option.name === name)?.value.span;
    if (!span || draft.options[name] === before.options[name]) return [];
    return [{ start: span.start, end: span.end, text: optionSource(name, draft.options[name] ?? '') }];
  });
  return [...operands, ...options];
}
