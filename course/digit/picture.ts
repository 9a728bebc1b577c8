// Strokes become a picture in the manner of MNIST. A network reads little else well.
export type PenPoint = readonly [x: number, y: number];
export type Stroke = readonly PenPoint[];

export const SIDE = 28;
/** MNIST's digits fit a box of 20 pixels, ink included. */
const BOX = 20;
/** In pixels, whatever the size of the drawing: about that of MNIST's strokes. */
const PEN_WIDTH = 2.4;

function extent(points: readonly PenPoint[], axis: 0 | 1): { middle: number; size: number } {
  const low = points.reduce((least, point) => Math.min(least, point[axis]), Infinity);
  const high = points.reduce((most, point) => Math.max(most, point[axis]), -Infinity);
  return { middle: (low + high) / 2, size: high - low };
}

function distanceToLine([x, y]: PenPoint, [fromX, fromY]: PenPoint, [toX, toY]: PenPoint): number {
  const [alongX, alongY] = [toX - fromX, toY - fromY];
  const share = ((x - fromX) * alongX + (y - fromY) * alongY) / (alongX ** 2 + alongY ** 2 || 1);
  const nearest = Math.min(1, Math.max(0, share));
  return Math.hypot(x - fromX - nearest * alongX, y - fromY - nearest * alongY);
}

const PIXELS = Array.from({ length: SIDE ** 2 }, (_, index): PenPoint => [
  index % SIDE,
  Math.floor(index / SIDE),
]);

function inked(strokes: readonly Stroke[]): number[] {
  const lines = strokes.flatMap((stroke) =>
    stroke.map((to, index) => [stroke[index - 1] ?? to, to] as const),
  );
  return PIXELS.map((pixel) => {
    const distance = lines.reduce((least, line) => Math.min(least, distanceToLine(pixel, ...line)), Infinity);
    return Math.min(1, Math.max(0, (PEN_WIDTH + 1) / 2 - distance));
  });
}

function centreOfMass(picture: readonly number[], axis: 0 | 1): number {
  const moment = PIXELS.reduce((total, pixel, index) => total + pixel[axis] * (picture[index] ?? 0), 0);
  return moment / picture.reduce((total, ink) => total + ink, 0);
}

/** Ink from 0 to 1, row by row: scaled to fit the box, with its centre of mass in the middle. Strokes may be in any unit. */
export function pictureOf(strokes: readonly Stroke[]): number[] {
  const [across, down] = [extent(strokes.flat(), 0), extent(strokes.flat(), 1)];
  const scale = (BOX - PEN_WIDTH) / (Math.max(across.size, down.size) || 1);
  const around = (left: number, top: number): number[] =>
    inked(
      strokes.map((stroke) =>
        stroke.map(([x, y]) => [left + (x - across.middle) * scale, top + (y - down.middle) * scale]),
      ),
    );
  const boxed = around(SIDE / 2, SIDE / 2);
  return around(SIDE - centreOfMass(boxed, 0), SIDE - centreOfMass(boxed, 1));
}
