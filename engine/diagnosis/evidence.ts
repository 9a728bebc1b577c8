import type { Slots } from '../../compiler/clear/slots.ts';
import type { Compilation } from '../../compiler/compilation.ts';
import type { Output, Program, Step } from '../../compiler/program.ts';
import type { Diagnostic, DiagnosticCode, Problem } from '../../formats/common/diagnostic.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { Reading } from '../checks/reading.ts';
import type { KeyState, OutputReport } from '../report.ts';
import type { Decoded } from '../seal/encoding.ts';

/** What a run has shown, and can show when asked. The diagnosis knows nothing else of SEAL. */
export interface Evidence {
  compilation: Compilation;
  program: Program;
  /** The steps that have a result. */
  steps: Step[];
  /** False where the run left out the twin and its decryptions. */
  checked: boolean;
  failures: ReadonlyMap<number, Problem>;
  unreadable: ReadonlyMap<KeyKind, Problem>;
  foreign: readonly KeyKind[];
  secret: KeyState['origin'];
  /** Measures the step if need be. */
  budget: (step: Step) => number | null;
  knownBudget: (step: Step) => number | null;
  twin: (step: Step) => Slots | null;
  /** The reading, if the step has been decrypted already. */
  known: (step: Step) => Reading | null;
  /** Decrypts the step if need be. */
  read: (step: Step) => Reading | null;
  /** Every slot, decrypted. */
  slots: (step: Step) => Decoded | null;
}

export interface Judged {
  output: Output;
  report: OutputReport;
}

/** A step that is the first to hold a wrong value. */
export interface Finding {
  step: Step;
  diagnostics: Diagnostic[];
}

export function at(step: Step, code: DiagnosticCode, message: string): Diagnostic {
  return { code, severity: 'error', span: step.span, message, step: step.id, fixes: [] };
}

export function finding(step: Step, code: DiagnosticCode, message: string): Finding {
  return { step, diagnostics: [at(step, code, message)] };
}

export function operandsOf({ steps }: Program, step: Step): Step[] {
  return step.operands.flatMap((id) => steps[id] ?? []);
}

/** The name that the step's line binds, unless the line fails further on. */
export function nameOf({ values, steps }: Program, step: Step): string {
  const value = values[step.value];
  return value && steps[value.step ?? -1]?.status === 'ready' ? value.name : step.label;
}

/** The steps and all that they are computed from, in the program's order. */
export function ancestry(program: Program, steps: readonly Step[]): Step[] {
  const found = new Set(steps);
  for (const step of found) for (const operand of operandsOf(program, step)) found.add(operand);
  return [...found].toSorted((a, b) => a.id - b.id);
}

/** A line and all that it reads, as indices in `values`. */
export function linesBefore({ values }: Program, last: number): Set<number> {
  const lines = new Set([last]);
  for (const line of lines) for (const used of values[line]?.uses ?? []) lines.add(used);
  return lines;
}

/** How a message calls what a step does. */
export function actionOf({ op }: Step): string {
  if (op.startsWith('rotate') || op === 'apply_galois') return 'rotation';
  if (op.startsWith('mod_switch')) return 'modulus switch';
  if (op.startsWith('rescale')) return 'rescale';
  const nouns: Partial<Record<Step['op'], string>> = {
    add: 'sum',
    add_many: 'sum',
    add_plain: 'sum',
    sub: 'difference',
    sub_plain: 'difference',
    multiply: 'product',
    multiply_many: 'product',
    multiply_plain: 'product',
    exponentiate: 'power',
    relinearize: 'relinearization',
    encode: 'encoding',
    encrypt: 'encryption',
    encrypt_symmetric: 'encryption',
    encrypt_zero: 'encryption',
  };
  return nouns[op] ?? op;
}
