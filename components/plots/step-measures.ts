import type { Program, Step } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import { stepState } from '../../state/step-facts.ts';

export type MeasureName = 'budget' | 'precision' | 'scale' | 'level';

interface Measure {
  unit: string;
  /** Null where it was not measured. */
  read: (step: Step, report: StepReport | undefined) => number | null;
  /** What is drawn where nothing was measured. */
  forecast?: (step: Step) => number | null;
  ceiling?: (step: Step, program: Program) => number;
}

function precisionBits(error: number | null | undefined): number | null {
  // A double holds no more than 53 bits.
  return error === null || error === undefined ? null : Math.max(0, Math.min(53, -Math.log2(error) || 0));
}

const MEASURES: Readonly<Record<MeasureName, Measure>> = {
  budget: {
    unit: ' bits',
    read: (_, report) => report?.noiseBudget ?? null,
    forecast: ({ forecast }) => forecast.budget,
  },
  precision: {
    unit: ' bits',
    read: (_, report) => precisionBits(report?.error),
    forecast: ({ forecast }) => precisionBits(forecast.error),
  },
  scale: {
    unit: ' bits',
    read: ({ result }) => result.scale && Math.log2(result.scale),
    ceiling: ({ result }, program) => modulusBits(program.parameters, result.level ?? 0),
  },
  level: { unit: '', read: ({ result }) => result.level },
};

export interface StepPoint {
  step: Step;
  value: number;
  ceiling: number | null;
  state: StepReport['status'];
  /** The place of the operand that limits it: the lowest one. */
  from: number | undefined;
}

export interface StepSeries {
  points: StepPoint[];
  unit: string;
  isForecast: boolean;
}

/** One point for each ciphertext, in the order of the steps. */
export function stepSeries(
  name: MeasureName,
  program: Program,
  reports: readonly StepReport[] | null,
): StepSeries {
  const { unit, read, forecast, ceiling } = MEASURES[name];
  const steps = program.steps.filter(
    ({ result, status }) => result.kind === 'ciphertext' && status === 'ready',
  );
  const isForecast = steps.every((step) => read(step, reports?.[step.id]) === null);
  const places = new Map<number, number>();
  const points: StepPoint[] = [];
  for (const step of steps) {
    const value = isForecast ? (forecast?.(step) ?? null) : read(step, reports?.[step.id]);
    if (value === null) continue;
    const [from] = step.operands
      .flatMap((id) => places.get(id) ?? [])
      .toSorted((a, b) => (points[a]?.value ?? 0) - (points[b]?.value ?? 0) || b - a);
    places.set(step.id, points.length);
    points.push({
      step,
      value: Math.max(0, value),
      ceiling: ceiling?.(step, program) ?? null,
      state: stepState(step, reports),
      from,
    });
  }
  return { points, unit, isForecast };
}
