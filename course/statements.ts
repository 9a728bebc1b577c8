/** The lines of `expect` and `check` blocks. */
import { SETTING_NAMES } from '../compiler/syntax/setting-edits.ts';
import { isFunctionName } from '../compiler/front/functions/index.ts';
import { isOperationName } from '../compiler/operations.ts';
import type { Scalar } from '../formats/common/values.ts';
import { isMeasureName, measures } from './measures.ts';
import { type FigureBound, type Claim, LessonError, type LessonLine, type AnswerRule } from './model.ts';

const LONGEST_LINE = 2000;

/** Without comments and blank lines, and with single spaces. */
export function tidy(lines: readonly LessonLine[]): LessonLine[] {
  const long = lines.find(({ text }) => text.length > LONGEST_LINE);
  if (long) throw new LessonError(long.line, `this line is longer than ${LONGEST_LINE} characters.`);
  return lines
    .map(({ line, text }) => ({ line, text: text.replace(/#.*/, '').replace(/\s+/g, ' ').trim() }))
    .filter(({ text }) => text !== '');
}

function readNumber(text: string, line: number): number {
  const value = Number(text.replace('\u2212', '-'));
  if (text.trim() === '' || !Number.isFinite(value))
    throw new LessonError(line, `"${text.trim()}" is not a number.`);
  return value;
}

function readScalar(text: string, line: number): Scalar {
  return /^ ?-?\d+ ?$/.test(text) ? BigInt(text) : readNumber(text, line);
}

function readLimits(text: string, line: number): Pick<FigureBound, 'low' | 'high'> {
  const [, side, limit = ''] = /^at (most|least) (.+)$/.exec(text) ?? [];
  if (side === 'most') return { low: -Infinity, high: readNumber(limit, line) };
  if (side === 'least') return { low: readNumber(limit, line), high: Infinity };
  const [low = '', high = low] = text.split(' to ');
  return { low: readNumber(low, line), high: readNumber(high, line) };
}

function readBound({ line, text }: LessonLine): FigureBound | null {
  const [, words, of = null, limits = ''] = /^(.+?)(?: of (\S+))? (?:is|are) (.+)$/.exec(text) ?? [];
  if (words === undefined) return null;
  const measure = words.toLowerCase();
  if (!isMeasureName(measure))
    throw new LessonError(line, `"${words}" is not one of: ${Object.keys(measures).join(', ')}.`);
  const needsValue = measures[measure].about === 'value';
  if (needsValue !== (of !== null))
    throw new LessonError(line, `write "${words}${needsValue ? ' of NAME' : ''} is ${limits}".`);
  return { kind: 'bound', measure, of, ...readLimits(limits, line) };
}

function readValues(source: LessonLine): Claim | null {
  const [, name, list = '', within = '0'] =
    /^([^ =]+) ?= ?\[(.*)\](?: within (.+))?$/.exec(source.text) ?? [];
  if (name === undefined) return null;
  const values = list.split(',').map((item) => readScalar(item, source.line));
  return { ...source, kind: 'values', name, values, within: readNumber(within, source.line) };
}

function readLayout(source: LessonLine): Claim | null {
  const [, name, list = ''] = /^(\S+) lies in \[(.*)\]$/.exec(source.text) ?? [];
  if (name === undefined) return null;
  return {
    ...source,
    kind: 'layout',
    name,
    slots: list.split(',').map((item) => readNumber(item, source.line)),
  };
}

export function readClaim(source: LessonLine): Claim {
  const { line, text } = source;
  if (text === 'fix works') return { ...source, kind: 'fix' };
  const [, name, status] = /^(\S+) is (correct|wrong|unchecked|encrypted|skipped)$/.exec(text) ?? [];
  if (name && status) return { ...source, kind: 'status', name, status };
  const [, severity, code, at = null] = /^(error|warning) ([a-z-]+)(?: at (\S+))?$/.exec(text) ?? [];
  if (severity && code) return { ...source, kind: 'diagnostic', severity, code, at };
  const claim = readValues(source) ?? readLayout(source) ?? readBound(source);
  if (claim) return { ...source, ...claim };
  throw new LessonError(
    line,
    `"${text}" is not a claim. Write one like "y = [1, 2]", "error noise-exhausted at y" or "budget of y is 10 to 15".`,
  );
}

const isSetting = (name: string): boolean => SETTING_NAMES.some((setting) => setting === name);
const isCallable = (name: string): boolean => isOperationName(name) || isFunctionName(name);

const LISTS = [
  { kind: 'keep', takes: 'a setting', knows: isSetting },
  { kind: 'write', takes: 'a setting', knows: isSetting },
  { kind: 'use', takes: 'a call', knows: isOperationName },
  { kind: 'avoid', takes: 'a call or function', knows: isCallable },
  { kind: 'fixed', takes: 'an input', knows: (): boolean => true },
] as const;

const SWITCHES = ['calls-only', 'no-warnings', 'allow-decrypt'] as const;

export function readRule(source: LessonLine): AnswerRule {
  const { line, text } = source;
  const kind = SWITCHES.find((name) => name === text.replace(' ', '-'));
  if (kind) return { ...source, kind };

  const [verb, ...names] = text.split(/[ ,:]+/).filter(Boolean);
  const list = LISTS.find((entry) => entry.kind === verb);
  if (list && names.length > 0) {
    const unknown = names.find((name) => !list.knows(name));
    if (unknown !== undefined) throw new LessonError(line, `"${unknown}" is not ${list.takes}.`);
    return { ...source, kind: list.kind, names };
  }

  const bound = readBound(source);
  if (bound) return { ...source, ...bound };
  throw new LessonError(
    line,
    `"${text}" is not a rule. Write one like "keep degree", "calls only" or "degree is at most 8192".`,
  );
}
