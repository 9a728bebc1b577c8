// Holds the script's array against the inputs that a model states.
import { isColumnFor, type OnnxModel, type OnnxPort, shownPortShape } from '../../../formats/onnx/model.ts';
import { elementCount, type Shape } from '../../graph/model.ts';
import { inputData, itemAt, type Node } from '../../graph/nodes.ts';
import { shownShape } from '../../graph/shapes.ts';
import { quote } from '../../syntax/print.ts';
import { positionsFrom, take } from '../builders/moving.ts';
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

/** Where each input is among a table's columns, with -1 for none. Empty for another array. */
function placesIn(table: Node | null, ports: readonly OnnxPort[]): number[] {
  const data = table && (table.type === 'data' ? table.data : inputData(table));
  if (data?.kind !== 'list' || data.origin?.kind !== 'table') return [];
  const { columns } = data.origin;
  return ports.map(({ name }) => columns.findIndex((header) => isColumnFor(name, header)));
}

/** By their headers where `x` is a table, and otherwise in order. */
function columnsFor(site: Site, ports: readonly OnnxPort[], x: Node): number[] {
  const own = placesIn(x, ports);
  if (!own.includes(-1) && new Set(own).size === ports.length) return own;
  // A part of a table has lost its headers, so the script's tables speak for it.
  const tables = own.length > 0 ? [own] : site.scope.lines.values.map(({ node }) => placesIn(node, ports));
  const named = tables.filter((places) => places.some((place) => place >= 0));
  const inOrder =
    named.length === 0 || named.some((places) => places.every((place, at) => place < 0 || place === at));
  if (x.shape.length === 2 && x.shape[1] === ports.length && inOrder) return positionsFrom(0, ports.length);
  const quoted = ports.map(({ name }) => quote(name.slice(0, 80))).join(', ');
  const message = `The model takes ${ports.length} columns by name, and ${x.label}, of the shape ${shownShape(x.shape)}, does not have just those, in that order. Name them, as in table(…, [${quoted}]).`;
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
