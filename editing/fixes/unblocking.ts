import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { prepare } from '../../compiler/plan.ts';
import { applyEdits, type Fix } from '../../formats/common/diagnostic.ts';
import { difference } from '../assist/difference.ts';
import { harmfulCallFixes } from './harmful.ts';
import { parameterFixes } from './parameters.ts';

const MOST_CALLS = 3;

function joined(titles: readonly string[]): string {
  return titles
    .map((title, index) => (index === 0 ? title : title.charAt(0).toLowerCase() + title.slice(1)))
    .join('; then ');
}

/** Where no parameters serve, a harmful call on any line may stand in their way. One fix mends it and sets them. */
export function unblockingFixes(original: Compilation): Fix[] {
  const { script, files } = original;
  const titles: string[] = [];
  for (let current = original; titles.length < MOST_CALLS;) {
    const [call] = current.program ? harmfulCallFixes(current.script, current.program, null) : [];
    if (!call) break;
    titles.push(call.title);
    current = compile(applyEdits(current.script.text, call.edits), files);
    const [sizes] = parameterFixes(prepare(current.script, files).plan, current, false);
    if (!sizes) continue;
    const text = applyEdits(current.script.text, sizes.edits);
    return [{ ...sizes, title: joined([...titles, sizes.title]), edits: difference(script.text, text) }];
  }
  return [];
}
