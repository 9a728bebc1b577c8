// How an output's values come out of decrypted slots.
import type { Scalar } from '../formats/common/values.ts';
import { slotCount } from '../formats/parameters/facts.ts';
import { present } from '../formats/parameters/integers.ts';
import type { Parameters } from '../formats/parameters/model.ts';
import { onClient } from './clear/scalar.ts';
import { elementCount } from './graph/model.ts';
import { itemAt } from './graph/nodes.ts';
import { meaningOf } from './graph/operations/index.ts';
import type { Output, Placement, Program } from './program.ts';

/** A step's slots as they are decrypted. Integers may be residues. */
export type SlotsOf = (step: number) => ArrayLike<Scalar>;

export function readPlacement(
  { steps, positions }: Placement,
  slotsOf: SlotsOf,
  parameters: Parameters,
): Scalar[] {
  const slots = slotCount(parameters);
  const tiles = steps.map((step) => slotsOf(step));
  const zero = parameters.scheme === 'ckks' ? 0 : 0n;
  return Array.from(positions, (at) =>
    present(tiles[Math.floor(at / slots)]?.[at % slots] ?? zero, parameters),
  );
}

/** The steps that must be decrypted for it. */
export function stepsOfOutput({ revealed }: Program, output: Output): number[] {
  if (output.step === null) return [];
  if (output.revealed.length === 0) return output.placement?.steps ?? [output.step];
  return [...new Set(output.revealed.flatMap((index) => revealed[index]?.placement.steps ?? []))];
}

function clientsPart({ graph, revealed, parameters }: Program, output: Output, slotsOf: SlotsOf): Scalar[] {
  const reduce = onClient(parameters);
  const known = new Map(
    output.revealed
      .flatMap((index) => revealed[index] ?? [])
      .map(({ node, placement }) => [node, readPlacement(placement, slotsOf, parameters)]),
  );
  const needed = new Set([output.node ?? -1]);
  for (const index of needed)
    if (!known.has(index)) for (const operand of itemAt(graph, index).operands) needed.add(operand);
  for (const index of [...needed].toSorted((a, b) => a - b)) {
    const { operation, operands, shape, label } = itemAt(graph, index);
    if (known.has(index)) continue;
    if (operation.op === 'input' || operation.op === 'opaque')
      throw new TypeError(`The client cannot know ${label}`);
    const evaluation = {
      operands: operands.map((operand) => known.get(operand) ?? []),
      length: elementCount(shape),
      reduce,
    };
    known.set(
      index,
      operation.op === 'constant' ? [...operation.values].map(reduce) : meaningOf(operation, evaluation),
    );
  }
  return known.get(output.node ?? -1) ?? [];
}

/** Unpacks an output, and does the client's part of it. */
export function readOutput(program: Program, output: Output, slotsOf: SlotsOf): Scalar[] {
  const { parameters } = program;
  if (output.revealed.length > 0) return clientsPart(program, output, slotsOf);
  if (output.placement) return readPlacement(output.placement, slotsOf, parameters);
  const slots = slotsOf(output.step ?? -1);
  return Array.from({ length: output.to - output.from }, (_, index) =>
    present(slots[output.from + index] ?? 0n, parameters),
  );
}
