// Follows docs/tutorial.md as a reader would. A code block that starts with a file's name is saved under it, and the
// comments of a shell block are what it prints.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT } from '../scripts/lib/dependencies.js';
import { tool } from '../scripts/native/toolchain.ts';

const page = readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8');
const blocks = [...page.matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, text]) => ({
  language,
  text,
}));

function emptyFolder() {
  const home = mkdtempSync(join(tmpdir(), 'ringside-tutorial-'));
  onTestFinished(() => rmSync(home, { recursive: true, force: true }));
  const [bin, cwd] = [join(home, 'bin'), join(home, 'work')];
  for (const folder of [bin, cwd]) mkdirSync(folder);
  symlinkSync(join(ROOT, 'bin/ringside.js'), join(bin, 'ringside'));
  copyFileSync(join(ROOT, 'public/data/penguins.csv'), join(cwd, 'penguins.csv'));
  const PATH = [bin, dirname(tool('python')), process.env.PATH].join(delimiter);
  // `pip install` must find all that it is asked for among the native tests' packages.
  return { cwd, env: { ...process.env, PATH, PIP_NO_INDEX: '1' } };
}

/** Starts it on a free port, and gives its address. */
async function serve(commands: string, shell: ReturnType<typeof emptyFolder>): Promise<string> {
  const text = commands.replace('--port 8000', '--port 0').replace('python main.py', 'exec $&');
  const server = spawn('sh', ['-ec', text], { ...shell, stdio: ['ignore', 'pipe', 'inherit'] });
  const ended = once(server, 'close');
  onTestFinished(async () => {
    server.kill();
    await ended;
  });
  for await (const line of createInterface(server.stdout)) {
    const address = /http:\/\/127\.0\.0\.1:\d+/.exec(line);
    if (address) return address[0];
  }
  throw new Error('The server ended before it listened.');
}

test('the tutorial leads from a table to an answer over HTTP', async () => {
  const shell = emptyFolder();
  let [address, printed] = ['', ''];
  for (const { language, text } of blocks) {
    const comments = [...text.matchAll(/^# (.*)/gm)].map(([, comment]) => comment);
    if (language !== 'sh') writeFileSync(join(shell.cwd, comments[0]), text);
    else if (text.includes('main.py serve')) address = await serve(text, shell);
    else {
      const commands = text.replaceAll('http://127.0.0.1:8000', address);
      const { status, stdout } = spawnSync('sh', ['-ec', `exec 2>&1\n${commands}`], {
        ...shell,
        encoding: 'utf8',
      });
      for (const comment of comments) expect(stdout).toContain(comment);
      expect(status, stdout).toBe(text.includes('# Error') ? 1 : 0);
      printed += stdout;
      shell.cwd = join(shell.cwd, /^cd (.*)/.exec(text)?.[1] ?? '.');
    }
  }
  expect(printed).toContain('species = [1.0, 2.0]');
});
