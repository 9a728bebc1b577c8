// What samples showed, written down for someone who must not have the samples. docs/formats.md describes it.
import { Problem } from '../../formats/common/diagnostic.ts';
import type { Ranges } from './model.ts';
import { type Checked, isOp } from './nodes.ts';

/** Both by the nodes' `sampled` keys. */
export interface SampledRecord {
  ranges: ReadonlyMap<string, Ranges>;
  tolerances: ReadonlyMap<string, number>;
}

const FORMAT = 'ringside-ranges';

function writeSampled({ ranges, tolerances }: SampledRecord): string {
  return JSON.stringify({
    format: FORMAT,
    version: 1,
    ranges: Array.from(ranges, ([key, { low, high }]) => [key, [...low], [...high]]),
    tolerances: [...tolerances],
  });
}

function listOf(value: unknown): unknown[] {
  if (!Array.isArray(value)) throw new TypeError('a list is missing');
  return value;
}

function numberOf(value: unknown): number {
  if (typeof value !== 'number') throw new TypeError('a number is missing');
  return value;
}

function rangesOf([key, low, high]: unknown[]): [string, Ranges] {
  const ranges = {
    low: Float64Array.from(listOf(low), numberOf),
    high: Float64Array.from(listOf(high), numberOf),
  };
  if (ranges.low.length === 0 || ranges.low.length !== ranges.high.length)
    throw new TypeError('a range lacks an end');
  return [String(key), ranges];
}

export function readSampled(bytes: Uint8Array, name: string): SampledRecord {
  try {
    const file = JSON.parse(new TextDecoder().decode(bytes)) as Record<string, unknown>;
    if (file.format !== FORMAT || file.version !== 1)
      throw new TypeError('it is of another format or version');
    return {
      ranges: new Map(listOf(file.ranges).map(listOf).map(rangesOf)),
      tolerances: new Map(
        listOf(file.tolerances)
          .map(listOf)
          .map(([key, value]) => [String(key), numberOf(value)]),
      ),
    };
  } catch {
    const message = `"${name}" is no file of sampled ranges that this version reads. For sample data, write samples: array("${name}") or samples: table("${name}").`;
    throw new Problem('bad-file', message);
  }
}

/** `fitted` is the graph with its approximations chosen. Null for a script with no samples. */
export function sampledRecord(checked: Checked, fitted: Checked): string | null {
  if (checked.samples.size === 0) return checked.record && writeSampled(checked.record);
  const ranges = new Map<string, Ranges>();
  const tolerances = new Map<string, number>();
  for (const { sampled, assumed } of checked.nodes)
    if (sampled !== null && assumed?.from === 'samples') ranges.set(sampled, assumed.ranges);
  for (const node of fitted.nodes)
    if (node.sampled !== null && isOp(node, 'fitted') && node.allowance)
      tolerances.set(node.sampled, node.allowance.tolerance);
  return writeSampled({ ranges, tolerances });
}
