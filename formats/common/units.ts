const UNITS = [
  ['s', 1000],
  ['ms', 1],
  ['µs', 1e-3],
] as const;

/** Three digits, from nanoseconds to seconds. */
export function formatTime(ms: number): string {
  const [unit, size] = UNITS.find(([, least]) => ms >= 0.9995 * least) ?? ['ns', 1e-6];
  const value = ms / size;
  return `${value >= 99.95 ? Math.round(value) : value.toPrecision(3)} ${unit}`;
}

/** Half the distance between the quartiles, as a share of the median. */
export function formatSpread({
  lowMs,
  medianMs,
  highMs,
}: Record<'lowMs' | 'medianMs' | 'highMs', number>): string {
  return `±${medianMs > 0 ? Math.round((50 * (highMs - lowMs)) / medianMs) : 0}%`;
}

export function formatRatio(ratio: number): string {
  return `${ratio.toFixed(ratio < 10 ? 2 : 0)}×`;
}

/** Without trailing zeros, for an axis. */
export function formatShortTime(ms: number): string {
  return formatTime(ms).replace(/\.0+ /, ' ');
}

/** For an estimate, or a time that was taken only once. */
export function formatMs(ms: number): string {
  if (ms < 0.1) return '<0.1 ms';
  if (ms < 1) return `${ms.toFixed(1)} ms`;
  return ms < 120_000
    ? formatShortTime(Number(ms.toPrecision(2))).replace(/(\.\d)0 /, '$1 ')
    : `${Math.round(ms / 60_000)} min`;
}

function short(value: number): string {
  return value >= 100 ? String(Math.round(value)) : String(Number(value.toPrecision(value >= 10 ? 3 : 2)));
}

/** Decimal units, as file managers show them. */
export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${Math.round(bytes)} B`;
  if (bytes < 999_500) return `${Math.round(bytes / 1e3)} kB`;
  if (bytes < 999_500_000) return `${short(bytes / 1e6)} MB`;
  return bytes < 999.5e9 ? `${short(bytes / 1e9)} GB` : `${short(bytes / 1e12)} TB`;
}
