import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { FILE_LIMITS } from './file-limits.ts';
import { LIMITS } from './limits.ts';

test('docs/limits.md states every limit, and no other', () => {
  const page = readFileSync(new URL('../../docs/limits.md', import.meta.url), 'utf8');
  const rows = [...page.matchAll(/\| ([\d,]+)(?: ([KM])iB)? +\| `(\w+)` +\|/g)];
  const stated = rows.map(([, digits, unit, name]) => [
    name,
    Number(digits.replaceAll(',', '')) * ({ K: 2 ** 10, M: 2 ** 20 }[unit] ?? 1),
  ]);
  expect(Object.fromEntries(stated)).toEqual({ ...LIMITS, ...FILE_LIMITS });
});
