/** The offer to leave a closing division, root or maximum to the client. It reveals more, so it is never a first fix. */
import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import { elementCount } from '../../compiler/graph/model.ts';
import type { Program, Revealed } from '../../compiler/program.ts';
import type { Expression } from '../../compiler/syntax/tree.ts';
import { applyEdits, type Fix, isError, type TextEdit } from '../../formats/common/diagnostic.ts';
import { counted, formatCount, listed } from '../../formats/common/words.ts';
import { topLevel } from '../../formats/parameters/facts.ts';
import { clientPartOf, isDeviation } from './client-part.ts';

/** Fewer are not worth what the client then learns. */
const LEAST_LEVELS_SAVED = 3;
const LONGEST_SHOWN = 40;

interface Move {
  fix: Fix;
  what: string;
  program: Program;
}

function revealing(text: string, operand: Expression): TextEdit {
  const { start, end } = operand.span;
  if (isDeviation(operand)) {
    const variance = `${text.slice(start, operand.nameSpan.start)}variance${text.slice(operand.nameSpan.end, end)}`;
    return { start, end, text: `sqrt(reveal(${variance}))` };
  }
  const source = text.slice(start, end);
  const isBracketed = /^\([^()]*(?:\([^()]*\)[^()]*)*\)$/.test(source) && !source.includes(',');
  return { start, end, text: isBracketed ? `reveal${source}` : `reveal(${source})` };
}

function sightOf(text: string, { span, shape }: Revealed): string {
  const source = text
    .slice(span.start, span.end)
    .replace(/^\(?reveal\((.*?)\)$/s, '$1')
    .replace(/\s+/g, ' ');
  const name = source.length > LONGEST_SHOWN ? `${source.slice(0, LONGEST_SHOWN)}…` : source;
  const count = elementCount(shape);
  return count > 1 ? `${name} (all ${formatCount(count)} values)` : name;
}

function moveOf({ script, files }: Compilation): Move | null {
  const part = clientPartOf(script);
  if (!part) return null;
  const edits = part.operands.map((operand) => revealing(script.text, operand));
  const text = applyEdits(script.text, edits);
  const { program, diagnostics } = compile(text, files);
  if (!program || program.revealed.length === 0 || diagnostics.some(isError)) return null;
  const what = `the ${listed(part.operations)}`;
  const seen = listed([...new Set(program.revealed.map((revealed) => sightOf(text, revealed)))], 'and', 6);
  return {
    what,
    program,
    fix: { title: `Leave ${what} to the client, which then sees ${seen}`, edits, weakens: true },
  };
}

export function clientFixes(compilation: Compilation): Fix[] {
  const move = moveOf(compilation);
  return move ? [move.fix] : [];
}

export function levelsUsed({ steps, parameters }: Program): number {
  const top = topLevel(parameters);
  return top - steps.reduce((lowest, { result }) => Math.min(lowest, result.level ?? top), top);
}

/** For a script that runs as it is. */
export function clientAdvice(compilation: Compilation): { message: string; fix: Fix } | null {
  const { program, diagnostics } = compilation;
  if (!program || program.approximations.length === 0 || diagnostics.some(isError)) return null;
  const move = moveOf(compilation);
  const [before, after] = [levelsUsed(program), levelsUsed(move?.program ?? program)];
  if (!move || before - after < LEAST_LEVELS_SAVED) return null;
  const message = `With ${move.what} done in the clear, after reveal(), the script would take ${counted(after, 'level')} in place of ${before}.`;
  return { message, fix: move.fix };
}
