import { itemAt } from '../../graph/nodes.ts';
import { chebyshevAt } from '../../graph/chebyshev.ts';

/** An odd polynomial that stays from `low` to `high` over [gap, 1], and from 0 to `high` before that. */
export interface Stage {
  coefficients: number[];
  low: number;
  high: number;
}

/** Gauss-Jordan elimination on rows that end in their right-hand side. */
function solve(system: number[][]): number[] {
  let rows = system;
  for (const column of system.keys()) {
    const size = (row: number[]): number => Math.abs(row[column] ?? 0);
    const pivot = rows.slice(column).reduce((best, row) => (size(row) > size(best) ? row : best));
    const unit = pivot.map((value) => value / (pivot[column] ?? 1));
    const others = rows
      .filter((row) => row !== pivot)
      .map((row) => row.map((value, at) => value - (row[column] ?? 0) * (unit[at] ?? 0)));
    rows = others.toSpliced(column, 0, unit);
  }
  return rows.map((row) => row.at(-1) ?? 0);
}

/** Spaced as an odd polynomial's swings are: by Chebyshev's points in x^2. */
function pointsOn(gap: number, count: number): number[] {
  return Array.from({ length: count + 1 }, (_, index) =>
    Math.sqrt(gap ** 2 + (1 - gap ** 2) * Math.sin((Math.PI * index) / (2 * count)) ** 2),
  );
}

function peakBetween(height: (x: number) => number, from: number, to: number): number {
  let [low, high] = [from, to];
  for (let round = 0; round < 24; round += 1) {
    const [middle, nudge] = [(low + high) / 2, (high - low) / 1000];
    if (height(middle - nudge) < height(middle + nudge)) low = middle - nudge;
    else high = middle + nudge;
  }
  return (low + high) / 2;
}

function turningPoints(coefficients: readonly number[], grid: readonly number[]): number[] {
  const values = grid.map((x) => chebyshevAt(coefficients, x));
  return grid.slice(1, -1).flatMap((_, index) => {
    const [before = 0, here = 0, after = 0] = values.slice(index, index + 3);
    if ((here - before) * (after - here) > 0) return [];
    return [
      peakBetween(
        (x) => Math.sign(here - before) * chebyshevAt(coefficients, x),
        itemAt(grid, index),
        itemAt(grid, index + 2),
      ),
    ];
  });
}

/** The polynomial whose error swings evenly, up and down, at these points. */
function levelled(points: readonly number[]): number[] {
  const odd = (x: number): number[] =>
    points.slice(1).map((_, index) => Math.cos((2 * index + 1) * Math.acos(Math.min(1, x))));
  return solve(points.map((x, index) => [...odd(x), (-1) ** index, 1]))
    .slice(0, -1)
    .flatMap((value) => [0, value]);
}

/** Remez's exchange for the odd polynomial nearest to 1 on [gap, 1]. Null where rounding defeats it. */
export function bestStage(degree: number, gap: number): Stage | null {
  const terms = (degree + 1) / 2;
  const grid = pointsOn(gap, 12 * terms);
  let points = pointsOn(gap, terms);
  let coefficients: number[] = [];
  for (let round = 0; round < 6 && points.length === terms + 1; round += 1) {
    coefficients = levelled(points);
    points = [gap, ...turningPoints(coefficients, grid), 1];
  }
  const values = points.map((x) => chebyshevAt(coefficients, x));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rising = Array.from({ length: 32 }, (_, index) => chebyshevAt(coefficients, (gap * index) / 32));
  return low > 0 && rising.every((value) => value >= -1e-9 && value <= high)
    ? { coefficients, low, high }
    : null;
}
