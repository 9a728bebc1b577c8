import type { Frame, NamedValue, Program, Step } from './program.ts';

/** The calls, rounds and layers that led to a step, outermost first. */
export function framesOf({ groups, values }: Program, { group, value }: Step): readonly Frame[] {
  const [own = [], ofLine = []] = [groups[group ?? -1]?.within, values[value]?.within];
  return own.length > ofLine.length ? own : ofLine;
}

/** The line outside all blocks that made a step run. A function's lines run where it is called. */
export function outerLine(program: Program, step: Step): number {
  return (framesOf(program, step)[0] ?? step).line;
}

/** All that can be inspected as an array: the lines, and then the layers. */
export function arraysOf({ values, layers }: Program): NamedValue[] {
  return [...values, ...layers.map(({ result }) => result)];
}
