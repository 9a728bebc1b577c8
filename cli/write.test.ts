import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { attempt, removeFolders, temporaryFolder } from '../codegen/testing/projects.ts';
import { writeFiles } from './write.ts';

afterAll(removeFolders);

function contents(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
  return Object.fromEntries(files.map((path) => [path.slice(folder.length + 1), readFileSync(path, 'hex')]));
}

const file = (path: string) => ({ path, content: () => 'new' });

test('a failure or an interrupt leaves the folder as it was', async () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'key'), 'old');
  const before = contents(folder);

  const failing = { path: 'other', content: () => Promise.reject(new Error('no room')) };
  await expect(writeFiles(folder, [file('key'), failing], true)).rejects.toThrow('no room');
  // The last move fails, since the one before it made a file of its folder.
  await expect(writeFiles(folder, [file('key'), file('a'), file('a/b')], true)).rejects.toThrow('a/b');

  const interrupted = `import { writeFiles } from ${JSON.stringify(join(import.meta.dirname, 'write.ts'))};
    const stop = () => new Promise((done) => { process.kill(process.pid, 'SIGINT'); setTimeout(done, 5000, ''); });
    await writeFiles('.', [{ path: 'key', content: () => 'new' }, { path: 'b', content: stop }], true);`;
  expect(attempt(process.execPath, ['-e', interrupted], folder).status).toBeNull();
  expect([readdirSync(folder), contents(folder)]).toEqual([['key'], before]);
});

test('run --force keeps the keys when the script has an error, and never mixes two pairs', () => {
  const folder = temporaryFolder();
  const run = (last: string) => {
    writeFileSync(join(folder, 's.he'), `degree: 4096\nx = encrypt([1, 2])\n${last}`);
    const items = [join(import.meta.dirname, 'main.ts'), 'run', 's.he', '--out', 'out', '--force'];
    return attempt(process.execPath, items, folder);
  };
  expect(run('y = rotate_rows(x, 1)\noutput y').status).toBe(0);
  const before = contents(join(folder, 'out'));
  expect(Object.keys(before)).toEqual(expect.arrayContaining(['galois_keys.seal', 'outputs/y.seal']));

  expect(run('y = x + z\noutput y')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('was kept'),
  });
  expect(contents(join(folder, 'out'))).toEqual(before);

  expect(run('output x').status).toBe(0);
  const names = ['outputs/x.seal', 'parameters.seal', 'public_key.seal', 'secret_key.seal'];
  expect(Object.keys(contents(join(folder, 'out'))).toSorted()).toEqual(names);
});
