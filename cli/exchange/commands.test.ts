import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';

const ROOT = join(import.meta.dirname, '../..');
const folder = mkdtempSync(join(tmpdir(), 'ringside-exchange-'));
afterAll(() => rmSync(folder, { recursive: true }));

const ringside = (...args) =>
  spawnSync(process.execPath, [join(ROOT, 'bin/ringside.js'), ...args], { cwd: folder, encoding: 'utf8' });
const write = (name, text) => writeFileSync(join(folder, name), text);

test("request, reply with a partner's script, and decrypt", () => {
  write('pay.csv', 'team;pay\na;7\nb;8\n');
  write(
    'owner.he',
    'degree: 2048\nplain_modulus: 17 bits\nx = encrypt(column("pay.csv", "pay"), range: [0, 10])\n',
  );
  expect(ringside('request', 'owner.he', '--out', 'ask.zip')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('x: 2 values in [0, 10]'),
  });
  expect(statSync(join(folder, 'ask.secret-keys.zip')).mode & 0o777).toBe(0o600);

  write('typo.he', '# Mine.\ny = x + nothing\noutput y\n');
  expect(ringside('reply', 'ask.zip', '--script', 'typo.he', '--out', 'answer.zip')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('typo.he:2:9: error unknown-name'),
  });
  expect(existsSync(join(folder, 'answer.zip'))).toBe(false);

  write('partner.he', 'y = x + x + 1\noutput y\n');
  expect(ringside('reply', 'ask.zip', '--script', 'partner.he', '--out', 'answer.zip').status).toBe(0);
  expect(ringside('decrypt', 'answer.zip', '--keys', 'ask.secret-keys.zip')).toMatchObject({
    status: 0,
    stdout: 'y = [15, 17]\n',
    stderr: expect.stringContaining('gives away your secret key'),
  });
  expect(
    ringside('decrypt', 'answer.zip', '--keys', join(ROOT, 'engine/exchange/fixtures/keys-1.zip')),
  ).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('made for other keys'),
  });
});
