import { topLevel } from '../../formats/parameters/facts.ts';
import type { KeyKind, Parameters } from '../../formats/parameters/model.ts';
import type { Node, Routine, Stage } from '../plan/model.ts';
import { readersOf } from '../plan/stages.ts';
import { allocate, type Variables } from '../plan/variables.ts';
import type { Dialect, KeyType, PrintedFunction, Variable } from '../target.ts';
import { describeCall, type Scope } from './calls.ts';
import { type Code, layOut, type Line, paragraphs } from './code.ts';
import type { Table } from './json.ts';
import { nameValues } from './names.ts';
import { type Bundle, fieldCode } from './records.ts';
import { commentLines } from './text.ts';
import { type Definition, namesIn, neededBy } from './usage.ts';

const HEADINGS: Record<Stage, [name: string, summary: string]> = {
  encrypt: ['encryptInputs', 'Turns the inputs into SEAL objects.'],
  compute: ['compute', 'The computation, on encrypted values.'],
  decrypt: ['decryptOutputs', 'Turns the results back into numbers.'],
};

export const KEY_TYPES: Record<KeyKind, KeyType> = {
  secret: 'SecretKey',
  public: 'PublicKey',
  relin: 'RelinKeys',
  galois: 'GaloisKeys',
};

export function keyVariable(kind: KeyKind, dialect: Dialect): Variable {
  const type = KEY_TYPES[kind];
  return { name: dialect.own(type.replace(/^./, (letter) => letter.toLowerCase())), type };
}

/** Statements as lines of a function's body. */
export function bodyLines(dialect: Dialect, ...statements: Code[]): string[] {
  return statements.flatMap((code) => layOut(code, dialect.style, dialect.style.indent));
}

export function bodyComment(dialect: Dialect, text: string): string[] {
  return commentLines(dialect.commentMarker, text, dialect.style.indent);
}

function namesOf({ namesakes }: Variables, dialect: Dialect): Map<Node, string> {
  const names = nameValues([...namesakes.values()], dialect.isReserved);
  return new Map([...namesakes].map(([owner, namesake]) => [owner, names.get(namesake) ?? '']));
}

/** The calls of a line stay together, and so do those of an output. */
function blocksOf(nodes: readonly Node[]): Node[][] {
  const blocks: Node[][] = [];
  for (const node of nodes) {
    const block = blocks.at(-1);
    const last = block?.at(-1);
    const together = last?.value === node.value && (node.value !== null || last.step === node.step);
    if (together) block?.push(node);
    else blocks.push([node]);
  }
  return blocks;
}

function printBlocks(routine: Routine, scope: Scope): Line[][] {
  const { dialect } = scope;
  const variables = allocate(routine);
  const names = namesOf(variables, dialect);
  const returned = routine.results.map((node) => variables.owners.get(node));
  const unscoped = new Set([...returned, ...[...variables.deaths.values()].flat()]);
  const pending = [...routine.comments];

  const commentsUpTo = (value: number): string[] => {
    const count = pending.findLastIndex(([index]) => index <= value) + 1;
    return pending
      .splice(0, count)
      .flatMap(([, texts]) => texts.flatMap((text) => bodyComment(dialect, text)));
  };
  const printNode = (node: Node, said: Set<string | null>): Line[] => {
    const owner = variables.owners.get(node) ?? node;
    const target = names.get(owner) ?? '';
    const scoped = !unscoped.has(owner);
    const call = describeCall(node, { target, inPlace: owner !== node, scoped }, scope);
    const explains = routine.showsReasons && !said.has(node.reason);
    said.add(node.reason);
    scope.variables.set(node, target);

    const reason = explains ? bodyComment(dialect, node.reason ?? '') : [];
    const text = [...reason, ...bodyLines(dialect, ...dialect.calls[node.op](call))].join('\n');
    const dead = (variables.deaths.get(node) ?? []).map((each) => names.get(each) ?? '');
    const frees = dead.length > 0 ? bodyLines(dialect, ...dialect.free(dead)) : [];
    return [node.step === null ? text : { text, step: node.step }, ...frees];
  };

  const blocks = blocksOf(routine.nodes).map((block) => {
    const said = new Set<string | null>([null]);
    return [...commentsUpTo(block[0]?.value ?? Infinity), ...block.flatMap((node) => printNode(node, said))];
  });
  return [...blocks, commentsUpTo(Infinity)];
}

function preamble({ dialect, parameters }: Scope): Definition[] {
  const tools = Object.entries(dialect.tools(parameters));
  for (let level = topLevel(parameters); level >= 0; level -= 1) {
    tools.push([`level${level}`, dialect.level(`level${level}`, level)]);
  }
  return tools.map(([name, code]) => ({ name, lines: bodyLines(dialect, code) }));
}

function scaleNote({ nodes }: Routine, { dialect }: Scope): string[] {
  const isOdd = (scale: number | null): boolean =>
    scale !== null && 2 ** Math.round(Math.log2(scale)) !== scale;
  const note =
    'Rescaling divides by a prime, not by a power of two. The uneven scales below make up for that, so that ' +
    'terms meet at exactly the same scale. They hold only for these primes.';
  const hasOddScales = nodes.some(
    ({ op, reason, result }) => op === 'encode' && reason !== null && isOdd(result.scale),
  );
  return hasOddScales ? bodyComment(dialect, note) : [];
}

export interface Surroundings {
  dialect: Dialect;
  parameters: Parameters;
  tables: Table[];
  takes: Bundle | null;
  gives: Bundle;
}

/** One of the three functions. It takes as parameters just what its calls turn out to name. */
export function printRoutine(routine: Routine, surroundings: Surroundings): PrintedFunction {
  const { dialect, takes, gives } = surroundings;
  const variables = new Map(routine.given.map((node) => [node, takes ? fieldCode(takes, node) : '']));
  const scope = { ...surroundings, variables, readers: readersOf(routine.nodes) };
  const blocks = printBlocks(routine, scope);

  const given = new Set(routine.given);
  const members = [...gives.fields].map(([node, field]) => {
    return { ...field, value: variables.get(node) ?? '', borrowed: given.has(node) };
  });
  const returns = members.length > 0 ? gives.type.name : null;
  const ending = returns ? bodyLines(dialect, dialect.giveBack(dialect.record(returns, members))) : [];
  const tools = neededBy(blocks.flat(), preamble(scope)).flatMap(({ lines }) => lines);
  const body = paragraphs([tools, scaleNote(routine, scope), ...blocks, ending]);

  const used = namesIn(body);
  const candidates: Variable[] = [
    { name: 'context', type: 'Context' },
    ...(['public', 'secret', 'relin', 'galois'] as const).map((kind) => keyVariable(kind, dialect)),
    { name: 'constants', type: 'Tables' },
    takes ? { name: takes.variable, type: takes.type.name } : { name: 'values', type: 'Tables' },
  ];
  const [name, summary] = HEADINGS[routine.stage];
  return {
    name: dialect.own(name),
    summary,
    parameters: candidates.filter((candidate) => used.has(candidate.name)),
    returns,
    readsFiles: routine.nodes.some(({ op }) => op === 'load'),
    body,
  };
}
