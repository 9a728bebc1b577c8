import { runsOfElements } from '../../compiler/expansion/positions.ts';
import { elementCount, type Ranges, type Shape } from '../../compiler/graph/model.ts';
import type { Input, Program, Step } from '../../compiler/program.ts';
import { isName } from '../../compiler/syntax/lexer.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { fileNamer } from './common.ts';
import type { Holds, SentInput } from './message.ts';

/** One of the owner's ciphertexts or arrays, as it is sent. */
export interface OwnInput {
  sent: SentInput;
  /** The first of `steps`. */
  step: Step;
  /** Each file, with the step that it is saved from. */
  steps: Map<string, number>;
  /** Undefined for a ciphertext that the owner loads. */
  input: Input | undefined;
}

function holdsOf({ steps }: Program, step: Step, input: Input | undefined): Holds {
  const data = input && steps[input.encodeStep]?.data;
  // A list that is longer than its stated length has more than zeros in the other slots.
  return data && (data.kind !== 'list' || data.values.length <= step.result.length) ? data.kind : null;
}

/** Lists that repeat, made to stand for whole axes, so that they broadcast. */
function overAxes({ low, high }: Ranges, shape: Shape): [number[], number[]] | null {
  if (low.length === 1) return null;
  const sizes = shape.map((_, axis) => elementCount(shape.slice(axis)));
  const length = sizes.findLast((size) => size % low.length === 0) ?? low.length;
  const repeated = (ends: Float64Array): number[] =>
    Array.from({ length }, (_, index) => ends[index % ends.length] ?? 0);
  return [repeated(low), repeated(high)];
}

function isArray({ shape, tiles, ranges }: Input): boolean {
  return (
    shape.length > 1 || ranges.low.length > 1 || tiles.length > 1 || tiles.some(({ elements }) => elements)
  );
}

function runsOfTiles(
  { parameters }: Program,
  { tiles, shape }: Input,
): [number, number, number, number, number][] {
  return tiles.flatMap(({ elements }, tile) => {
    const runs = elements ? runsOfElements(elements) : [[0, 1, 0, 1, elementCount(shape)] as const];
    return runs.map(([slot, ...rest]): [number, number, number, number, number] => [
      tile * slotCount(parameters) + slot,
      ...rest,
    ]);
  });
}

/** The inputs of one request, each with a name and files of its own. */
export class Inputs {
  readonly all: OwnInput[] = [];
  readonly #program: Program;
  readonly #fileOf = fileNamer('inputs');

  constructor(program: Program) {
    this.#program = program;
  }

  /** `step` is a `load`, or one of the encryptions of an input. */
  add(step: Step, hasSamples: boolean): SentInput {
    const input = this.#program.inputs.find(({ tiles }) =>
      tiles.some((tile) => tile.encryptStep === step.id),
    );
    const wanted = input?.name ?? step.label;
    const isFree = isName(wanted) && this.all.every(({ sent }) => sent.name !== wanted);
    const name = isFree ? wanted : `input_${this.all.length + 1}`;
    const ids = input?.tiles.map((tile) => tile.encryptStep) ?? [step.id];
    const steps = new Map(
      ids.map((id, index) => [this.#fileOf(ids.length > 1 ? `${name}.${index}` : name), id]),
    );
    const files = [...steps.keys()];
    // A range that was taken from the data would tell its smallest and largest value.
    const range = input && !input.rangeInferred ? input.range : null;
    const sent: SentInput = {
      name,
      file: files[0] ?? '',
      length: step.result.length,
      range,
      holds: holdsOf(this.#program, step, input),
    };
    if (input && (hasSamples || isArray(input))) {
      const { shape } = input;
      Object.assign(sent, {
        length: elementCount(shape),
        holds: shape.length > 0 ? 'list' : null,
        array: { shape: [...shape], files, runs: runsOfTiles(this.#program, input) },
        ranges: range && overAxes(input.ranges, shape),
      });
    }
    this.all.push({ sent, step, steps, input });
    return sent;
  }
}
