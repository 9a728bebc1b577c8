import type { Program } from '../compiler/program.ts';
import type { Diagnostic } from '../formats/common/diagnostic.ts';
import type { Scalar } from '../formats/common/values.ts';
import type { MeasureName } from './measures.ts';

export const LESSON_FORMAT = 1;

export const LESSON_LIMITS = {
  characters: 1_000_000,
  /** Markdown parsers slow down badly on long runs of brackets and stars. */
  proseCharacters: 20_000,
  pages: 200,
} as const;

/** A fault in a lesson's file. The message starts with the line. */
export class LessonError extends Error {
  readonly line: number;

  constructor(line: number, message: string) {
    super(`Line ${line}: ${message}`);
    this.name = 'LessonError';
    this.line = line;
  }
}

/** A line of the lesson's file. */
export interface Line {
  line: number;
  text: string;
}

export interface Bound {
  kind: 'bound';
  measure: MeasureName;
  /** The value that it is about, for the measures that have one. */
  of: string | null;
  low: number;
  high: number;
}

/** What a script is said to show. */
export type Claim = Line &
  (
    | Bound
    | { kind: 'values'; name: string; values: Scalar[]; within: number }
    | { kind: 'status'; name: string; status: string }
    | { kind: 'diagnostic'; severity: string; code: string; at: string | null }
    | { kind: 'fix' }
  );

/** What an answer must do, besides giving the solution's results. */
export type Rule = Line &
  (
    | Bound
    | { kind: 'keep' | 'write' | 'use' | 'avoid' | 'fixed'; names: string[] }
    | { kind: 'calls-only' | 'no-warnings' | 'allow-decrypt' }
  );

export const TABS = ['result', 'inspect', 'plots', 'code'] as const;

interface Runnable {
  /** The line of its opening fence. */
  line: number;
  text: string;
  /** The value and the tab for the sandbox to show. */
  select: string | null;
  tab: (typeof TABS)[number] | null;
}

export interface Demonstration extends Runnable {
  kind: 'script';
  claims: Claim[];
}

export interface Exercise extends Runnable {
  kind: 'exercise';
  hints: string[];
  solution: string;
  rules: Rule[];
}

export type LessonScript = Demonstration | Exercise;
export type Part = LessonScript | { kind: 'prose'; line: number; markdown: string };

export interface Page {
  title: string;
  parts: Part[];
}

export interface Lesson {
  title: string;
  summary: string;
  minutes: number | null;
  pages: Page[];
  /** Text files that the lesson carries for its scripts. */
  files: Map<string, string>;
}

export interface OutputOutcome {
  name: string;
  status: string;
  values: Scalar[] | null;
  maxError: number | null;
}

/** The part of the engine's report that lessons read. */
export interface Outcome {
  program: Program | null;
  steps: { noiseBudget: number | null; bytes: number; error: number | null }[];
  outputs: OutputOutcome[];
  diagnostics: Diagnostic[];
}

/** The product, as a lesson sees it: workers in the page, the engine itself elsewhere. */
export interface Runner {
  compile(text: string): Promise<Pick<Outcome, 'program' | 'diagnostics'>>;
  run(text: string): Promise<Outcome>;
}

export function scriptsOf(pages: readonly Page[]): LessonScript[] {
  return pages.flatMap((page) => page.parts).filter((part) => part.kind !== 'prose');
}
