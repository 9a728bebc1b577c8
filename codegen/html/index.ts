import { js } from '../js/index.ts';
import { libraryModules, moduleFiles, sourceModule } from '../js/modules.ts';
import { packageFiles, pinned } from '../js/package.ts';
import { testSource, foldersSource, NODE_CHECK } from '../js/runtime/commands.ts';
import { textFile } from '../print/code.ts';
import { markdown, prose, shell } from '../print/readme.ts';
import { TITLES } from '../print/shared.ts';
import type { ProjectFile } from '../project.ts';
import type { Side, Target } from '../target.ts';
import { pageFiles } from './page.ts';
import { STORAGE_SOURCE, workerSource } from './worker.ts';

const SERVER = `// Serves this folder to this machine alone. Any static file server would do.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.wasm': 'application/wasm',
};

const server = createServer(async (request, response) => {
  try {
    // Parsing resolves every "..", and the Host check keeps other sites from posing as this one.
    const { hostname, pathname } = new URL(\`http://\${request.headers.host}\${request.url}\`);
    if (hostname !== 'localhost' && hostname !== '127.0.0.1') throw new Error('another host');
    const path = pathname === '/' ? '/index.html' : pathname;
    const content = await readFile(new URL(\`.\${path}\`, import.meta.url));
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream' });
    response.end(content);
  } catch {
    response.writeHead(404).end();
  }
});

server.listen(Number(process.env.PORT ?? 8080), '127.0.0.1', () => {
  console.log(\`Open http://127.0.0.1:\${server.address().port}/\`);
});`;

const PACKAGE = {
  scripts: { start: 'node serve.js', test: 'node --import ./check-node.js test.js' },
  dependencies: pinned('node-seal'),
};

// A worker has no import map, so it names the file.
const FLAVOUR = { typed: false, sealModule: './node_modules/node-seal/dist/index_throws.js' };

function files(side: Side): ProjectFile[] {
  const modules = [
    ...libraryModules(side, FLAVOUR),
    sourceModule('worker', TITLES[side.role], workerSource(side), FLAVOUR, true),
    sourceModule('storage', "What the client keeps in the browser's IndexedDB.", STORAGE_SOURCE, FLAVOUR),
    sourceModule('test', 'Runs the sample inputs, in Node.', testSource(side, 'js'), FLAVOUR, true),
    sourceModule('folders', 'Files for the test.', foldersSource(side), FLAVOUR),
  ];
  return [
    ...moduleFiles(modules, FLAVOUR),
    textFile('check-node.js', 'javascript', [NODE_CHECK]),
    ...pageFiles(side),
    textFile('serve.js', 'javascript', [SERVER]),
    ...packageFiles(side, PACKAGE),
  ];
}

function usage({ role }: Side): string {
  const use =
    role === 'client'
      ? 'Give it the address of a running server, and press Ask. Or press Encrypt, download the files into one folder for the server, and then pick its ' +
        "`reply.txt` and `output-` files together. The keys stay in this browser's IndexedDB, unencrypted, until you clear the site's data."
      : 'The page runs the sample at once. Change the inputs in its text box to run others.';
  return markdown(
    prose(
      'It needs npm, Node 20 or later, and a browser with WebAssembly exceptions and `using` declarations, such as a current Chrome or Firefox.',
    ),
    shell('npm install', 'npm start'),
    prose(`Open the address that it prints; \`PORT\` sets the port. ${use}`),
    prose(
      'There is no build step. To host the page, serve this folder with `node_modules/node-seal/` in it; ' +
        'whoever can open the page can then read every file here. It needs HTTPS or localhost.',
    ),
    prose(
      '`client.js` is a library for other pages too. `npm test` runs the sample inputs on Node 24.15 or later.',
    ),
  );
}

/** With a split, the page is the client, and the server is the one for Node. */
export const html: Target = {
  title: 'Web page',
  dialect: js.dialect,
  files: (side) => (side.role === 'server' ? js.files(side) : files(side)),
  usage: (side) => (side.role === 'server' ? js.usage(side) : usage(side)),
};
