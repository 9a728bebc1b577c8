import { elementCount, type Shape } from '../../compiler/graph/model.ts';
import type { StepReport } from '../../engine/report.ts';
import { counted, formatCount, formatScalar } from '../../formats/common/words.ts';

const MOST_VALUES = 6;

/** An array's shape, and its first values where they were decrypted. */
export function previewOf(shape: Shape, report: StepReport | undefined): string {
  const length = elementCount(shape);
  const size = shape.length > 1 ? shape.map(formatCount).join('×') : null;
  const shown = report?.preview?.slice(0, Math.min(length, MOST_VALUES));
  if (!shown) return size ?? (length > 0 ? counted(length, 'value') : '');
  const numbers = shown.map((value) => formatScalar(value, 4)).join(', ');
  if (length <= shown.length) return size ? `${size}: ${numbers}` : numbers;
  return size ? `${size}: ${numbers}, …` : `${numbers}, … (${length})`;
}
