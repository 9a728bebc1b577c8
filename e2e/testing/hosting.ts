import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveSite } from '../../cli/serve/server.ts';

const DIST = process.env.RINGSIDE_DIST ?? 'dist';

/** A copy of the build behind the server of `ringside serve`, which a test can watch, change and stop. */
export async function host({ base = '', folder = DIST, port: wanted = 0 } = {}) {
  const root = mkdtempSync(join(tmpdir(), 'ringside-site-'));
  process.on('exit', () => rmSync(root, { recursive: true, force: true }));
  cpSync(folder, join(root, base), { recursive: true });
  const server = await serveSite(root, '127.0.0.1', wanted);
  const requests: IncomingMessage[] = [];
  server.on('request', (request) => requests.push(request));
  const { port } = server.address() as AddressInfo;
  const stop = () => server.close().closeAllConnections();
  /** The file that is served at a path. */
  const fileAt = (path: string) => join(root, path.replace(/\/$/, '/index.html'));
  return { fileAt, requests, port, url: `http://127.0.0.1:${port}${base}/`, stop, [Symbol.dispose]: stop };
}
