import type { Scalar } from '../../formats/common/values.ts';
import { token } from '../../state/theme.ts';
import { css, inkOn, mixed, NO_COLOUR } from './colours.ts';
import type { CellSize, Sheet } from './sheet.ts';

/** What each cell of a sheet looks like. */
export interface CellLooks {
  /** `NO_COLOUR` draws it as padding. */
  colourOf: (index: number) => number;
  isCopy?: (index: number) => boolean;
  valueOf?: (index: number) => Scalar | undefined;
  /** Where many cells share a pixel, the heaviest is drawn, so that a lone spike still shows. */
  weightOf?: (index: number) => number;
  /** The cell that it slides in from, or -1. */
  cameFrom?: (index: number) => number;
  /** No gaps between the cells. */
  isPicture?: boolean;
}

/** Sizes are in the canvas's own pixels. */
export interface Easel {
  context: CanvasRenderingContext2D;
  sheet: Sheet;
  cell: CellSize;
  rem: number;
}

const MOST_BOXES = 20_000;
const FADE_OF_COPIES = 0.68;
/** In rem. */
const [FONT, DETAILED, GAPPED] = [0.6875, 0.55, 0.28];

function tokenColour(name: `--${string}`): number {
  const digits = token(name).slice(1);
  // The build shortens #ffffff.
  return Number.parseInt(digits.length === 3 ? digits.replaceAll(/./g, '$&$&') : digits, 16);
}

function themeColours(): Record<'surface' | 'padding' | 'hatch' | 'text' | 'muted', number> {
  return {
    surface: tokenColour('--surface'),
    padding: tokenColour('--cleartext-soft'),
    hatch: tokenColour('--border-strong'),
    text: tokenColour('--text'),
    muted: tokenColour('--text-muted'),
  };
}

type ThemeColours = ReturnType<typeof themeColours>;

const ABBREVIATED = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const ROUGH = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 0 });

/** As many digits as fit, or else as in 499K. Where not even that does, the cell has only its colour. */
export function briefly(value: Scalar, room: number): string {
  const number = Number(value);
  // With no room for decimals, a fraction would pass for a whole number.
  if (!Number.isFinite(number) || (room < 3 && Math.abs(number - Math.round(number)) > 0.005)) return '';
  const texts = [2, 1, 0].map((decimals) => String(Number(number.toFixed(decimals))));
  const fits = (text: string): boolean => text.length <= room;
  return (
    texts.flatMap((text) => [text, text.replace(/^(-?)0\./, '$1.')]).find(fits) ??
    [ABBREVIATED.format(number), ROUGH.format(number), number.toExponential(0).replace('+', '')].find(fits) ??
    ''
  );
}

function fillOf(looks: CellLooks, index: number, theme: ThemeColours): number {
  const colour = looks.colourOf(index);
  if (colour === NO_COLOUR) return theme.padding;
  return looks.isCopy?.(index) ? mixed(colour, theme.surface, FADE_OF_COPIES) : colour;
}

/** For each pixel of a picture of this size, the cell that stands for it. */
export function pooled(
  sheet: Sheet,
  width: number,
  height: number,
  weightOf?: CellLooks['weightOf'],
): Int32Array {
  const chosen = new Int32Array(width * height).fill(-1);
  const weights = new Float64Array(width * height);
  for (let index = 0; index < sheet.count; index += 1) {
    const x = Math.floor((sheet.xOf(index) * width) / sheet.width);
    const pixel = Math.floor((sheet.yOf(index) * height) / sheet.height) * width + x;
    const weight = weightOf?.(index) ?? 0;
    if (chosen[pixel] !== -1 && !(weight > (weights[pixel] ?? 0))) continue;
    chosen[pixel] = index;
    weights[pixel] = weight;
  }
  return chosen;
}

