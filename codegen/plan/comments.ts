import type { NamedValue, Program } from '../../compiler/program.ts';
import type { ExportCall, ExportStage } from './model.ts';

const LONGEST_SOURCE = 240;
const STAGES: readonly ExportStage[] = ['encrypt', 'compute', 'decrypt'];

type Comments = Record<ExportStage, Map<number, string[]>>;

/** Samples may be written out in a line that encrypts, or be handed to a function as a list. */
function withoutData(text: string): string {
  return text
    .replace(/(?<![\w)\]])\[[-+\d\s.,e[\]]*\]/g, '[...]')
    .replace(/(?<=\bsamples\s*[:=]).*/is, ' ...');
}

/** `count` is the number of rounds that it stands for. */
function sourceLine({ name, source, within }: NamedValue, hasInputs: boolean, count = 1): string {
  const text = source.replace(/"(?:[^"\\]|\\.)*"|#.*/g, (part) => (part.startsWith('#') ? '' : part));
  const rounds = within.flatMap((frame) =>
    frame.kind === 'round' ? `, in round ${frame.round} of ${frame.rounds}` : [],
  );
  const flat = (hasInputs ? withoutData(text) : text).replace(/\s+/g, ' ').trim();
  return `${name} = ${flat.length > LONGEST_SOURCE ? `${flat.slice(0, LONGEST_SOURCE).toWellFormed()} ...` : flat}${count > 1 ? `, in each of ${count} rounds` : rounds.join('')}`;
}

/** The lines that have the data of an input, or that feed it to one that does, also by calling a function. */
function linesWithInputs(program: Program): Set<number> {
  const steps = program.inputs.flatMap(({ tiles }) =>
    tiles.flatMap(({ encodeStep, encryptStep }) => [encodeStep, encryptStep]),
  );
  const own = steps.flatMap((step) => program.steps[step]?.value ?? []);
  const callers = new Set(
    own.flatMap((index) => program.values[index]?.within ?? []).map(({ line }) => line),
  );
  const lines = new Set([
    ...own,
    ...program.values.flatMap(({ line }, index) => (callers.has(line) ? index : [])),
  ]);
  for (const index of lines) {
    for (const used of program.values[index]?.uses ?? []) {
      if (program.values[used]?.kind === 'data') lines.add(used);
    }
  }
  return lines;
}

/** A comment that could quote an input: one with a digit, or with a text that is encrypted. */
function quotesInputs(program: Program): (comment: string) => boolean {
  const texts = program.inputs.flatMap(({ encodeStep }) => {
    const data = program.steps[encodeStep]?.data;
    return data?.kind === 'list' && data.origin?.kind === 'text' ? [data.origin.text.toLowerCase()] : [];
  });
  return (comment) =>
    /\p{Number}/u.test(comment) || texts.some((text) => comment.toLowerCase().includes(text));
}

/** A line that has no calls of its own lends its comments to the next that has, or else to the last. */
function homesOf(
  program: Program,
  nodes: Record<ExportStage, ExportCall[]>,
  withInputs: Set<number>,
): ExportStage[] {
  const homes = new Map<number | null, ExportStage>();
  for (const stage of ['decrypt', 'encrypt', 'compute'] as const) {
    for (const node of nodes[stage]) homes.set(node.value, stage);
  }
  const fallback = STAGES.find((stage) => stage !== 'encrypt' && nodes[stage].length > 0) ?? 'encrypt';
  return program.values.map(({ kind }, index) => {
    if (kind === 'client') return 'decrypt';
    return homes.get(index) ?? (withInputs.has(index) ? 'encrypt' : fallback);
  });
}

function remarksOf(value: NamedValue): string[] {
  return [...value.commentsAbove, ...(value.comment === null ? [] : [value.comment])];
}

/** A line of data has no code, so its comment names it. */
function titled({ kind, name }: NamedValue, remarks: string[]): string[] {
  return kind === 'data' && remarks.length > 0 ? remarks.with(0, `${name}: ${remarks[0]}`) : remarks;
}

function showsSource({ kind, step }: NamedValue, index: number, { steps }: Program): boolean {
  const isAlias = step !== null && steps[step]?.value !== index;
  return kind === 'formula' || kind === 'client' || isAlias;
}

/** Places the user's comments, and each formula's source, in the function that holds the line's calls. */
export function planComments(
  program: Program,
  nodes: Record<ExportStage, ExportCall[]>,
  split: boolean,
  rounds: ReadonlyMap<number, number[]>,
): Comments {
  const comments: Comments = { encrypt: new Map(), compute: new Map(), decrypt: new Map() };
  const withInputs = linesWithInputs(program);
  const homes = homesOf(program, nodes, withInputs);
  const risky = quotesInputs(program);

  for (const [index, value] of program.values.entries()) {
    const [first = index] = rounds.get(index) ?? [];
    if (first !== index) continue;
    const onServer = split && homes[index] === 'compute';
    const home = onServer && withInputs.has(index) ? 'encrypt' : (homes[index] ?? 'encrypt');
    const remarks = remarksOf(value).filter((remark) => !(split && home === 'compute' && risky(remark)));
    const lines = titled(value, remarks);
    if (showsSource(value, index, program))
      lines.push(sourceLine(value, withInputs.has(index), rounds.get(index)?.length));
    if (lines.length > 0) comments[home].set(index, lines);
  }
  return comments;
}
