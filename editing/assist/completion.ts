import { ATTRIBUTES } from '../../compiler/syntax/expressions.ts';
import { quote } from '../../compiler/syntax/print.ts';
import { SETTING_NAMES } from '../../compiler/syntax/setting-edits.ts';
import { isBlock, type Script } from '../../compiler/syntax/tree.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { type CursorContext, contextAt } from './context.ts';
import {
  type Callable,
  callableOf,
  callables,
  describeCallable,
  findCallable,
  findSetting,
  optionHelp,
  KEYWORD_HELP,
  SETTING_HELP,
  signatureOf,
} from './help.ts';
import { blocksAround, type NameDefinition, definitionsAt, type Position } from './scope.ts';
import { calledAt } from './subject.ts';

export interface Suggestion {
  kind: 'name' | 'call' | 'function' | 'setting' | 'value' | 'option' | 'keyword' | 'file';
  label: string;
  /** The text to insert, before and after the cursor. */
  insert: string;
  after?: string;
  detail?: string;
  help?: string;
}

export interface Completion {
  /** The suggestions replace the text from here to the cursor. */
  start: number;
  /** The likeliest first. */
  suggestions: Suggestion[];
}

const DETAIL_LENGTH = 40;

/** Null where the script leaves it out: then it follows from what is typed, and nothing is ruled out. */
function writtenScheme({ statements }: Script): string | null {
  const setting = statements.find((statement) => statement.kind === 'setting' && statement.name === 'scheme');
  const name =
    setting?.kind === 'setting' && setting.value.kind === 'name' ? setting.value.name.toLowerCase() : '';
  return ['bfv', 'bgv', 'ckks'].includes(name) ? name : null;
}

function suits(schemes: readonly Scheme[] | undefined, scheme: string | null): boolean {
  return scheme === null || !schemes || schemes.some((known) => known === scheme);
}

function callSuggestion(callable: Callable): Suggestion {
  return {
    kind: callable.isCall ? 'call' : 'function',
    label: callable.name,
    insert: `${callable.name}(`,
    after: ')',
    detail: signatureOf(callable).label.slice(callable.name.length),
    help: describeCallable(callable),
  };
}

function nameSuggestion(text: string, { kind, name, statement }: NameDefinition): Suggestion {
  if (statement.kind === 'function' && kind === 'function') return callSuggestion(callableOf(statement));
  const suggestion = { kind: 'name' as const, label: name, insert: name };
  if (kind === 'parameter') return { ...suggestion, detail: 'parameter' };
  const { start, end } =
    statement.kind === 'binding'
      ? statement.value.span
      : isBlock(statement)
        ? statement.headSpan
        : statement.span;
  const source = text.slice(start, Math.min(end, start + DETAIL_LENGTH)).replace(/\s+/g, ' ');
  return { ...suggestion, detail: end - start > DETAIL_LENGTH ? `${source}…` : source };
}

/** The user's values and functions that can be read here, the latest first. */
function names(script: Script, position: Position): Suggestion[] {
  return definitionsAt(script, position).map((definition) => nameSuggestion(script.text, definition));
}

function calls(script: Script): Suggestion[] {
  const scheme = writtenScheme(script);
  return callables.filter((callable) => suits(callable.schemes, scheme)).map(callSuggestion);
}

function members(script: Script): Suggestion[] {
  const attributes = [...ATTRIBUTES.keys()].map((name): Suggestion => ({
    kind: 'value',
    label: name,
    insert: name,
  }));
  return [...attributes, ...calls(script).filter(({ kind }) => kind === 'function')];
}

function options(script: Script, { call, atArgument }: CursorContext, position: Position): Suggestion[] {
  const callable = call && calledAt(script, call, position);
  if (
    !callable ||
    !atArgument ||
    call.argument < callable.operands.filter(({ optional }) => !optional).length
  )
    return [];
  return callable.options
    .filter((option) => !call.given.includes(option))
    .map((option) => ({
      kind: 'option',
      label: option,
      insert: `${option}: `,
      help: optionHelp(option).help,
    }));
}

function keywords(...words: (keyof typeof KEYWORD_HELP)[]): Suggestion[] {
  return words.map((word) => ({
    kind: 'keyword',
    label: word,
    insert: `${word} `,
    help: KEYWORD_HELP[word],
  }));
}

function statementStarts(script: Script, position: Position): Suggestion[] {
  const blocks = blocksAround(script, position);
  if (blocks.some(({ kind }) => kind === 'function')) return keywords('return', 'for');
  if (blocks.length > 0) return keywords('for');
  // Settings come first; below them a line starts with a new name, which nothing should replace.
  if (definitionsAt(script, position).length > 0) return keywords('output', 'def', 'for');
  const scheme = writtenScheme(script);
  const written = new Set(script.statements.flatMap((line) => (line.kind === 'setting' ? [line.name] : [])));
  const settings = SETTING_NAMES.filter(
    (name) => !written.has(name) && suits(SETTING_HELP[name].schemes, scheme),
  ).map((name): Suggestion => ({
    kind: 'setting',
    label: name,
    insert: `${name}: `,
    help: SETTING_HELP[name].help,
  }));
  return [...settings, ...keywords('def')];
}

function wantsFile({ setting, call }: CursorContext): boolean {
  if (setting !== null) return findSetting(setting)?.values === 'file';
  return call !== null && findCallable(call.name)?.operands[call.argument]?.type === 'file';
}

function settingValues(setting: string): Suggestion[] {
  const values = findSetting(setting)?.values ?? [];
  return values === 'file' ? [] : values.map((value) => ({ kind: 'value', label: value, insert: value }));
}

function suggest(
  script: Script,
  context: CursorContext,
  offset: number,
  files: readonly string[],
): Suggestion[] {
  const { kind, setting } = context;
  const position = { offset, statementStart: context.statementStart };
  if (kind === 'comment' || kind === 'naming') return [];
  if (wantsFile(context)) {
    const written = (name: string): string => (kind === 'string' ? quote(name).slice(1, -1) : quote(name));
    return files.map((name) => ({ kind: 'file', label: name, insert: written(name) }));
  }
  if (kind === 'string') return [];
  if (kind === 'statement') return statementStarts(script, position);
  if (kind === 'member') return members(script);
  // Enter takes a suggestion, and must never finish a number or a list that the user has begun.
  if (
    /^[\d.[]/.test(script.text.slice(context.start, offset)) ||
    /\d/.test(script.text.charAt(context.start - 1))
  )
    return [];
  if (setting !== null) return settingValues(setting);
  return [
    ...options(script, context, position),
    ...names(script, position),
    ...calls(script),
    { kind: 'value', label: 'pi', insert: 'pi' },
  ];
}

export function complete(script: Script, offset: number, files: readonly string[]): Completion {
  const context = contextAt(script.text, offset);
  // A name that is bound again, or a user's function that hides a built-in one, is offered once.
  const alike = Map.groupBy(suggest(script, context, offset, files), ({ insert }) => insert);
  return { start: context.start, suggestions: [...alike.values()].flatMap((group) => group.slice(0, 1)) };
}
