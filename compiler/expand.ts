import { applyEdits, isError, type TextEdit } from '../formats/common/diagnostic.ts';
import type { Compilation } from './compilation.ts';
import { compile } from './compile.ts';
import { Expander } from './expansion/expander.ts';
import type { NamedValue, Program } from './program.ts';
import { printList } from './syntax/print.ts';
import { lineBreakOf, setSettings, type SettingChanges } from './syntax/setting-edits.ts';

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

function expectations(program: Program | null): string | undefined {
  return program?.outputs.map((output) => output.expected?.join()).join(';');
}

/** The calls hold scales and levels, so the settings that they were made for are written out with them. */
function editsFor(compilation: Compilation, wanted: ReadonlySet<number>, more: SettingChanges): TextEdit[] {
  const { script, program, choices, files } = compilation;
  if (!program) return [];
  const settings = setSettings(script, {
    ...more,
    ...Object.fromEntries(choices.map(({ setting, text }) => [setting, text])),
  });
  const plain = [...settings, ...lineEdits(compilation, program, wanted, false)];
  if (program.parameters.scheme === 'ckks') return plain;
  // == and its like work modulo the plain modulus. Written as plain integers, their constants would seem to overflow.
  const meansTheSame =
    expectations(compile(applyEdits(script.text, plain), files).program) === expectations(program);
  return meansTheSame ? plain : [...settings, ...lineEdits(compilation, program, wanted, true)];
}

/** Replaces a formula by its calls, and likewise the formulas that it reads, whose levels and scales the calls rely on. */
export function expandLine(compilation: Compilation, valueIndex: number): TextEdit[] {
  const wanted = new Set([valueIndex]);
  for (const index of wanted)
    for (const used of compilation.program?.values[index]?.uses ?? []) wanted.add(used);
  const { script, files, program, diagnostics } = compilation;
  const edits = editsFor(compilation, wanted, {});
  const after = compile(applyEdits(script.text, edits), files).diagnostics;
  // Calls tell later formulas less about unused slots, which can cost those a level that the pinned parameters lack.
  return after.filter(isError).length > diagnostics.filter(isError).length
    ? editsFor(compilation, new Set(program?.values.keys()), {})
    : edits;
}

/** The same computation with every setting written out, and calls only. */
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
