// The ten digits as strokes on a pad of 100 by 100, for those who would rather not draw.
import type { PenPoint, Stroke } from './picture.ts';

const ARC_POINTS = 24;

/** Part of an ellipse. Angles are in degrees, clockwise from three o'clock. */
function arc(x: number, y: number, across: number, down: number, from: number, to: number): PenPoint[] {
  return Array.from({ length: ARC_POINTS + 1 }, (_, index) => {
    const angle = ((from + ((to - from) * index) / ARC_POINTS) * Math.PI) / 180;
    return [x + across * Math.cos(angle), y + down * Math.sin(angle)];
  });
}

// prettier-ignore
export const WRITTEN_DIGITS: readonly (readonly Stroke[])[] = [
  [arc(50, 50, 21, 32, 0, 360)],
  [[[40, 29], [54, 18], [52, 82]]],
  [[...arc(50, 35, 18, 17, 190, 400), [30, 81], [73, 81]]],
  [[...arc(48, 33, 18, 15, 205, 450), ...arc(48, 65, 21, 17, 270, 515)]],
  [[[38, 18], [28, 58], [74, 58]], [[63, 24], [60, 84]]],
  [[[71, 19], [38, 19], ...arc(48, 63, 21, 19, 232, 510)]],
  [[...arc(62, 62, 31, 44, 275, 180), ...arc(50, 65, 19, 17, 180, -170)]],
  [[[28, 20], [72, 20], [44, 83]]],
  [arc(50, 33, 16, 15, 0, 360), arc(50, 65, 19, 17, 0, 360)],
  [[...arc(49, 35, 18, 17, 360, 0), [58, 84]]],
];
