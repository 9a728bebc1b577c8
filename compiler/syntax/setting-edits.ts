import type { TextEdit } from '../../formats/common/diagnostic.ts';
import type { SettingName } from '../compilation.ts';
import type { Script, Setting } from './tree.ts';

/** In the order that they are written in. */
export const SETTING_NAMES: readonly SettingName[] = [
  'scheme',
  'degree',
  'coeff_modulus',
  'plain_modulus',
  'integers',
  'scale',
  'precision',
  'resolution',
  'security',
  'parameters',
  'secret_key',
  'public_key',
  'relin_keys',
  'galois_keys',
];

export type SettingChanges = Partial<Record<SettingName, string | null>>;

export function lineBreakOf(text: string): string {
  return /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !'\n\r\uFEFF'.includes(text.charAt(start - 1))) start -= 1;
  return start;
}

/** Just after the line break, or the end of the text. */
function nextLineStart(text: string, offset: number): number {
  const pattern = /\r\n|\r|\n|$/g;
  pattern.lastIndex = offset;
  pattern.test(text);
  return pattern.lastIndex;
}

function removal(text: string, setting: Setting): TextEdit {
  const { start, end } = setting.span;
  if (setting.comment !== null)
    return { start, end: end + (/^[ \t]*/.exec(text.slice(end))?.[0].length ?? 0), text: '' };
  return { start: lineStart(text, start), end: nextLineStart(text, end), text: '' };
}

/** Below the script's description, and above the first line's own comment. */
function firstSettingPlace({ text, statements, comments }: Script): number {
  const [first] = statements;
  if (!first) return text.length;
  const above = comments.filter((comment) => comment.span.start < first.span.start);
  return lineStart(text, (above[above.length - first.commentsAbove.length] ?? first).span.start);
}

function insertionPlace(script: Script, settings: Setting[], name: SettingName): number {
  const earlier = new Set<string>(SETTING_NAMES.slice(0, SETTING_NAMES.indexOf(name)));
  const before = settings.findLast((setting) => earlier.has(setting.name));
  if (before) return nextLineStart(script.text, before.span.end);
  return settings[0] ? lineStart(script.text, settings[0].span.start) : firstSettingPlace(script);
}

/** The smallest edits that give the settings these values. Null leaves a setting out. */
export function setSettings(script: Script, changes: SettingChanges): TextEdit[] {
  const { text } = script;
  const lineBreak = lineBreakOf(text);
  const settings = script.statements.filter((statement) => statement.kind === 'setting');
  const edits: TextEdit[] = [];
  const added = new Map<number, string>();
  for (const name of SETTING_NAMES) {
    const value = changes[name];
    const written = settings.filter((setting) => setting.name === name);
    const [span] = written.map((setting) => setting.valueSpan);
    if (value === undefined) continue;
    if (value === null) edits.push(...written.map((setting) => removal(text, setting)));
    else if (!span) {
      const place = insertionPlace(script, settings, name);
      added.set(place, `${added.get(place) ?? ''}${name}: ${value}${lineBreak}`);
    } else if (text.slice(span.start, span.end) !== value)
      edits.push({ start: span.start, end: span.end, text: value });
  }
  for (const [place, lines] of added) {
    const before = lineStart(text, place) < place ? lineBreak : '';
    edits.push({ start: place, end: place, text: before + lines + (settings.length === 0 ? lineBreak : '') });
  }
  return edits;
}
