import { applyEdits, isError, Problem, type TextEdit } from '../formats/common/diagnostic.ts';
import { LIMITS } from '../formats/common/limits.ts';
import { formatCount } from '../formats/common/words.ts';
import type { Compilation } from './compilation.ts';
import { compile } from './compile.ts';
import { Expander } from './expansion/expander.ts';
import { unrolled } from './expansion/unroller.ts';
import type { NamedValue, Program } from './program.ts';
import { printList } from './syntax/print.ts';
import { lineBreakOf, setSettings, type SettingChanges } from './syntax/setting-edits.ts';
import { isBlock, readsSlots, type Statement } from './syntax/tree.ts';

/** Calls lose the range that a formula was known to have, and the formulas that follow need it. */
function rangeLine({ name, range }: NamedValue, { parameters }: Program): string[] {
  if (!range || parameters.integers === 'modular') return [];
  return [`${name} = assume(${name}, range: ${printList(range)})`];
}

function lineEdits(
  { script }: Compilation,
  program: Program,
  wanted: ReadonlySet<number>,
  residues: boolean,
): TextEdit[] {
  const expander = new Expander(script.text, program, residues);
  const readByFormulas = new Set(
    program.values.flatMap((value, index) =>
      value.kind === 'formula' && !wanted.has(index) ? value.uses : [],
    ),
  );
  return program.values.flatMap((value, index) => {
    const last = wanted.has(index) && value.kind === 'formula' ? program.steps[value.step ?? -1] : undefined;
    const lines = last
      ? [...expander.expand(index, last), ...(readByFormulas.has(index) ? rangeLine(value, program) : [])]
      : [];
    expander.bind(value);
    return last
      ? [{ start: value.span.start, end: value.span.end, text: lines.join(lineBreakOf(script.text)) }]
      : [];
  });
}

/** Calls give a list of one where a formula gave one number, so such an output names its slot. */
function scalarEdits(
  { script }: Compilation,
  { values, outputs }: Program,
  wanted: ReadonlySet<number>,
): TextEdit[] {
  const changed = new Set<number | null>();
  for (const [index, { kind, uses }] of values.entries())
    if ((kind === 'formula' && wanted.has(index)) || uses.some((used) => changed.has(used)))
      changed.add(index);
  return outputs
    .filter(
      ({ value, shape, span }) =>
        shape.length === 0 && changed.has(value) && script.text[span.end - 1] !== ']',
    )
    .map(({ span: { end } }) => ({ start: end, end, text: '[0]' }));
}

function hasFormula(statement: Statement): boolean {
  return statement.kind === 'output' ? !statement.items.every(readsSlots) : isBlock(statement);
}

/** True where each line is one list in one ciphertext, so that a line's calls can take its place. */
function expandsInPlace({ script }: Compilation, { values, outputs, inputs }: Program): boolean {
  const isPlain = ({ shape, placement }: Pick<NamedValue, 'shape' | 'placement'>): boolean =>
    !placement && shape.length < 2;
  return (
    !script.statements.some(hasFormula) &&
    values.every(
      (value) =>
        value.kind === 'data' || (value.kind !== 'client' && value.within.length === 0 && isPlain(value)),
    ) &&
    outputs.every((output) => isPlain(output) && output.revealed.length === 0) &&
    inputs.every(({ tiles }) => tiles.length === 1 && !tiles[0]?.elements)
  );
}

/** One edit for all that follows the settings. */
function unrollingEdits({ script }: Compilation, program: Program, residues: boolean): TextEdit[] {
  const lines = unrolled(script, program, residues);
  const start = script.statements.find(({ kind }) => kind !== 'setting')?.span.start ?? script.text.length;
  const isApart = /(\n\r?\n|#.*\r?\n)$/.test(script.text.slice(0, start));
  const text = [...lines.slice(Number(isApart)), ''].join(lineBreakOf(script.text));
  const statements = lines.filter((line) => /^[^#]/.test(line)).length + script.statements.length;
  if (text.length > LIMITS.scriptCharacters - 1000 || statements > LIMITS.statements)
    throw new Problem(
      'limit',
      `As calls, this script takes ${formatCount(text.length)} characters in ${formatCount(statements)} lines, and a script may have ` +
        `${formatCount(LIMITS.scriptCharacters)} in ${formatCount(LIMITS.statements)}. Export it as code, or expand it with smaller arrays.`,
    );
  return [{ start, end: script.text.length, text }];
}

function expectations(program: Program | null): string | undefined {
  return program?.outputs.map((output) => output.expected?.join()).join(';');
}

function shapes(program: Program | null): string | undefined {
  return program?.outputs.map((output) => output.shape.join()).join(';');
}

/** The calls hold scales and levels, so the settings that they were made for are written out with them. */
function editsFor(compilation: Compilation, wanted: ReadonlySet<number>, more: SettingChanges): TextEdit[] {
  const { script, program, choices, files } = compilation;
  if (!program) return [];
  const settings = setSettings(script, {
    ...more,
    ...Object.fromEntries(choices.map(({ setting, text }) => [setting, text])),
  });
  const edits = (residues: boolean): TextEdit[] =>
    expandsInPlace(compilation, program)
      ? [...lineEdits(compilation, program, wanted, residues), ...scalarEdits(compilation, program, wanted)]
      : unrollingEdits(compilation, program, residues);
  const plain = [...settings, ...edits(false)];
  if (program.parameters.scheme === 'ckks') return plain;
  // == and its like work modulo the plain modulus. Written as plain integers, their constants would seem to overflow.
  const meansTheSame =
    expectations(compile(applyEdits(script.text, plain), files).program) === expectations(program);
  return meansTheSame ? plain : [...settings, ...edits(true)];
}

/**
 * Replaces a formula by its calls, and likewise the formulas that it reads, whose levels and scales the calls rely on.
 * Layouts are chosen for a script as a whole, so one with arrays or blocks is expanded whole.
 */
export function expandLine(compilation: Compilation, valueIndex: number): TextEdit[] {
  const wanted = new Set([valueIndex]);
  for (const index of wanted)
    for (const used of compilation.program?.values[index]?.uses ?? []) wanted.add(used);
  const { script, files, program, diagnostics } = compilation;
  const edits = editsFor(compilation, wanted, {});
  const after = compile(applyEdits(script.text, edits), files);
  // Calls tell later formulas less about unused slots, which can cost those a level that the pinned parameters lack.
  return after.diagnostics.filter(isError).length > diagnostics.filter(isError).length ||
    shapes(after.program) !== shapes(program)
    ? editsFor(compilation, new Set(program?.values.keys()), {})
    : edits;
}

/** The same computation with every setting written out, and calls only. It throws `limit` where that is too long for a script. */
export function expand(compilation: Compilation): string {
  const { script, program } = compilation;
  if (!program) return script.text;
  const { scheme, security, integers } = program.parameters;
  const written = new Set(
    script.statements.flatMap((statement) => (statement.kind === 'setting' ? [statement.name] : [])),
  );
  const defaults = Object.entries({
    security: String(security),
    ...(scheme !== 'ckks' && { integers }),
  }).filter(([name]) => !written.has(name));
  return applyEdits(
    script.text,
    editsFor(compilation, new Set(program.values.keys()), Object.fromEntries(defaults)),
  );
}
