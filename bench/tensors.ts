/** Row by row. */
export interface Tensor {
  shape: number[];
  values: number[];
}

/** Spread over ±`size`, to four digits, and the same in every run. */
export function noise(shape: number[], seed: number, size = 1): Tensor {
  const length = shape.reduce((a, b) => a * b);
  const wave = (index: number): number => Math.sin(seed + 12.9898 * index * (1 + index / 97));
  return { shape, values: Array.from({ length }, (_, index) => size * Number(wave(index).toFixed(4))) };
}

export function mapped({ shape, values }: Tensor, change: (value: number, index: number) => number): Tensor {
  return { shape, values: values.map(change) };
}

export function rowsOf({ shape: [count = 1], values }: Tensor): number[][] {
  const width = values.length / count;
  return Array.from({ length: count }, (_, row) => values.slice(row * width, (row + 1) * width));
}

export function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((total, value, index) => total + value * (b[index] ?? NaN), 0);
}

export function dense(weights: Tensor, x: readonly number[], bias?: Tensor): number[] {
  return rowsOf(weights).map((row, index) => dot(row, x) + (bias?.values[index] ?? 0));
}
