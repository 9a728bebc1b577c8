import { elementCount } from '../../compiler/graph/model.ts';
import type { NamedValue } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { counted, formatShape, formatWhole } from '../../formats/common/words.ts';

const MOST_VALUES = 6;

/** A report has the first slots of one ciphertext, and with a layout those may be any of the elements. */
function firstElements(placement: NamedValue['placement'], slots: readonly Scalar[]): readonly Scalar[] {
  if (!placement) return slots;
  const places = placement.steps.length === 1 ? [...placement.positions.subarray(0, MOST_VALUES)] : [];
  const unread = places.findIndex((slot) => slots[slot] === undefined);
  return places.slice(0, unread < 0 ? undefined : unread).flatMap((slot) => slots[slot] ?? []);
}

/** An array's shape, and its first values where they were decrypted. */
export function previewOf(
  { shape, placement }: Pick<NamedValue, 'shape' | 'placement'>,
  report?: StepReport,
): string {
  const length = elementCount(shape);
  const size = shape.length > 1 ? formatShape(shape) : null;
  const shown = firstElements(placement, report?.preview ?? []).slice(0, Math.min(length, MOST_VALUES));
  if (shown.length === 0) return size ?? (length > 0 ? counted(length, 'value') : '');
  const numbers = shown.map((value) => formatWhole(value, 4)).join(', ');
  if (length <= shown.length) return size ? `${size}: ${numbers}` : numbers;
  return size ? `${size}: ${numbers}, …` : `${numbers}, … (${length})`;
}
