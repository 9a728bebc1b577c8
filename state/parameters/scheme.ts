import { parse } from '../../compiler/syntax/parser.ts';
import { setSettings, type SettingChanges } from '../../compiler/syntax/setting-edits.ts';
import { type CallExpression, type Script, walk } from '../../compiler/syntax/tree.ts';
import { applyEdits, type DiagnosticCode, isError, type TextEdit } from '../../formats/common/diagnostic.ts';
import type { Scheme } from '../../formats/parameters/model.ts';
import type { Analysis } from '../../workers/analysis.ts';

type Compiled = Pick<Analysis, 'diagnostics' | 'program'>;
export type Analyse = (text: string) => Promise<Compiled>;

const TO_CKKS = new Map([['rotate_rows', 'rotate_vector']]);
const FROM_CKKS = new Map([
  ['rotate_vector', 'rotate_rows'],
  ['rescale_to_next', 'mod_switch_to_next'],
  ['rescale_to', 'mod_switch_to'],
]);

/** Errors whose fixes only keep SEAL's books, and change no value. */
const BOOKKEEPING: readonly DiagnosticCode[] = ['scale-mismatch', 'level-mismatch', 'scale-out-of-bounds'];
const MOST_FIXES = 8;

function cut(start: number, end: number): TextEdit {
  return { start, end, text: '' };
}

function withoutScales({ name, args, options, span }: CallExpression): TextEdit[] {
  const [operand] = args;
  if (name === 'set_scale' && operand)
    return [cut(span.start, operand.span.start), cut(operand.span.end, span.end)];
  const at = options.findIndex((option) => option.name === 'scale');
  const option = options[at];
  if (!option) return [];
  const before = options[at - 1] ?? args.at(-1);
  if (before) return [cut(before.span.end, option.span.end)];
  return [cut(option.span.start, options[1]?.span.start ?? option.span.end)];
}

function callEdits(script: Script, scheme: Scheme): TextEdit[] {
  const calls = script.statements
    .flatMap((statement) => (statement.kind === 'binding' ? [...walk(statement.value)] : []))
    .filter((part) => part.kind === 'call');
  return calls.flatMap((call) => {
    const text = (scheme === 'ckks' ? TO_CKKS : FROM_CKKS).get(call.name);
    if (text) return [{ start: call.nameSpan.start, end: call.nameSpan.end, text }];
    return scheme === 'ckks' ? [] : withoutScales(call);
  });
}

/** The script under another scheme, keeping less and less of its parameters. */
function candidates(script: Script, from: Scheme, to: Scheme, restored: SettingChanges): string[] {
  const foreign: SettingChanges =
    to === 'ckks'
      ? { plain_modulus: null, integers: null }
      : { scale: null, precision: null, resolution: null };
  // A chain that is cut to a scale has no meaning for integers, nor the other way round.
  const crosses = (from === 'ckks') !== (to === 'ckks');
  const given: SettingChanges[] = [{}, { coeff_modulus: null }, { coeff_modulus: null, degree: null }];
  const renamed = parse(applyEdits(script.text, callEdits(script, to))).script;
  const tried = given.slice(crosses ? 1 : 0);
  const texts = [{ ...tried[0], ...restored }, ...tried.map((dropped) => ({ ...restored, ...dropped }))]
    .map((changes) => setSettings(renamed, { scheme: to, parameters: null, ...foreign, ...changes }))
    .map((edits) => applyEdits(renamed.text, edits));
  return [...new Set(texts)];
}

function works({ program, diagnostics }: Compiled): boolean {
  if (!program || diagnostics.some(isError)) return false;
  return program.steps.every(({ forecast }) => forecast.budget === null || forecast.budget > 0);
}

async function mended(start: string, analyse: Analyse): Promise<string | null> {
  let text = start;
  for (let round = 0; round <= MOST_FIXES; round += 1) {
    const outcome = await analyse(text);
    if (works(outcome)) return text;
    const error = outcome.diagnostics.find(isError);
    const fix = error && BOOKKEEPING.includes(error.code) && error.fixes.find((offer) => !offer.weakens);
    if (!fix) return null;
    text = applyEdits(text, fix.edits);
  }
  return null;
}

/** The least changed script that works under the new scheme; where none does, the least changed of all. */
export async function scriptForScheme(
  script: Script,
  from: Scheme,
  to: Scheme,
  analyse: Analyse,
  restored: SettingChanges,
): Promise<string> {
  const texts = candidates(script, from, to, restored);
  for (const text of texts) {
    const working = await mended(text, analyse);
    if (working !== null) return working;
  }
  return texts[0] ?? script.text;
}
