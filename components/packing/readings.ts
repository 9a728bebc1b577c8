// What the packing view says of the element or the slot that is pointed at.
import type { NamedValue } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { elementName, formatCount, formatWhole, listed } from '../../formats/common/words.ts';
import type { Place } from '../../state/packing/places.ts';

const LISTED_COPIES = 4;

export function valueText(value: Scalar | undefined): string | null {
  return value === undefined || Number.isNaN(value) ? null : formatWhole(value, 5);
}

export function placeText({ tile, slot }: Place, tiles: number): string {
  return tiles > 1 ? `slot ${slot} of ciphertext ${tile + 1}` : `slot ${slot}`;
}

export function elementText({ name, shape }: NamedValue, element: number, value: Scalar | undefined): string {
  return [shape.length > 0 ? elementName(name, shape, element) : name, valueText(value)]
    .filter(Boolean)
    .join(' = ');
}

/** The rest of a sentence about an element. `position` is its entry in the placement. */
export function whereText([first, ...copies]: readonly Place[], position: number, tiles: number): string {
  if (!first)
    return position === -1 ? 'is always zero, so it needs no slot.' : 'is never needed, so it has no slot.';
  const home = `lies in ${placeText(first, tiles)}`;
  if (copies.length === 0) return `${home}.`;
  const others = new Set(copies.map(({ tile }) => tile).filter((tile) => tile !== first.tile)).size;
  if (others > 0)
    return `${home}, and in ${formatCount(copies.length)} more, over ${others + 1} ciphertexts.`;
  const slots = listed(
    copies.map(({ slot }) => String(slot)),
    'and',
    LISTED_COPIES,
  );
  return `${home}, with ${copies.length > 1 ? 'copies in slots' : 'a copy in slot'} ${slots}.`;
}

export function paddingText(value: Scalar | undefined): string {
  const text = valueText(value);
  return `is padding: no element lies there.${text === null ? '' : ` It decrypts to ${text}.`}`;
}
