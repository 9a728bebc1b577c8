import type { ChangeEvent } from 'react';
import { lineStart } from '../../compiler/syntax/setting-edits.ts';
import { indentAfter } from '../../editing/assist/indentation.ts';

/** A phone's keyboard tells of a new line only once it is in the field. */
export function indentNewLine({ currentTarget: field, nativeEvent }: ChangeEvent<HTMLTextAreaElement>): void {
  if (!(nativeEvent instanceof InputEvent) || nativeEvent.inputType !== 'insertLineBreak') return;
  const at = field.selectionStart;
  field.setRangeText(indentAfter(field.value.slice(lineStart(field.value, at - 1), at - 1)), at, at, 'end');
}
