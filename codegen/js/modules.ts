import { layOut, type SourceLine, paragraphs, textFile, textOf } from '../print/code.ts';
import { libraryOf } from '../print/library.ts';
import { spaced } from '../print/shared.ts';
import {
  type Definition,
  definitionsOf,
  importsOf,
  link,
  type LinkedModule,
  namesIn,
  type SourceModule,
} from '../print/usage.ts';
import type { ProjectFile } from '../project.ts';
import type { PrintedFunction, Side } from '../target.ts';
import { dialect, typeName } from './dialect.ts';
import { cleartextSource } from './runtime/cleartext.ts';
import { clientSource } from './runtime/client.ts';
import { helpersSource } from './runtime/helpers.ts';
import { assetsSource, messagesSource } from './runtime/messages.ts';
import { parametersSource } from './runtime/parameters.ts';
import { SERVER_SOURCE } from './runtime/server.ts';

/** The sources serve JavaScript and TypeScript alike: types, and what stands between « and », are only for the latter. */
export interface Flavour {
  typed: boolean;
  /** Where node-seal is imported from. */
  sealModule: string;
}

const DEFINES = /^(?:export )?(?:async )?(?:function|class|const|let|type) (\w+)/m;
const TYPE = /^(?:export )?type /m;

const SEAL_TYPES = `BatchEncoder CKKSEncoder Ciphertext ClassHandle Decryptor Encryptor Evaluator MainModule
  Plaintext RelinKeys SEALContext`.split(/\s+/);

const PACKAGES: Record<string, string> = {
  'node:assert': 'ok',
  'node:crypto': 'hash randomFillSync',
  'node:events': 'once',
  'node:fs': 'existsSync mkdirSync mkdtempSync readFileSync readdirSync renameSync rmSync writeFileSync',
  'node:fs/promises': 'readFile',
  'node:path': 'join',
  'node:test': 'test',
  'node:util': 'parseArgs',
  'node:worker_threads': 'Worker parentPort workerData',
  '@hono/node-server': 'serve',
  hono: 'Hono',
  'hono/body-limit': 'bodyLimit',
  'hono/cors': 'cors',
};

export function extensionOf({ typed }: Flavour): string {
  return typed ? 'ts' : 'js';
}

function resolve(text: string, { typed }: Flavour): string {
  return text.replace(/«([^]*?)»/g, typed ? '$1' : '');
}

export function sourceModule(
  stem: string,
  head: string,
  source: string,
  flavour: Flavour,
  isEntry = false,
): SourceModule {
  const definitions = definitionsOf(resolve(source, flavour), DEFINES).filter(
    ({ lines }) => flavour.typed || !TYPE.test(lines.map(textOf).join()),
  );
  return { stem, head: [`// ${head}`], definitions, isEntry };
}

function functionOf(
  { name, summary, parameters, returns, body, locals }: PrintedFunction,
  flavour: Flavour,
): Definition {
  const { typed } = flavour;
  const used = namesIn(body, '//');
  const all = [['tools', 'Tools'], ...parameters.map((each) => [each.name, typeName(each)])];
  const items = all.map(
    ([parameter = '', type]) => `${used.has(parameter) ? '' : '_'}${parameter}${typed ? `: ${type}` : ''}`,
  );
  const result = returns.depth > 0 && returns.item === 'Ciphertext' ? '' : `: ${typeName(returns)}`;
  const signature = layOut(
    { open: `function ${name}(`, items, close: `)${typed ? result : ''} {` },
    dialect.style,
  );
  // A user's comment may have these marks too. Only the lines that start a list have types.
  const lines = body.map((line) =>
    typeof line === 'string' && /^ *(const|using) /.test(line) ? resolve(line, flavour) : line,
  );
  return { name, locals, lines: [`/** ${summary} */`, ...signature, ...lines, '}'] };
}

/** The library of one side: everything but its commands. */
export function libraryModules(side: Side, flavour: Flavour): SourceModule[] {
  return libraryOf(side, {
    sources: {
      server: SERVER_SOURCE,
      client: clientSource(side),
      cleartext: cleartextSource(side),
      parameters: parametersSource(side),
      helpers: helpersSource(side),
      messages: messagesSource(side),
      assets: assetsSource(side),
    },
    module: (stem, head, source, isEntry) => sourceModule(stem, head, source, flavour, isEntry),
    define: (functions) => functions.map((each) => functionOf(each, flavour)),
  });
}

function importLines(from: string, items: string[], open = 'import {'): string[] {
  return items.length > 0
    ? layOut({ open, items, close: `} from '${from}';`, padded: true }, dialect.style)
    : [];
}

function imports(module: LinkedModule, modules: LinkedModule[], flavour: Flavour): string[] {
  const { needs, stem } = module;
  const types = new Set(
    modules
      .flatMap(({ definitions }) => definitions)
      .filter(({ lines }) => TYPE.test(lines.map(textOf).join()))
      .map(({ name }) => name),
  );
  // A worker has statements of its own, and the test loads its server from either folder.
  const own = importsOf(module, modules).flatMap(([from, all]) => {
    const names = (from === 'worker' ? all.filter((name) => types.has(name)) : all).toSorted();
    const path = `./${from}.${extensionOf(flavour)}`;
    if (stem === 'test' && from === 'server') return [];
    const values = names.filter((name) => !types.has(name));
    const together = importLines(
      path,
      names.map((name) => (types.has(name) ? `type ${name}` : name)),
    );
    if (values.length > 0 && together.length === 1) return together;
    return [
      ...importLines(
        path,
        names.filter((name) => types.has(name)),
        'import type {',
      ),
      ...importLines(path, values),
    ];
  });
  return [
    ...(stem === 'main' ? ["import './check-node.js';"] : []),
    ...Object.entries(PACKAGES).flatMap(([from, names]) =>
      importLines(
        from,
        names.split(' ').filter((name) => needs.has(name)),
      ),
    ),
    ...(needs.has('initialize') ? [`import initialize from '${flavour.sealModule}';`] : []),
    ...importLines(
      'node-seal',
      flavour.typed ? SEAL_TYPES.filter((name) => needs.has(name)) : [],
      'import type {',
    ),
    ...(needs.has('manifest') ? ["import manifest from './manifest.json' with { type: 'json' };"] : []),
    ...own,
  ];
}

function exported({ name, lines }: Definition): Definition {
  const start = lines.findIndex((line) => DEFINES.test(textOf(line)));
  const line = textOf(lines[start] ?? '').replace(
    /^(?=async |function |class |const |let |type )/m,
    'export ',
  );
  return { name, lines: lines.with(start, line) };
}

/** Only what other modules use is exported. */
export function moduleFiles(sources: SourceModule[], flavour: Flavour): ProjectFile[] {
  const modules = link(sources, '//');
  const wanted = new Set(modules.flatMap(({ needs }) => [...needs]));
  return modules.map((module) => {
    const definitions = module.definitions.map((each) =>
      !module.isEntry && wanted.has(each.name ?? '') ? exported(each) : each,
    );
    const parts: SourceLine[][] = [module.head, imports(module, modules, flavour), spaced(definitions)];
    return textFile(
      `${module.stem}.${extensionOf(flavour)}`,
      flavour.typed ? 'typescript' : 'javascript',
      paragraphs(parts),
    );
  });
}
