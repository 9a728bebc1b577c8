import * as z from 'zod/mini';
import { badFile, damaged, guarded } from '../bytes/problems.ts';

/** A stored format is at this version, unless its reader names a later one. docs/formats.md specifies them. */
export const FORMAT_VERSION = 1;

export function checkVersion(version: number, newest = FORMAT_VERSION): void {
  if (version > newest)
    throw badFile(
      `was made by a newer Ringside: it has format version ${version}, and this one reads version ${newest}. Update Ringside, or reload the page.`,
    );
  if (!(version >= FORMAT_VERSION)) throw damaged(`it gives ${version} as its format version`);
}

export function parseJson(text: string): unknown {
  return guarded<unknown>(
    () => JSON.parse(text),
    () => damaged('its manifest is not valid JSON'),
  );
}

export function checkShape<T>(schema: z.ZodMiniType<T>, value: unknown): T {
  const result = z.safeParse(schema, value, { jitless: true });
  if (result.success) return result.data;
  const path = result.error.issues[0]?.path.join('.');
  throw damaged(path ? `"${path}" in its manifest is missing or wrong` : 'its manifest is not a JSON object');
}
