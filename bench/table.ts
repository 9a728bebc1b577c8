import { format } from 'prettier';
import type { Line } from './row.ts';

export function rowText({ what, measured, against, ratio, goal, holds }: Line): string {
  return `| ${[what, measured, against, ratio, holds === false ? `${goal} **missed**` : goal].join(' | ')} |`;
}

/** Formatted as the manual is, so that it can be pasted there. */
export function tableOf(lines: readonly Line[]): Promise<string> {
  const head = ['| What | Measured | Against | Ratio | Goal |', '| - | - | - | - | - |'];
  return format([...head, ...lines.map(rowText)].join('\n'), { parser: 'markdown' });
}
