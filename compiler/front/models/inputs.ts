// Holds the script's array against the inputs that a model states.
import { listed } from '../../../formats/common/words.ts';
import { type OnnxModel, type OnnxPort, shownPortShape } from '../../../formats/onnx/model.ts';
import { elementCount, type Shape } from '../../graph/model.ts';
import { inputData, itemAt, type Node } from '../../graph/nodes.ts';
import { shownShape } from '../../graph/shapes.ts';
import { positionsFrom, take } from '../arrays/moving.ts';
import { problem, wrapped } from '../problems.ts';
import type { Site } from '../scope.ts';

function fits(sizes: OnnxPort['shape'], shape: Shape): boolean {
  return sizes?.length === shape.length && sizes.every((size, axis) => size === null || size === shape[axis]);
}

/** Whether `x` is one row with no batch axis, for a model that has one. */
export function isOneRow({ inputs: [port, other] }: OnnxModel, { shape }: Node): boolean {
  return !other && shape.length > 0 && fits(port?.shape?.slice(1) ?? null, shape);
}

/** A single axis of a fixed size holds features, and not a batch. */
function isBare({ shape }: OnnxPort): boolean {
  return shape?.length === 1 && shape[0] !== null && shape[0] !== 1;
}

function checkShape(site: Site, port: OnnxPort, x: Node): void {
  const [sizes, row] = [port.shape, x.shape.slice(1)];
  if (!sizes || fits(sizes, x.shape)) return;
  const wanted = isBare(port) ? sizes : sizes.slice(1);
  if (x.shape.length > 0 && fits(wanted, row)) return;
  const known = wanted.map((size) => size ?? NaN);
  const fixes = [elementCount(row), x.length].includes(elementCount(known))
    ? [
        wrapped(
          `Reshape it to rows of ${shownShape(known)}`,
          site.span,
          'reshape(',
          `, ${shownShape([-1, ...known])})`,
        ),
      ]
    : [];
  const message = `The model takes a batch of rows of the shape ${shownPortShape({ ...port, shape: wanted })}, and ${x.label} has the shape ${shownShape(x.shape)}, whose first axis is the batch.`;
  throw problem('length-mismatch', site.span, message, fixes);
}

/** skl2onnx gives a model that was trained on a data frame one input for each column. */
export function takesColumns({ inputs }: OnnxModel): boolean {
  return inputs.length > 1 && inputs.every(({ shape }) => shape?.length === 2 && shape[1] === 1);
}

/** By their headers where `x` is a table, and otherwise in order. */
function columnsFor(site: Site, ports: readonly OnnxPort[], x: Node): number[] {
  const data = x.type === 'data' ? x.data : inputData(x);
  const headers = data?.kind === 'list' && data.origin?.kind === 'table' ? data.origin.columns : [];
  const plain = (name: string): string => name.replace(/[^\p{L}\p{N}]+/gu, '');
  const named = ports.map(({ name }) => headers.findIndex((header) => plain(header) === plain(name)));
  if (!named.includes(-1) && new Set(named).size === ports.length) return named;
  const inOrder = named.every((column, at) => column < 0 || column === at);
  if (x.shape.length === 2 && x.shape[1] === ports.length && inOrder) return positionsFrom(0, ports.length);
  const names = listed(
    ports.map(({ name }) => JSON.stringify(name.slice(0, 40))),
    'and',
    30,
  );
  const message = `The model takes rows with the columns ${names}, and ${x.label}, of the shape ${shownShape(x.shape)}, does not have just those.`;
  throw problem('length-mismatch', site.span, message);
}

/** An array for each of the model's inputs. */
export function inputsFrom(site: Site, model: OnnxModel, x: Node): Node[] {
  if (takesColumns(model))
    return columnsFor(site, model.inputs, x).map((column) => take(site, x, 1, [column]));
  checkShape(site, itemAt(model.inputs, 0), x);
  return [x];
}

/** Why no array can be its input, as the rest of a sentence. */
export function inputRefusal(model: OnnxModel): string | null {
  const { inputs } = model;
  if (inputs.some(({ type }) => type === 'string' || type === 'other'))
    return 'takes texts or other things than numbers. Prepare those before encrypting, and export the rest';
  return inputs.length === 1 || takesColumns(model)
    ? null
    : `takes ${inputs.length} inputs, and can be given one. Export it with one, which it slices`;
}
