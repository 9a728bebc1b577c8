import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { relative, sep } from 'node:path';
import compression from 'compression';
import serveStatic from 'serve-static';
import { SECURITY_HEADERS } from './policy.ts';

type Middleware = (request: IncomingMessage, response: ServerResponse, next: () => void) => void;

/** Resolves once the server listens; rejects with Node's error if it cannot. */
export async function serveSite(folder: string, host: string, port: number): Promise<Server> {
  // Its types ask for Express's request, but it uses only Node's.
  const compress = compression() as unknown as Middleware;
  const serve = serveStatic(folder, {
    fallthrough: false,
    redirect: false,
    setHeaders(response, path) {
      const isHashed = relative(folder, path).split(sep).includes('assets');
      response.setHeader('Cache-Control', isHashed ? 'max-age=31536000, immutable' : 'no-cache');
    },
  });
  const server = createServer((request, response) => {
    response.setHeaders(new Map(Object.entries(SECURITY_HEADERS)));
    const refuse = (): void => {
      if (response.headersSent) response.destroy();
      else response.writeHead(404).end('Not found\n');
    };
    compress(request, response, () => void serve(request, response, refuse));
  });
  await once(server.listen(port, host), 'listening');
  return server;
}
