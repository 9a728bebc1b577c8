import { flat, layOut, type SourceLine, paragraphs, textFile, textOf } from '../print/code.ts';
import { libraryOf } from '../print/library.ts';
import { spaced, TITLES } from '../print/shared.ts';
import { WIDTH } from '../print/text.ts';
import {
  type Definition,
  definitionsOf,
  importsOf,
  link,
  type LinkedModule,
  type SourceModule,
} from '../print/usage.ts';
import type { ProjectFile } from '../project.ts';
import type { PrintedFunction, Side } from '../target.ts';
import { dialect, typeName } from './dialect.ts';
import { cleartextSource } from './runtime/cleartext.ts';
import { clientSource } from './runtime/client.ts';
import { foldersSource, mainSource, testSource } from './runtime/commands.ts';
import { helpersSource } from './runtime/helpers.ts';
import { ASSETS_SOURCE, MESSAGES_SOURCE } from './runtime/messages.ts';
import { parametersSource } from './runtime/parameters.ts';
import { SERVER_SOURCE, SERVICE_SOURCE } from './runtime/server.ts';

const DEFINES = /^(?:def|class) (\w+)|^(\w+)(?::.*)? = /m;

/** Modules that are imported whole, and the names that others offer. */
interface Offers {
  whole: string;
  named: Record<string, string>;
}

const STANDARD: Offers = {
  whole: `argparse asyncio copy functools hashlib http.client importlib json math re secrets socket struct subprocess
    sys tempfile time unittest urllib.error urllib.request`,
  named: {
    'collections.abc': 'Callable Iterable',
    'concurrent.futures': 'ThreadPoolExecutor',
    pathlib: 'Path',
    typing: 'Any NamedTuple TypeVar',
  },
};

const INSTALLED: Offers = {
  whole: 'np seal uvicorn',
  named: {
    fastapi: 'FastAPI Request Response',
    'fastapi.middleware.cors': 'CORSMiddleware',
    'numpy.typing': 'NDArray',
    'starlette.requests': 'ClientDisconnect',
  },
};

/** The order of isort: constants, then classes, then functions. */
function rank(name: string): number {
  if (name === name.toUpperCase()) return 0;
  return /^[A-Z]/.test(name) ? 1 : 2;
}

function fromImport([module, names]: [string, string[]]): string[] {
  const items = names.toSorted().toSorted((a, b) => rank(a) - rank(b));
  const line = flat({ open: `from ${module} import `, items, close: '' });
  if (items.length === 0) return [];
  if (line.length <= WIDTH) return [line];
  return layOut({ open: `from ${module} import (`, items, close: ')', broken: true }, dialect.style);
}

function packageImports({ whole, named }: Offers, isUsed: (name: string) => boolean): string[] {
  const modules = whole.split(/\s+/).filter((name) => isUsed(name.replace(/\..*/, '')));
  return [
    ...modules.map((name) => `import ${name === 'np' ? 'numpy as np' : name}`),
    ...Object.entries(named).flatMap(([module, names]) =>
      fromImport([module, names.split(' ').filter(isUsed)]),
    ),
  ];
}

function functionOf({ name, summary, parameters, returns, body, locals }: PrintedFunction): Definition {
  const items = ['tools: Tools', ...parameters.map((each) => `${each.name}: ${typeName(each)}`)];
  const signature = layOut(
    { open: `def ${name}(`, items, close: `) -> ${typeName(returns)}:` },
    dialect.style,
  );
  return { name, locals, lines: [...signature, `    """${summary}"""`, ...body] };
}

function sourceModule(stem: string, head: string, source: string, isEntry = false): SourceModule {
  return { stem, head: [`"""${head}"""`], definitions: definitionsOf(source, DEFINES), isEntry };
}

function sourceModules(side: Side): SourceModule[] {
  const library = libraryOf(side, {
    module: sourceModule,
    sources: {
      server: SERVER_SOURCE,
      client: clientSource(side),
      cleartext: cleartextSource(side),
      parameters: parametersSource(side),
      helpers: helpersSource(side),
      messages: MESSAGES_SOURCE,
      assets: ASSETS_SOURCE,
    },
    define: (functions) => functions.map(functionOf),
  });
  return [
    ...library,
    sourceModule('main', TITLES[side.role], mainSource(side), true),
    side.role === 'server'
      ? sourceModule('service', 'The server over HTTP.', SERVICE_SOURCE, true)
      : sourceModule('test_sample', 'Runs the sample inputs.', testSource(side), true),
    sourceModule('folders', 'Keys and messages as files.', foldersSource(side)),
  ];
}

/** Two blank lines come before a function or class, and one before anything else. */
function pythonFile(module: LinkedModule, modules: LinkedModule[]): ProjectFile {
  const isUsed = (name: string): boolean => module.needs.has(name);
  const head: SourceLine[][] = [
    module.head,
    packageImports(STANDARD, isUsed),
    packageImports(INSTALLED, isUsed),
    importsOf(module, modules).flatMap(fromImport),
  ];
  const code = spaced(module.definitions, 2);
  const gap = /^(def |class )/.test(textOf(code[0] ?? '')) ? 2 : 1;
  return textFile(`${module.stem}.py`, 'python', paragraphs([paragraphs(head), code], gap));
}

export function moduleFiles(side: Side): ProjectFile[] {
  const modules = link(sourceModules(side), '#');
  return modules.map((module) => pythonFile(module, modules));
}
