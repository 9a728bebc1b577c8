// Colours as 0xRRGGBB, so that a million of them cost no strings.

export const NO_COLOUR = -1;

const LOW_TO_HIGH = [0x1b2a5c, 0x2563b8, 0x2fa6a8, 0x9ed67a, 0xfbf3a0];
const AROUND_ZERO = [0x1d4fb0, 0x7fa8e6, 0xf1f1f1, 0xf0a066, 0xb8380f];

export function rgb(red: number, green: number, blue: number): number {
  return (Math.round(red) << 16) | (Math.round(green) << 8) | Math.round(blue);
}

export function css(colour: number): string {
  return `#${colour.toString(16).padStart(6, '0')}`;
}

export function mixed(from: number, to: number, share: number): number {
  const part = (shift: number): number =>
    ((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share;
  return rgb(part(16), part(8), part(0));
}

/** Black or white, whichever can be read on it. */
export function inkOn(colour: number): string {
  const light = 0.3 * (colour >> 16) + 0.59 * ((colour >> 8) & 255) + 0.11 * (colour & 255);
  return light > 125 ? '#10131a' : '#ffffff';
}

function fromHsl(hue: number, saturation: number, lightness: number): number {
  const reach = saturation * Math.min(lightness, 1 - lightness);
  const part = (offset: number): number => {
    const turn = (offset + hue / 30) % 12;
    return 255 * (lightness - reach * Math.max(-1, Math.min(turn - 3, 9 - turn, 1)));
  };
  return rgb(part(0), part(8), part(4));
}

/** A colour to know an element by, wherever it lies: a hue for each row, which deepens along it. */
export function elementColours(shape: readonly number[]): (element: number) => number {
  const axes = shape.filter((size) => size > 1);
  const columns = axes.length > 1 ? (axes.at(-1) ?? 1) : 1;
  const rows = axes.reduce((size, length) => size * length, 1) / columns;
  return (element) => {
    if (element < 0) return NO_COLOUR;
    const along = columns > 1 ? (element % columns) / (columns - 1) : 0.5;
    return fromHsl(210 + (310 * Math.floor(element / columns)) / rows, 0.66, 0.82 - 0.22 * along);
  };
}

export interface ColourScale {
  low: number;
  high: number;
  stops: readonly number[];
}

/** Where there are both signs, zero is in the middle. */
export function scaleOver(low: number, high: number): ColourScale {
  const reach = Math.max(-low, high);
  // Noise around a zero is no second sign.
  const isSigned = Math.min(-low, high) > reach / 1000;
  return isSigned ? { low: -reach, high: reach, stops: AROUND_ZERO } : { low, high, stops: LOW_TO_HIGH };
}

export function colourOn({ low, high, stops }: ColourScale, value: number): number {
  if (!Number.isFinite(value)) return NO_COLOUR;
  const place = (high > low ? (value - low) / (high - low) : 0) * (stops.length - 1);
  const stop = Math.min(stops.length - 2, Math.floor(place));
  return mixed(stops[stop] ?? 0, stops[stop + 1] ?? 0, place - stop);
}
