import type { Span } from '../../formats/common/diagnostic.ts';
import { isName, type Token, tokenize } from './lexer.ts';

const OPERATOR_WORDS: ReadonlyMap<string, string> = new Map([
  ['+', 'plus'],
  ['-', 'minus'],
  ['*', 'times'],
  ['@', 'times'],
  ['/', 'over'],
  ['^', 'to'],
  ['<', 'below'],
  ['>', 'above'],
  ['<=', 'at_most'],
  ['>=', 'at_least'],
  ['==', 'is'],
  ['!=', 'is_not'],
]);

const MOST_WORDS = 6;
const MOST_CHARACTERS = 100;

function wordOf({ kind, text }: Token): string[] {
  if (kind === 'name') return /^(np|numpy|math)$/.test(text) ? [] : [text];
  if (kind === 'number' || kind === 'power') return [text.replace(/\W/g, '_')];
  const word = kind === 'symbol' ? OPERATOR_WORDS.get(text) : undefined;
  return word === undefined ? [] : [word];
}

/** A name travels to the evaluator, so it leaves out the numbers from the first list or encryption on. */
function withoutData(tokens: readonly Token[]): Token[] {
  const first = tokens.findIndex(
    ({ text }, index) =>
      /^enc(rypt|ode)/i.test(text) ||
      (text === '[' && !/[\p{L}\d_)\]]$/u.test(tokens[index - 1]?.text ?? '')),
  );
  return tokens.filter(({ kind }, index) => first < 0 || index < first || kind === 'name');
}

/** Names the bare formulas of a script's output lines: `sum(x)` is reported as sum_x. */
export class OutputNames {
  private readonly text: string;
  private readonly taken: Set<string>;
  private readonly counts = new Map<string, number>();

  constructor(text: string, taken: Iterable<string>) {
    this.text = text;
    this.taken = new Set(taken);
  }

  make({ start, end }: Span): string {
    const words = withoutData(
      tokenize(this.text.slice(start, Math.min(end, start + MOST_CHARACTERS))),
    ).flatMap(wordOf);
    const kept = words.slice(0, MOST_WORDS);
    const stem = (isName(kept.join('_')) ? kept : ['value', ...kept]).join('_');
    let [name, count] = [stem, this.counts.get(stem) ?? 1];
    while (this.taken.has(name)) name = `${stem}_${++count}`;
    this.counts.set(stem, count);
    this.taken.add(name);
    return name;
  }
}
