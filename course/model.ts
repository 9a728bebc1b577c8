import type { Report } from '../engine/report.ts';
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
export interface LessonLine {
  line: number;
  text: string;
}

export interface FigureBound {
  kind: 'bound';
  measure: MeasureName;
  /** The value that it is about, for the measures that have one. */
  of: string | null;
  low: number;
  high: number;
}

/** What a script is said to show. */
export type Claim = LessonLine &
  (
    | FigureBound
    | { kind: 'values'; name: string; values: Scalar[]; within: number }
    | { kind: 'layout'; name: string; slots: number[] }
    | { kind: 'status'; name: string; status: string }
    | { kind: 'diagnostic'; severity: string; code: string; at: string | null }
    | { kind: 'fix' }
  );

/** What an answer must do, besides giving the solution's results. */
export type AnswerRule = LessonLine &
  (
    | FigureBound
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
  rules: AnswerRule[];
}

export type LessonScript = Demonstration | Exercise;
export type PagePart = LessonScript | { kind: 'prose'; line: number; markdown: string };

export interface Page {
  title: string;
  parts: PagePart[];
}

export interface Lesson {
  title: string;
  summary: string;
  minutes: number | null;
  pages: Page[];
  /** Text files that the lesson carries for its scripts. */
  files: Map<string, string>;
}

/** The part of the engine's report that lessons read. */
export type LessonReport = Pick<Report, 'program' | 'steps' | 'outputs' | 'diagnostics'>;

/** The product, as a lesson sees it: workers in the page, the engine itself elsewhere. */
export interface LessonRunner {
  compile(text: string): Promise<Pick<LessonReport, 'program' | 'diagnostics'>>;
  run(text: string): Promise<LessonReport>;
}

export function scriptsOf(pages: readonly Page[]): LessonScript[] {
  return pages.flatMap((page) => page.parts).filter((part) => part.kind !== 'prose');
}
