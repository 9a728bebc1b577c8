import { describe, expect, it } from 'vitest';
import { sliceSlots, type Slots } from '../../compiler/clear/slots.ts';
import { clearStep } from '../../compiler/clear/step.ts';
import { compile } from '../../compiler/compile.ts';
import type { Program } from '../../compiler/program.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { flowOf, operandGoals, slotsInPlay, sourceFinder } from './flow.ts';
import { slotFormula } from './formula.ts';
import { cellFinder, linesOf, slotOfCell, withoutRepeats } from './lines.ts';
import { censusOf, placementOf, placesOf } from './places.ts';
import { lineResult, tileAfter } from './routes.ts';

const matrix = (name: string, rows: number, columns: number) =>
  `${name} = encrypt(reshape(arange(${rows * columns}) + 1, [${rows}, ${columns}]))\n`;

const PRODUCTS = {
  'two small secret matrices': `${matrix('A', 2, 2)}${matrix('B', 2, 2)}y = A @ B\noutput y`,
  'two larger ones, under CKKS': `scheme: ckks\n${matrix('A', 24, 24)}${matrix('B', 24, 24)}y = A @ B\noutput y`,
  'weights and a vector': 'x = encrypt([1, 2, 3])\ny = [[2, 3, 4], [5, 6, 7], [8, 9, 10]] @ x\noutput y',
  'a long total': 'x = encrypt(arange(5000))\ny = sum(x * x)\noutput y',
};

function compiled(text: string) {
  const program = compile(text, new Map()).program!;
  const named = (name: string) => program.values.find((value) => value.name === name)!;
  return { program, named, slots: slotCount(program.parameters) };
}

function flowTo(text: string) {
  const { program, named } = compiled(text);
  const { placement } = lineResult(program, named('y'))!;
  return { placement, ...flowOf(program, program.steps[placement.steps[0]], placement.layout[0]) };
}

function onCleartext({ steps, parameters }: Program) {
  const all: Slots[] = [];
  for (const step of steps)
    all.push(
      clearStep(
        step,
        step.operands.map((id) => all[id]),
        parameters,
      )!,
    );
  return all.map((slots) => sliceSlots(slots, 0, slotCount(parameters)).map(Number));
}

it('finds every slot of an element, and counts each slot once', () => {
  const { program, named, slots } = compiled(PRODUCTS['two larger ones, under CKKS']);
  const placement = placementOf(program, named('A'))!;
  const clear = onCleartext(program);
  const holding = (value: number) =>
    placement.steps.flatMap((id) => clear[id].filter((one) => one === value)).length;
  for (const element of [0, 100, 575]) {
    const places = placesOf(placement, element, slots);
    expect(places.map(({ tile, slot }) => clear[placement.steps[tile]][slot])).toEqual(
      Array(holding(element + 1)).fill(element + 1),
    );
  }
  const { elements, copies, padding } = censusOf(placement, slots);
  expect([elements, padding]).toEqual([576, holding(0)]);
  expect(copies).toBeGreaterThan(0);
});

describe.each(Object.entries(PRODUCTS))('the flow of %s', (_, text) => {
  const flow = flowTo(text);
  const { program, calls, slots } = flow;
  const clear = onCleartext(program);

  it('moves slots as the calls do, and calls none empty that is not', () => {
    const rotations = calls.filter(({ galoisSteps }) => galoisSteps);
    expect(rotations.length).toBeGreaterThan(0);
    for (const call of rotations) {
      const source = sourceFinder(program, call);
      expect(clear[call.id].findIndex((value, slot) => value !== clear[call.operands[0]][source(slot)])).toBe(
        -1,
      );
    }
    for (const { id } of calls)
      expect(clear[id].findIndex((value, slot) => value !== 0 && !flow.isFilled(id, slot))).toBe(-1);
  });

  it('shows every slot that a call needs', () => {
    const lines = linesOf(slotsInPlay(flow), 3, flow.placement.layout[0], 2);
    const cellOf = cellFinder(lines);
    const needed = calls.flatMap((call) =>
      [...operandGoals(flow, call, call.operands[0]).entries()].filter(([, goal]) => goal >= 0),
    );
    expect(needed.length).toBeGreaterThan(0);
    expect(needed.filter(([slot]) => slot >= slots || slotOfCell(lines, cellOf(slot)) !== slot)).toEqual([]);
    expect(tileAfter(program, flow.placement, calls[0])).toBe(0);
  });
});

it.each([
  ['two small secret matrices', 1, ['A[0, 0]·B[0, 1]', 'A[0, 1]·B[1, 1]']],
  ['weights and a vector', 2, ['10·x[2]', '8·x[0]', '9·x[1]']],
] as const)('names the terms in a slot of %s', (name, element, terms) => {
  const flow = flowTo(PRODUCTS[name]);
  const last = flow.calls.at(-1)!;
  expect(slotFormula(flow, last, last, flow.placement.positions[element]).split(' + ').toSorted()).toEqual(
    terms,
  );
});

it('breaks slots into lines where the rows of the array begin', () => {
  const rowsOf30 = new Int32Array(30 * 16).map((_, slot) =>
    slot % 30 < 20 ? 20 * Math.floor(slot / 30) + (slot % 30) : -1,
  );
  expect(linesOf(rowsOf30, 2, rowsOf30, 20)).toMatchObject({ stride: 30, columns: 21 });
});

it('keeps lines a power of two long where columns run along the slots', () => {
  const byColumn = new Int32Array(8192).map((_, slot) =>
    slot % 1024 < 569 ? (slot % 1024) * 8 + (slot >> 10) : -1,
  );
  expect(linesOf(byColumn, 2, byColumn, 8).stride).toBe(128);
});

it('folds a pattern only where it repeats to the end', () => {
  const repeated = new Int32Array(4096).map((_, slot) => slot % 16);
  expect(withoutRepeats(repeated)).toEqual({ shown: repeated.subarray(0, 32), period: 16 });
  expect(withoutRepeats(repeated.with(4000, -1)).period).toBeNull();
});
