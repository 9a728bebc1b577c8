import { quote } from '../../compiler/syntax/print.ts';
import { SETTING_NAMES } from '../../compiler/syntax/setting-edits.ts';
import type { Script } from '../../compiler/syntax/tree.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import { type Context, contextAt } from './context.ts';
import {
  callables,
  describeCallable,
  findCallable,
  findSetting,
  OPTION_HELP,
  OUTPUT_HELP,
  SETTING_HELP,
  signatureOf,
} from './help.ts';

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

/** The names bound above, the latest first. */
function names({ text, statements }: Script, { statementStart }: Context): Suggestion[] {
  const found = new Map<string, Suggestion>();
  for (const statement of statements.toReversed()) {
    if (statement.kind !== 'binding' || statement.span.end > statementStart || found.has(statement.name))
      continue;
    const { start, end } = statement.value.span;
    const source = text.slice(start, Math.min(end, start + DETAIL_LENGTH)).replace(/\s+/g, ' ');
    const detail = end - start > DETAIL_LENGTH ? `${source}…` : source;
    found.set(statement.name, { kind: 'name', label: statement.name, insert: statement.name, detail });
  }
  return [...found.values()];
}

function calls(script: Script): Suggestion[] {
  const scheme = writtenScheme(script);
  return callables
    .filter((callable) => suits(callable.schemes, scheme))
    .map((callable) => ({
      kind: callable.isCall ? 'call' : 'function',
      label: callable.name,
      insert: `${callable.name}(`,
      after: ')',
      detail: signatureOf(callable).label.slice(callable.name.length),
      help: describeCallable(callable),
    }));
}

function options({ call, atArgument }: Context): Suggestion[] {
  const callable = call && findCallable(call.name);
  if (!callable || !atArgument || call.argument < callable.operands.length) return [];
  return callable.options
    .filter((option) => !call.given.includes(option))
    .map((option) => ({ kind: 'option', label: option, insert: `${option}: `, help: OPTION_HELP[option] }));
}

function statementStarts(script: Script, { statementStart }: Context): Suggestion[] {
  const output: Suggestion = { kind: 'keyword', label: 'output', insert: 'output ', help: OUTPUT_HELP };
  // Settings come first; below them a line starts with a new name, which nothing should replace.
  if (script.statements.some(({ kind, span }) => kind === 'binding' && span.end <= statementStart))
    return [output];
  const scheme = writtenScheme(script);
  const written = new Set(script.statements.flatMap((line) => (line.kind === 'setting' ? [line.name] : [])));
  return SETTING_NAMES.filter((name) => !written.has(name) && suits(SETTING_HELP[name].schemes, scheme)).map(
    (name) => ({ kind: 'setting', label: name, insert: `${name}: `, help: SETTING_HELP[name].help }),
  );
}

function wantsFile({ setting, call }: Context): boolean {
  if (setting !== null) return findSetting(setting)?.values === 'file';
  return call !== null && findCallable(call.name)?.operands[call.argument]?.type === 'file';
}

function settingValues(setting: string): Suggestion[] {
  const values = findSetting(setting)?.values ?? [];
  return values === 'file' ? [] : values.map((value) => ({ kind: 'value', label: value, insert: value }));
}

function suggest(script: Script, context: Context, typed: string, files: readonly string[]): Suggestion[] {
  const { kind, setting } = context;
  if (kind === 'comment') return [];
  if (wantsFile(context)) {
    const written = (name: string): string => (kind === 'string' ? quote(name).slice(1, -1) : quote(name));
    return files.map((name) => ({ kind: 'file', label: name, insert: written(name) }));
  }
  if (kind === 'string') return [];
  if (kind === 'statement') return statementStarts(script, context);
  if (kind === 'output') return names(script, context);
  // Enter takes a suggestion, and must never finish a number or a list that the user has begun.
  if (/^[\d.[]/.test(typed) || /\d/.test(script.text.charAt(context.start - 1))) return [];
  if (setting !== null) return settingValues(setting);
  return [
    ...options(context),
    ...names(script, context),
    ...calls(script),
    { kind: 'value', label: 'pi', insert: 'pi' },
  ];
}

export function complete(script: Script, offset: number, files: readonly string[]): Completion {
  const context = contextAt(script.text, offset);
  const typed = script.text.slice(context.start, offset);
  return { start: context.start, suggestions: suggest(script, context, typed, files) };
}
