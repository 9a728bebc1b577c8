// What one encrypted run of the example "Draw a digit" has to tell.
import { itemAt } from '../../compiler/graph/nodes.ts';
import type { Program } from '../../compiler/program.ts';
import { trafficOf } from '../../engine/batch.ts';
import { judgeOutput } from '../../engine/checks/verdict.ts';
import type { OutputReport, Report, Traffic } from '../../engine/report.ts';
import { isError } from '../../formats/common/diagnostic.ts';
import type { Files, Scalar } from '../../formats/common/values.ts';
import { writeNpy } from '../../formats/numpy/write.ts';
import script from '../../public/examples/draw-a-digit.he?raw';
import { filesFor } from '../samples.ts';
import { SIDE } from './picture.ts';

export const DIGIT_SCRIPT = script;

export interface DigitStage {
  party: 'client' | 'server';
  name: string;
  ms: number;
}

export interface DigitReading {
  digit: number;
  scores: number[];
  /** The largest gap between those and the scores of the cleartext network. */
  error: number;
  /** Why the answer is in doubt. */
  doubt: string | null;
  stages: DigitStage[];
  traffic: Traffic;
  /** The step that encrypts the picture. */
  sent: number;
}

const LAYER_NAMES: Readonly<Record<string, string>> = {
  Conv: 'Convolution',
  Mul: 'Square',
  Gemm: 'Dense layer',
};

export async function digitFiles(picture: readonly number[]): Promise<Files> {
  const drawing = writeNpy({ shape: [1, 1, SIDE, SIDE], values: picture });
  return new Map([...(await filesFor([script])), ['drawing.npy', drawing]]);
}

/** With the parameters that a run chose, so that the next need not search for them. */
export function settledScript({ choices }: Pick<Report, 'choices'>): string {
  return choices.map(({ setting, text }) => `${setting}: ${text}\n`).join('') + script;
}

/** Weights that an earlier run encoded cost this one nothing. */
function stagesOf(program: Program, { steps, ms }: Report): DigitStage[] {
  const tiles = program.inputs.flatMap((input) => input.tiles);
  const inputSteps = new Set(tiles.flatMap(({ encodeStep, encryptStep }) => [encodeStep, encryptStep]));
  const encryption: DigitStage = { party: 'client', name: 'Encrypt', ms: 0 };
  const layers = new Map<string, DigitStage>();
  let layer = encryption;
  for (const { id, op, group } of program.steps) {
    const frame = program.groups[group ?? -1]?.within.find((each) => each.kind === 'layer');
    if (frame && !inputSteps.has(id)) {
      const name = LAYER_NAMES[frame.operator] ?? frame.operator;
      layer = layers.get(frame.name) ?? { party: 'server', name, ms: 0 };
      layers.set(frame.name, layer);
    }
    const measured = steps[id];
    if (measured && !(measured.reused && op === 'encode'))
      (inputSteps.has(id) ? encryption : layer).ms += measured.ms;
  }
  return [encryption, ...layers.values(), { party: 'client', name: 'Decrypt', ms: ms.checks }];
}

function judged(program: Program, { outputs }: Report, index: number): OutputReport & { values: Scalar[] } {
  const values = outputs[index]?.values;
  if (!values) throw new Error('Nothing was decrypted.');
  return { ...judgeOutput(program, itemAt(program.outputs, index), values), values };
}

/** Takes a run without the checks of single steps, so that its times are a real exchange's, and judges the outputs. */
export function readingOf(report: Report): DigitReading {
  const { program, outputs, diagnostics } = report;
  const fault = diagnostics.find(isError)?.message;
  if (!program || outputs.some(({ status }) => status === 'skipped')) throw new Error(fault);
  const [digit, scores] = [judged(program, report, 0), judged(program, report, 1)];
  const differs = [digit, scores].some(({ status }) => status !== 'correct');
  return {
    digit: Number(digit.values[0]),
    scores: scores.values.map(Number),
    error: scores.maxError ?? NaN,
    doubt: fault ?? (differs ? 'The network gives another result in the clear.' : null),
    stages: stagesOf(program, report),
    traffic: trafficOf(program),
    sent: itemAt(program.inputs, 0).encryptStep,
  };
}
