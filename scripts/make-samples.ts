/** Writes the files in public/data that are our own. Run: node scripts/make-samples.ts */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeKeyFiles } from './samples/keys.ts';
import { drawPadlock } from './samples/picture.ts';
import { inventSalaries } from '../course/invented/salaries.ts';

const files = new Map<string, Uint8Array | string>(await makeKeyFiles())
  .set('padlock.png', drawPadlock())
  .set('salaries.csv', inventSalaries(200));

for (const [name, content] of files)
  writeFileSync(join(import.meta.dirname, '../public/data', name), content);
