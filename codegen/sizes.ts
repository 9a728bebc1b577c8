import { formatBytes } from '../formats/common/units.ts';
import type { Project } from './project.ts';

export function describeSizes({
  split,
  sizes: { keys, request, reply },
}: Pick<Project, 'split' | 'sizes'>): string {
  const each = `A request is ${formatBytes(request)}, and a reply ${formatBytes(reply)}.`;
  const first = `The first request, with the evaluation keys, is ${formatBytes(keys + request)}.`;
  return `${each} ${first}${split ? '' : ' A client and a server that are exported apart may send less.'}`;
}
