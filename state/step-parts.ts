/** What a row unfolds into: rounds, calls of functions and layers, the lines in them, and at last the SEAL calls. */
import { isDoublePrime } from '../formats/parameters/primes.ts';
import { framesOf } from '../compiler/origins.ts';
import type { Shape } from '../compiler/graph/model.ts';
import type { Frame, ModelLayer, NamedValue, Program, Step } from '../compiler/program.ts';

interface PartContents {
  parts: RowPart[];
  /** All the SEAL calls in it. */
  steps: Step[];
}

export interface FramePart extends PartContents {
  kind: 'frame';
  frame: Frame;
  /** Those around it, outermost first. */
  around: readonly Frame[];
  layer?: ModelLayer;
}

export interface ValuePart extends PartContents {
  kind: 'value';
  value: NamedValue;
}

export interface CallPart {
  kind: 'call';
  step: Step;
}

export type RowPart = FramePart | ValuePart | CallPart;

export interface Outline {
  /** What stands outside all blocks, by line. */
  byLine: ReadonlyMap<number, PartContents>;
  /** Each time that a function is called. */
  calls: FramePart[];
}

class OutlineBuilder implements Outline {
  readonly byLine = new Map<number, PartContents>();
  readonly calls: FramePart[] = [];
  readonly #frames = new Map<Frame, FramePart>();

  /** The line and the frames down to the innermost, each made as it is first met. */
  #path(frames: readonly Frame[], ownLine: number): { all: PartContents[]; innermost: PartContents } {
    const line = frames[0]?.line ?? ownLine;
    let innermost = this.byLine.get(line) ?? { parts: [], steps: [] };
    this.byLine.set(line, innermost);
    const all = [innermost];
    for (const [depth, frame] of frames.entries()) {
      innermost = this.#frames.get(frame) ?? this.#open(frame, frames.slice(0, depth), innermost);
      all.push(innermost);
    }
    return { all, innermost };
  }

  #open(frame: Frame, around: readonly Frame[], parent: PartContents): FramePart {
    const part: FramePart = { kind: 'frame', frame, around, parts: [], steps: [] };
    this.#frames.set(frame, part);
    parent.parts.push(part);
    if (frame.kind === 'call') this.calls.push(part);
    return part;
  }

  /** A layer with no calls has its part too, in the model's order. */
  #addLayers(layers: readonly ModelLayer[]): void {
    for (const layer of layers)
      Object.assign(this.#path(layer.result.within, layer.frame.line).innermost, { layer });
  }

  addLine(program: Program, value: NamedValue, steps: readonly Step[], layers: readonly ModelLayer[]): void {
    const waiting = [...layers];
    const own: ValuePart = { kind: 'value', value, parts: [], steps: [] };
    // Outside all blocks, the row itself stands for the value.
    const isInner = value.within.length > 0;
    for (const step of steps) {
      const frames = framesOf(program, step);
      if (frames.at(-1)?.kind === 'layer') this.#addLayers(waiting.splice(0));
      const { all, innermost } = this.#path(frames, value.line);
      const isOwn = isInner && frames.length === value.within.length;
      for (const holder of isOwn ? [...all, own] : all) holder.steps.push(step);
      (isOwn ? own : innermost).parts.push({ kind: 'call', step });
    }
    this.#addLayers(waiting);
    if (isInner) this.#path(value.within, value.line).innermost.parts.push(own);
  }
}

export function outlineOf(program: Program | null): Outline {
  const builder = new OutlineBuilder();
  if (!program) return builder;
  const steps = Map.groupBy(program.steps, (step) => step.value);
  const layers = Map.groupBy(program.layers, (layer) => layer.value);
  for (const [index, value] of program.values.entries())
    builder.addLine(program, value, steps.get(index) ?? [], layers.get(index) ?? []);
  return builder;
}

/** The line that a part ends with, if it ends with one. */
export function lastValue(part: RowPart | undefined): NamedValue | null {
  if (part?.kind === 'frame') return lastValue(part.parts.at(-1));
  return part?.kind === 'value' ? part.value : null;
}

export function layerIn(part: RowPart): ModelLayer | undefined {
  return part.kind === 'frame' ? part.layer : undefined;
}

/** The step that holds what a part gives. */
export function resultOf(program: Program, part: RowPart): Step | null {
  if (part.kind === 'call') return part.step;
  const value = lastValue(part);
  return (value ? program.steps[value.step ?? -1] : part.steps.at(-1)) ?? null;
}

export function shapeOf(program: Program, part: RowPart): Shape | null {
  return (
    (lastValue(part) ?? layerIn(part) ?? program.groups[resultOf(program, part)?.group ?? -1])?.shape ?? null
  );
}

/** A rescale that is put off until a later line counts where its product was made. A prime that two products share counts twice. */
function settledLevel({ parameters }: Program, { result: { level, scale } }: Step): number {
  const { primes, scale: working } = parameters;
  if (level === null || !scale || !working) return level ?? Infinity;
  const shared = primes.slice(1, level + 1).filter((prime) => isDoublePrime(prime, working));
  const owed = Math.round(Math.log2(scale) / Math.log2(working)) - 1;
  return level + shared.length - Math.max(0, owed);
}

/** How far down the modulus chain the result lies from the lowest ciphertext that came in. */
export function levelsUsed(program: Program, steps: readonly Step[], result: Step | null): number {
  const all = program.steps;
  const own = new Set(steps.map(({ id }) => id));
  const levels = steps
    .flatMap(({ operands }) => operands.filter((id) => !own.has(id)))
    .flatMap((id) => (all[id]?.result.kind === 'ciphertext' ? settledLevel(program, all[id]) : []));
  const [lowest] = levels.toSorted((a, b) => a - b);
  return Math.max(0, (lowest ?? 0) - (result ? settledLevel(program, result) : Infinity));
}
