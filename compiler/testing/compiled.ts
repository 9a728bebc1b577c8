import { readOutput } from '../outputs.ts';
import { slotCount } from '../../formats/parameters/facts.ts';

import { sliceSlots, type Slots } from '../clear/slots.ts';
import { clearStep } from '../clear/step.ts';
import type { Compilation } from '../compilation.ts';
import { compile } from '../compile.ts';
import type { Program } from '../program.ts';

export const BFV = 'scheme: bfv\ndegree: 4096\ncoeff_modulus: [36, 36, 37]\nplain_modulus: 20 bits\n';
export const BGV = 'scheme: bgv\ndegree: 8192\ncoeff_modulus: default\nplain_modulus: 20 bits\n';
export const CKKS = 'scheme: ckks\ndegree: 8192\ncoeff_modulus: [60, 40, 40, 60]\nscale: 2^40\n';

/** In a table of cases, ` | ` stands for a line break. */
export function compiled(text: string): Compilation {
  return compile(text.replaceAll(' | ', '\n'), new Map());
}

export function errorsOf({ diagnostics }: Pick<Compilation, 'diagnostics'>): string[] {
  return diagnostics
    .filter(({ severity }) => severity === 'error')
    .map(({ code, span }) => `${code}@${span.line}`);
}

export function programOf(text: string): Program {
  const { program, diagnostics } = compiled(text);
  const error = diagnostics.find(({ severity }) => severity === 'error');
  if (!program || error) throw new Error(error?.message);
  return program;
}

export function count(program: Program, ops: RegExp): number {
  return program.steps.filter((step) => ops.test(step.op)).length;
}

/** The outputs of the program's calls, run on plain slots. */
export function onCleartext(program: Program): Record<string, number[]> {
  const { steps, outputs, parameters } = program;
  const slots: (Slots | null)[] = [];
  for (const step of steps)
    slots.push(
      clearStep(
        step,
        step.operands.map((id) => slots[id]),
        parameters,
      ),
    );
  const slotsOf = (step: number) => sliceSlots(slots[step]!, 0, slotCount(parameters));
  return Object.fromEntries(
    outputs.map((output) => [
      output.name,
      readOutput(program, output, slotsOf).map((value) => Number(value) + 0),
    ]),
  );
}

export function largestGap(values: readonly (number | bigint)[], wanted: readonly number[]): number {
  return values.length === wanted.length
    ? Math.max(...values.map((value, index) => Math.abs(Number(value) - wanted[index])))
    : Infinity;
}
