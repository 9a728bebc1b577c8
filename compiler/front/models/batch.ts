// A batch of any length, whatever the model was exported for.
import { Problem } from '../../../formats/common/diagnostic.ts';
import { counted } from '../../../formats/common/words.ts';
import { type OnnxPort, shownPortShape } from '../../../formats/onnx/model.ts';
import type { Shape } from '../../graph/model.ts';
import { itemAt, type Node } from '../../graph/nodes.ts';
import { evaluateFrom } from '../../graph/walks.ts';
import { concat, positionsFrom, stack, take } from '../builders/moving.ts';
import { problem } from '../problems.ts';
import type { Site } from '../scope.ts';
import { Pass, placeholder, scratchSite } from './lower.ts';
import { type Route, routeTo, usualOutput } from './route.ts';

/** The rows that the file takes at once. `bare`: one, with no axis for it. */
interface Portion {
  rows: number;
  bare: boolean;
}

const rowsOf = (inputs: readonly Node[]): number => itemAt(inputs, 0).shape[0] ?? 1;

/** As the file says, one portion after another. The last is filled up with its last row. */
function inPortions(site: Site, route: Route, inputs: readonly Node[], { rows, bare }: Portion): Node {
  const count = rowsOf(inputs);
  const results = positionsFrom(0, Math.ceil(count / rows), rows).map((first) => {
    const positions = positionsFrom(first, rows).map((row) => Math.min(row, count - 1));
    return new Pass(
      site,
      route,
      inputs.map((x) => take(site, x, 0, positions, bare ? [] : [rows])),
    ).result();
  });
  const hasRows = !bare && itemAt(results, 0).shape[0] === rows;
  return hasRows ? concat(site, results, 0) : stack(site, results, 0);
}

function atOnce(site: Site, route: Route, inputs: readonly Node[], { rows, bare }: Portion): Node {
  return new Pass(site, route, inputs, bare ? null : { from: rows, to: rowsOf(inputs) }).result();
}

/** Whether the model gives, on a few made-up rows at once, what it gives in portions. */
function stretches(route: Route, shapes: readonly Shape[], portion: Portion): boolean {
  const [site, rows] = [scratchSite(), portion.rows === 3 ? 5 : 3];
  const inputs = shapes.map((shape) => placeholder(site, shape.with(0, rows)));
  const given = new Map(
    inputs.map((x, at) => [
      x,
      Array.from({ length: x.length }, (_, i) => Math.abs(Math.sin(i * i + at + 1))),
    ]),
  );
  try {
    const results = [atOnce, inPortions].map((run) => run(site, route, inputs, portion));
    const [got = [], wanted = []] = evaluateFrom(given, results) ?? [];
    const isNear = (a: number, b: number): boolean =>
      Object.is(a, b) || Math.abs(a - b) <= 1e-9 * Math.abs(b);
    return (
      results[0]?.shape[0] === rows &&
      got.length * Math.ceil(rows / portion.rows) * portion.rows === wanted.length * rows &&
      got.every((value, index) => isNear(Number(value), Number(wanted[index])))
    );
  } catch (error) {
    if (error instanceof Problem) return false;
    throw error;
  }
}

/** The test costs several passes, and a script is compiled at each edit. All readings of a file share their list of outputs. */
const verdicts = new WeakMap<object, Map<string, boolean>>();

function canStretch(route: Route, inputs: readonly Node[], portion: Portion): boolean {
  const { model, output } = route;
  const shapes = inputs.map(({ shape }) => shape);
  const known = verdicts.get(model.outputs) ?? new Map<string, boolean>();
  const key = JSON.stringify([output, shapes.map((shape) => shape.slice(1))]);
  // Labels can agree by chance, so the scores are tested too.
  const verdict =
    known.get(key) ??
    [...new Set([output, usualOutput(model)])].every((name) =>
      stretches(routeTo(model, name), shapes, portion),
    );
  verdicts.set(model.outputs, known.set(key, verdict));
  return verdict;
}

function portionOf({ shape }: OnnxPort, x: Node): Portion | null {
  if (shape && x.shape.length > shape.length) return { rows: 1, bare: true };
  const rows = shape?.[0];
  return rows && rows !== x.shape[0] ? { rows, bare: false } : null;
}

export function onBatch(site: Site, route: Route, inputs: readonly Node[]): Node {
  const port = itemAt(route.model.inputs, 0);
  const portion = portionOf(port, itemAt(inputs, 0));
  if (!portion) return new Pass(site, route, inputs).result();
  if (canStretch(route, inputs, portion)) return atOnce(site, route, inputs, portion);
  if (rowsOf(inputs) % portion.rows === 0) return inPortions(site, route, inputs, portion);
  const message = `The model was exported for the shape ${shownPortShape(port)}, and does not treat each row alone, so it cannot take ${counted(rowsOf(inputs), 'row')}. Give it a multiple of ${portion.rows}, or export it with a free batch axis.`;
  throw problem('length-mismatch', site.span, message);
}
