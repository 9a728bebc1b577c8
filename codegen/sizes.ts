import { formatBytes } from '../formats/common/units.ts';
import type { MessageSizes } from './project.ts';

export function describeSizes({ keys, request, reply }: MessageSizes): string {
  const once =
    keys > 0 ? ` The evaluation keys are ${formatBytes(keys)}, and over HTTP they are sent once.` : '';
  return `A request is ${formatBytes(request)}, and a reply ${formatBytes(reply)}.${once}`;
}
