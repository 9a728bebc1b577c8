import type { Scalar } from '../../formats/common/values.ts';

function short(value: number): string {
  return value >= 100 ? String(Math.round(value)) : String(Number(value.toPrecision(value >= 10 ? 3 : 2)));
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  if (bytes < 999_500) return `${Math.round(bytes / 1e3)} kB`;
  return bytes < 999_500_000 ? `${short(bytes / 1e6)} MB` : `${short(bytes / 1e9)} GB`;
}

export function formatMs(ms: number): string {
  if (ms < 0.1) return '<0.1 ms';
  if (ms < 10) return `${ms.toFixed(1)} ms`;
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 120_000 ? `${Math.round(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`;
}

/** Integers in full; reals to a number of significant digits. */
export function formatScalar(value: Scalar, digits = 6): string {
  if (typeof value === 'bigint' || value === 0 || !Number.isFinite(value)) return String(value);
  const magnitude = Math.abs(value);
  if (magnitude >= 1e-4 && magnitude < 1e12) return String(Number(value.toPrecision(digits)));
  return value.toExponential(Math.min(digits - 1, 3)).replace(/\.?0*e\+?/, 'e');
}

export function formatError(error: number): string {
  if (error === 0 || (error >= 0.01 && error < 1e5)) return String(Number(error.toPrecision(2)));
  return error.toExponential(1).replace('e+', 'e');
}

export function formatScale(scale: number): string {
  return `2^${Number(Math.log2(scale).toFixed(1))}`;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
