import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { SMALL } from '../engine/testing/harness.ts';
import { writeWorkspace } from '../formats/archive/workspace.ts';
import pkg from '../package.json' with { type: 'json' };

const MAIN = join(import.meta.dirname, '../bin/ringside.js');
const folder = mkdtempSync(join(tmpdir(), 'ringside-cli-'));
afterAll(() => rmSync(folder, { recursive: true }));

function ringside(args: string[], input?: string) {
  return spawnSync(process.execPath, [MAIN, ...args], {
    cwd: folder,
    encoding: 'utf8',
    input,
    maxBuffer: 2 ** 26,
  });
}

function script(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return name;
}

const RIGHT = `${SMALL.bfv}x = encrypt([1, 2, 3])\ny = relinearize(square(x))\noutput y\n`;
const REFUSED = `${SMALL.bfv}x = encrypt([1, 2, 3])\ny = rotate_rows(square(x), 1)\noutput y\n`;

describe('the frame', () => {
  test('prints its version and help', () => {
    expect(ringside(['--version'])).toMatchObject({ status: 0, stdout: `${pkg.version}\n` });
    expect(ringside(['--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/run.*fix.*expand/s),
    });
  });

  test.each([[[]], [['run', 'a.he', '--jsno']], [['run', 'missing.he']], [['explain', 'nothing']]])(
    '%j is a wrong call',
    (args) => {
      const { status, stdout, stderr } = ringside(args);
      expect([status, stdout]).toEqual([2, '']);
      expect(stderr).toMatch(/error|Usage/);
      expect(stderr).not.toMatch(/^\s+at /m);
    },
  );

  test('is quiet when its reader leaves', async () => {
    const child = spawn(process.execPath, [MAIN, 'explain', 'limit']);
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([stderr, status]).toEqual([[], 0]);
  });
});

describe('run', () => {
  test('prints a table and the outputs, for a script saved as UTF-16', () => {
    const { status, stdout } = ringside(['run', script('wide.he', Buffer.from(`\ufeff${RIGHT}`, 'utf16le'))]);
    expect(status).toBe(0);
    expect(stdout).toMatch(/7 +y +square, relinearize +1 +2 +\d+ +[\d.]+ +ok/);
    expect(stdout).toContain('y = [1, 4, 9]\n  correct');
  });

  test('a small value that differs within the tolerance is shown with digits, and not as zero', () => {
    const text = `${SMALL.ckks}output y = encrypt([1e-14])\n`;
    const { stdout } = ringside(['run', script('small.he', text)]);
    expect(Math.abs(Number(/differs: (\S+), not 1e-14/.exec(stdout)![1]))).toBeGreaterThan(0);
  });

  test("shows an error with its line, SEAL's words and its fix", () => {
    const { status, stderr } = ringside(['run', '-'], REFUSED);
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /-:7:5: error not-relinearized: .*\n {2}7 \| y = rotate_rows\(square\(x\), 1\)\n {4}\| {5}\^{25}\n {2}SEAL says: .*\n {2}fix: /,
    );
  });

  test('--json prints all of a large report, with large integers as strings', () => {
    const settings = SMALL.bfv.replace('65537', '59 bits');
    const outputs = ['x', 'a', 'b', 'c'].map((name) => `${name} = x\noutput ${name}[0:1024]`).join('\n');
    const { status, stdout } = ringside(
      ['run', '-', '--json'],
      `${settings}x = encrypt(9007199254740993)\ny = encrypt([5])\noutput y\n${outputs}`,
    );
    const report = JSON.parse(stdout);
    expect([status, stdout.length > 2 ** 17]).toEqual([0, true]);
    expect(report).toMatchObject({
      parameters: {
        scheme: 'bfv',
        degree: 1024,
        coeff_bits: [50, 50, 50],
        plain_modulus: expect.any(String),
        scale: null,
        security: 'none',
      },
      keys: { relin: false, galois_steps: [] },
      outputs: { y: { values: [5], expected: [5], max_error: 0, status: 'correct' } },
    });
    expect(report.outputs.x.values[1023]).toBe('9007199254740993');
    expect(report.steps[1]).toMatchObject({
      line: 6,
      op: 'encrypt',
      size: 2,
      scale: null,
      noise_budget: expect.any(Number),
    });
  });

  test('a file that cannot be read is a diagnostic', () => {
    mkdirSync(join(folder, 'folder'));
    truncateSync(join(folder, script('huge', '')), 2 ** 31);
    const { status, stdout } = ringside(
      ['run', '-', '--json'],
      `${SMALL.bfv}a = load("gone")\nb = load("folder")\nc = load("huge")`,
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout).diagnostics.slice(-3)).toMatchObject([
      { code: 'bad-file', line: 6, message: expect.stringContaining('no such file') },
      { code: 'bad-file', line: 7, message: expect.stringContaining('a folder') },
      { code: 'limit', line: 8 },
    ]);
  });

  test('--out writes files that load, guards the secret key, and overwrites nothing', () => {
    const args = ['run', script('right.he', RIGHT), '--out', 'out'];
    const secret = join(folder, 'out/secret_key.seal');
    expect(ringside(args).status).toBe(0);
    expect(readdirSync(join(folder, 'out'), { recursive: true, encoding: 'utf8' }).toSorted()).toEqual([
      'outputs',
      join('outputs', 'y.seal'),
      'parameters.seal',
      'public_key.seal',
      'relin_keys.seal',
      'secret_key.seal',
    ]);
    if (process.platform !== 'win32') expect(statSync(secret).mode & 0o777).toBe(0o600);
    const before = readFileSync(secret);
    expect(ringside(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
    expect(readFileSync(secret).equals(before)).toBe(true);
    expect(ringside([...args, '--force']).status).toBe(0);
    expect(readFileSync(secret).equals(before)).toBe(false);
    const reading =
      'parameters: "parameters.seal"\nsecret_key: "secret_key.seal"\nsecurity: none\ny = load("outputs/y.seal", length: 3)\noutput y';
    expect(ringside(['run', script('out/read.he', reading)]).stdout).toContain('y = [1, 4, 9]');
  });

  test('reads a workspace file', async () => {
    const files = new Map([['pay.csv', new TextEncoder().encode('pay\n10\n20\n')]]);
    const text = `${SMALL.bfv}x = encrypt(column("pay.csv", "pay"))\noutput x`;
    const { bytes } = await writeWorkspace({ name: 'Pay', text, files, keySets: [] });
    expect(ringside(['run', script('pay.zip', bytes)]).stdout).toContain('x = [10, 20]');
    expect(ringside(['run', script('cut.zip', bytes.slice(0, 100))])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cut.zip'),
    });
  });
});

describe('fix and expand', () => {
  test('fix prints the mended script', () => {
    expect(ringside(['fix', '-'], REFUSED)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('relinearize(square(x))'),
    });
  });

  test('fix prints a script that it cannot mend as it stands', () => {
    expect(ringside(['fix', '-'], 'y = = 1\n')).toMatchObject({ status: 1, stdout: 'y = = 1\n' });
  });

  test('expand prints calls that give the same result', () => {
    const { stdout } = ringside(['expand', '-'], `${SMALL.bfv}x = encrypt([1, 2, 3])\ny = x^2 + 1\noutput y`);
    expect(stdout).toContain('square(');
    expect(ringside(['run', '-'], stdout).stdout).toContain('y = [2, 5, 10]');
  });
});
