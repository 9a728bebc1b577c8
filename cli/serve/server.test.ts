import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import { greeting, listenFailure } from './messages.ts';
import { serveSite } from './server.ts';

const folder = mkdtempSync(join(tmpdir(), 'ringside-serve-'));
mkdirSync(join(folder, 'dist/assets'), { recursive: true });
const FILES = {
  'private.txt': 'private',
  'dist/.hidden': 'private',
  'dist/index.html': '<p>page</p>',
  'dist/assets/app-1.js': 'let a;'.repeat(500),
  'dist/assets/seal-1.wasm': 'wasm',
  'dist/assets/two words.css': 'a{}',
};
for (const [name, text] of Object.entries(FILES)) writeFileSync(join(folder, name), text);

const site = join(folder, 'dist');
const server = await serveSite(site, '127.0.0.1', 0);
const { port } = server.address();

afterAll(() => {
  server.close();
  rmSync(folder, { recursive: true });
});

// Unlike fetch, this sends the path as it is written.
async function ask(path, options = {}) {
  const response = await new Promise((resolve, reject) => {
    request({ host: '127.0.0.1', port, path, ...options }, resolve)
      .on('error', reject)
      .end();
  });
  return { status: response.statusCode, headers: response.headers, body: await buffer(response) };
}

describe('the server', () => {
  test.each([
    ['/', 'text/html; charset=utf-8', 'dist/index.html'],
    ['/?from=slides', 'text/html; charset=utf-8', 'dist/index.html'],
    ['/assets/app-1.js', 'text/javascript; charset=utf-8', 'dist/assets/app-1.js'],
    ['/assets/seal-1.wasm', 'application/wasm', 'dist/assets/seal-1.wasm'],
    ['/assets/two%20words.css', 'text/css; charset=utf-8', 'dist/assets/two words.css'],
  ])('serves %s as %s, under the policy', async (path, type, file) => {
    const { status, headers, body } = await ask(path);
    expect([status, headers['content-type'], String(body)]).toEqual([200, type, FILES[file]]);
    expect(headers['content-security-policy']).toContain("default-src 'none'");
  });

  test.each([
    '/../private.txt',
    '/%2e%2e/private.txt',
    '/assets/..%2f..%2fprivate.txt',
    '/.hidden',
    '/assets/',
    '/%',
    '/index.html%00',
  ])('has nothing at %s', async (path) => {
    expect((await ask(path)).status).toBe(404);
  });

  test('compresses for those who accept it', async () => {
    const accepting = (encoding) => ask('/assets/app-1.js', { headers: { 'Accept-Encoding': encoding } });
    expect(String(gunzipSync((await accepting('gzip, deflate')).body))).toBe(FILES['dist/assets/app-1.js']);
    expect((await accepting('gzip;q=0.5')).headers['content-encoding']).toBe('gzip');
    expect((await accepting('gzip;q=0')).headers['content-encoding']).toBeUndefined();
  });

  test('lets browsers keep hashed files, and ask again for the page', async () => {
    expect((await ask('/assets/app-1.js')).headers['cache-control']).toContain('immutable');
    const { headers } = await ask('/');
    expect(headers['cache-control']).toBe('no-cache');
    expect((await ask('/', { headers: { 'If-None-Match': headers.etag } })).status).toBe(304);
  });

  test('takes no uploads', async () => {
    expect((await ask('/', { method: 'POST' })).status).toBe(405);
    expect(await ask('/', { method: 'HEAD' })).toMatchObject({ status: 200, body: { length: 0 } });
  });
});

describe('its messages', () => {
  test('name a port that is in use', async () => {
    const error = await serveSite(site, '127.0.0.1', port).catch((failure) => failure);
    expect(listenFailure(error, '127.0.0.1', port)).toContain(`Port ${port} is in use`);
  });

  test('give the room its address, and a warning, only when the room can reach it', () => {
    const own = ['192.0.2.7'];
    const room = greeting({ address: '0.0.0.0', family: 'IPv4', port: 80 }, own);
    expect(room).toContain('http://192.0.2.7:80/');
    expect(room).toContain('plain HTTP');
    const alone = greeting({ address: '::1', family: 'IPv6', port: 80 }, own);
    expect(alone).toContain('http://[::1]:80/');
    expect(alone).not.toMatch(/192\.0\.2\.7|plain HTTP/);
  });
});
