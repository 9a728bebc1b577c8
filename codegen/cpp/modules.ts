import { layOut, paragraphs, textFile } from '../print/code.ts';
import { libraryOf } from '../print/library.ts';
import { spaced, TITLES } from '../print/shared.ts';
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
import { foldersSource, mainSource, testSource } from './runtime/commands.ts';
import { helpersSource } from './runtime/helpers.ts';
import { jsonSource } from './runtime/json.ts';
import { clientSource, SERVER_SOURCE } from './runtime/library.ts';
import { assetsSource, MESSAGES_SOURCE } from './runtime/messages.ts';
import { parametersSource } from './runtime/parameters.ts';

const DEFINES = /^(?:class|struct|using) (\w+)|^[\w[].*? (\w+)(?:\(| = )/m;

/** The names in `std` that generated code may use, by their header. */
const HEADERS = {
  algorithm: 'all_of count find max max_element min min_element remove remove_if transform',
  charconv: 'from_chars',
  cmath: 'abs cos erf exp floor fmod isfinite ldexp log pow sin sqrt tanh',
  cstddef: 'size_t',
  cstdint: 'int64_t uint32_t uint64_t',
  cstdlib: 'strtod strtold system',
  cstring: 'memcpy',
  exception: 'exception',
  filesystem: 'filesystem::path filesystem::exists filesystem::remove_all',
  fstream: 'ifstream ofstream',
  functional: 'reference_wrapper',
  iomanip: 'setprecision setw',
  iostream: 'cerr cout',
  limits: 'numeric_limits',
  map: 'map',
  memory: 'shared_ptr',
  numeric: 'accumulate',
  random: 'uniform_int_distribution uniform_real_distribution',
  sstream: 'istringstream ostringstream',
  stdexcept: 'invalid_argument runtime_error',
  string: 'string',
  string_view: 'string_view',
  utility: 'move',
  vector: 'vector',
};

const PROGRAMS = new Set(['main', 'test']);

function functionOf({ name, summary, parameters, returns, body, locals }: PrintedFunction): Definition {
  const used = namesIn(body, '//');
  const all = [['Tools', 'tools'], ...parameters.map((each) => [typeName(each), each.name])];
  const items = all.map(
    ([type, parameter = '']) => `const ${type}&${used.has(parameter) ? ` ${parameter}` : ''}`,
  );
  const signature = layOut(
    { open: `inline ${typeName(returns)} ${name}(`, items, close: ') {' },
    dialect.style,
  );
  return { name, locals, lines: [`/// ${summary}`, ...signature, ...body, '}'] };
}

function sourceModule(stem: string, head: string, source: string, isEntry = false): SourceModule {
  return { stem, head: [`// ${head}`], definitions: definitionsOf(source, DEFINES), isEntry };
}

function sourceModules(side: Side): SourceModule[] {
  const library = libraryOf(side, {
    // C++ wants a function declared before it is called.
    define: (functions) => functions.toReversed().map(functionOf),
    sources: {
      server: SERVER_SOURCE,
      client: clientSource(side),
      cleartext: cleartextSource(side),
      parameters: parametersSource(side),
      helpers: helpersSource(side),
      messages: MESSAGES_SOURCE,
      assets: assetsSource(side),
    },
    module: sourceModule,
  });
  return [
    ...library,
    sourceModule('json', 'As much of JSON as the data files need.', jsonSource(side)),
    sourceModule('main', TITLES[side.role], mainSource(side), true),
    ...(side.role === 'server'
      ? []
      : [sourceModule('test', 'Runs the sample inputs.', testSource(side), true)]),
    sourceModule('folders', 'Keys and messages as files.', foldersSource(side)),
  ];
}

/** What a module names, as the headers that have it: SEAL's, the standard ones, and its neighbours. */
function headersOf(module: LinkedModule, modules: LinkedModule[]): string[][] {
  const { needs } = module;
  return [
    [...needs].some((name) => name.startsWith('seal::')) ? ['<seal/seal.h>'] : [],
    Object.entries(HEADERS).flatMap(([header, names]) =>
      names.split(' ').some((name) => needs.has(`std::${name}`)) ? `<${header}>` : [],
    ),
    importsOf(module, modules).flatMap(([from]) => (PROGRAMS.has(from) ? [] : `"${from}.h"`)),
  ];
}

/** All that comes in with a module's neighbours. */
function inheritedBy(module: LinkedModule, modules: LinkedModule[]): string[] {
  const headers = headersOf(module, modules).flat();
  return modules
    .filter(({ stem }) => headers.includes(`"${stem}.h"`))
    .flatMap((each) => [...headersOf(each, modules).flat(), ...inheritedBy(each, modules)]);
}

function cppFile(module: LinkedModule, modules: LinkedModule[]): ProjectFile {
  const { stem, head, definitions } = module;
  const inherited = new Set(inheritedBy(module, modules));
  const parts = [
    head,
    PROGRAMS.has(stem) ? [] : ['#pragma once'],
    ...headersOf(module, modules).map((group) =>
      group.filter((header) => !inherited.has(header)).map((header) => `#include ${header}`),
    ),
    spaced(definitions),
  ];
  return textFile(`${stem}.${PROGRAMS.has(stem) ? 'cpp' : 'h'}`, 'cpp', paragraphs(parts));
}

export function moduleFiles(side: Side): ProjectFile[] {
  const modules = link(sourceModules(side), '//');
  return modules.map((module) => cppFile(module, modules));
}