function paintPixels({ context, sheet }: Easel, looks: CellLooks, theme: ThemeColours): void {
  const { canvas } = context;
  const image = new ImageData(Math.min(sheet.width, canvas.width), Math.min(sheet.height, canvas.height));
  const pixels = new DataView(image.data.buffer);
  pooled(sheet, image.width, image.height, looks.weightOf).forEach((index, pixel) => {
    if (index >= 0) pixels.setUint32(4 * pixel, fillOf(looks, index, theme) * 256 + 255);
  });
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext('2d')?.putImageData(image, 0, 0);
  context.imageSmoothingEnabled = false;
  context.drawImage(small, 0, 0, canvas.width, canvas.height);
}

type Box = [x: number, y: number, width: number, height: number];

/** Copies and padding differ from elements by their lines too, and not by colour alone. */
function paintDetail(
  { context, rem, cell }: Easel,
  looks: CellLooks,
  index: number,
  box: Box,
  theme: ThemeColours,
): void {
  const [x, y, width, height] = box;
  const [colour, isCopy] = [looks.colourOf(index), looks.isCopy?.(index)];
  const value = height >= 0.85 * rem && width >= rem ? looks.valueOf?.(index) : undefined;
  const text =
    value === undefined ? '' : briefly(value, Math.floor((cell.width - rem / 5) / (0.6 * FONT * rem)));
  const isBlank = colour === NO_COLOUR && (text === '' || text === '0');
  context.beginPath();
  if (isCopy) context.rect(x + 1, y + 1, width - 2, height - 2);
  if (isBlank) {
    context.moveTo(x + 0.3 * width, y + 0.7 * height);
    context.lineTo(x + 0.7 * width, y + 0.3 * height);
  }
  context.setLineDash(isCopy ? [rem / 6, rem / 8] : []);
  context.strokeStyle = css(isCopy ? colour : theme.hatch);
  context.stroke();
  if (isBlank) return;
  context.fillStyle = colour === NO_COLOUR ? css(theme.muted) : isCopy ? css(theme.text) : inkOn(colour);
  context.fillText(text, x + width / 2, y + height / 2 + rem / 24);
}

function paintBoxes(easel: Easel, looks: CellLooks, theme: ThemeColours, progress: number): void {
  const { context, sheet, cell, rem } = easel;
  const side = Math.min(cell.width, cell.height) / rem;
  const gap = side < GAPPED ? 0 : Math.round(rem / (side < 1 ? 16 : 8));
  context.font = `500 ${FONT * rem}px ${token('--font-mono')}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.lineWidth = rem / 12;
  const boxAt = (x: number, y: number): Box => {
    const [left, top] = [Math.round(x * cell.width), Math.round(y * cell.height)];
    return [
      left,
      top,
      Math.round((x + 1) * cell.width) - left - gap,
      Math.round((y + 1) * cell.height) - top - gap,
    ];
  };
  const draw = (index: number, from: number): void => {
    const between = (of: (index: number) => number): number => of(from) + (of(index) - of(from)) * progress;
    const box = boxAt(between(sheet.xOf), between(sheet.yOf));
    context.fillStyle = css(fillOf(looks, index, theme));
    context.fillRect(...box);
    if (side >= DETAILED) paintDetail(easel, looks, index, box, theme);
  };
  const moving: [number, number][] = [];
  for (let index = 0; index < sheet.count; index += 1) {
    const from = progress < 1 ? (looks.cameFrom?.(index) ?? -1) : -1;
    if (from < 0) draw(index, index);
    else {
      context.fillStyle = css(theme.padding);
      context.fillRect(...boxAt(sheet.xOf(index), sheet.yOf(index)));
      moving.push([index, from]);
    }
  }
  for (const [index, from] of moving) draw(index, from);
}

/** `progress` goes from 0 to 1 while cells slide. */
export function paint(easel: Easel, looks: CellLooks, progress: number): void {
  const { context, sheet, cell } = easel;
  context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  if (looks.isPicture || sheet.count > MOST_BOXES || Math.min(cell.width, cell.height) < 1)
    paintPixels(easel, looks, themeColours());
  else paintBoxes(easel, looks, themeColours(), progress);
}
