import { textFile } from '../print/code.ts';
import { commandLineUsage, fenced } from '../print/readme.ts';
import { TITLES } from '../print/shared.ts';
import type { SourceModule } from '../print/usage.ts';
import type { ProjectFile } from '../project.ts';
import type { Side, Target } from '../target.ts';
import { dialect } from './dialect.ts';
import { extensionOf, type Flavour, libraryModules, moduleFiles, sourceModule } from './modules.ts';
import { packageFiles, pinned } from './package.ts';
import { foldersSource, mainSource, NODE_CHECK, testSource } from './runtime/commands.ts';
import { serviceSource, WORKER_SOURCE } from './runtime/server.ts';

function commandModules(side: Side, flavour: Flavour): SourceModule[] {
  const extension = extensionOf(flavour);
  const entry = (stem: string, head: string, source: string): SourceModule =>
    sourceModule(stem, head, source, flavour, true);
  const service = (): SourceModule[] => [
    entry('service', 'The server over HTTP.', serviceSource(extension)),
    entry('worker', 'Computes off the thread that takes requests, and caches the keys.', WORKER_SOURCE),
  ];
  return [
    entry('main', TITLES[side.role], mainSource(side)),
    ...(side.role === 'server'
      ? service()
      : [entry('test', 'Runs the sample inputs.', testSource(side, extension))]),
    sourceModule('folders', 'Keys and messages as files.', foldersSource(side), flavour),
  ];
}

/** npm puts the `node` package first on the PATH of a script, so the program runs on it whatever the host has. */
function packageFields({ role }: Side, flavour: Flavour): object {
  const node = (file: string): string => `node --import ./check-node.js ${file}.${extensionOf(flavour)}`;
  return {
    scripts: {
      start: node('main'),
      test: role === 'server' ? 'npm test --prefix ../client' : node('test'),
      ...(flavour.typed ? { check: 'tsc' } : {}),
    },
    allowScripts: { node: true },
    dependencies: role === 'server' ? pinned('@hono/node-server', 'hono', 'node-seal') : pinned('node-seal'),
    optionalDependencies: pinned('node'),
    ...(flavour.typed ? { devDependencies: pinned('@types/node', 'typescript') } : {}),
  };
}

export function nodeFiles(side: Side, typed: boolean): ProjectFile[] {
  const flavour = { typed, sealModule: 'node-seal' };
  return [
    ...moduleFiles([...libraryModules(side, flavour), ...commandModules(side, flavour)], flavour),
    textFile('check-node.js', 'javascript', [NODE_CHECK]),
    ...packageFiles(side, packageFields(side, flavour)),
  ];
}

export function nodeUsage(side: Side, extension: string): string {
  return commandLineUsage(side, {
    needs:
      'It needs npm and Node 20 or later. The program itself takes Node 24.15, so `npm install` also fetches a Node into ' +
      '`node_modules/`, and `npm start` runs on that. Where your own is new enough, `--omit=optional` saves the download.',
    install: ['npm install'],
    start: (...items) => (items.length > 0 ? `npm start -- ${items.join(' ')}` : 'npm start'),
    test: 'npm test',
    hasService: true,
    client: fenced(
      extension,
      `import { Client } from './client.${extension}';`,
      '',
      'const client = await Client.create(); // or create(client.keys) of an earlier one',
      'const keys = client.evaluationKeys();',
      'const request = client.encrypt(inputs);',
      'const outputs = client.decrypt(reply, inputs);',
    ),
    server: fenced(
      extension,
      `import { Server } from './server.${extension}';`,
      '',
      'const server = await Server.create();',
      'using session = server.loadKeys(keys);',
      'const reply = server.run(session, request);',
    ),
  });
}

export const js: Target = {
  title: 'JavaScript',
  dialect,
  files: (side) => nodeFiles(side, false),
  usage: (side) => nodeUsage(side, 'js'),
};
