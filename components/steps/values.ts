import { elementCount } from '../../compiler/graph/model.ts';
import type { NamedValue } from '../../compiler/program.ts';
import type { StepReport } from '../../engine/report.ts';
import { counted, formatScalar, formatShape } from '../../formats/common/words.ts';

const MOST_VALUES = 6;

/** An array's shape, and its first values where they were decrypted. */
export function previewOf(
  { shape, placement }: Pick<NamedValue, 'shape' | 'placement'>,
  report?: StepReport,
): string {
  const length = elementCount(shape);
  const size = shape.length > 1 ? formatShape(shape) : null;
  // The first slots of an array with a layout are not its first elements.
  const shown = placement ? null : report?.preview?.slice(0, Math.min(length, MOST_VALUES));
  if (!shown) return size ?? (length > 0 ? counted(length, 'value') : '');
  const numbers = shown.map((value) => formatScalar(value, 4)).join(', ');
  if (length <= shown.length) return size ? `${size}: ${numbers}` : numbers;
  return size ? `${size}: ${numbers}, …` : `${numbers}, … (${length})`;
}
