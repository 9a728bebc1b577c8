import type { PrintedFunction, Side } from '../target.ts';
import type { Definition, SourceModule } from './usage.ts';

/** The parts of a library, which has the same modules in every language. */
export interface LibraryParts {
  sources: Record<
    'server' | 'client' | 'cleartext' | 'parameters' | 'helpers' | 'messages' | 'assets',
    string
  >;
  /** `head` is one sentence, which becomes its first comment. */
  module: (stem: string, head: string, source: string, isEntry?: boolean) => SourceModule;
  define: (functions: PrintedFunction[]) => Definition[];
}

/** One side without its commands. The module with its functions comes first. */
export function libraryOf(
  { role, description, capacity, functions }: Side,
  { sources, module, define }: LibraryParts,
): SourceModule[] {
  const server = [
    { stem: 'compute', head: description, definitions: define(functions.server) },
    module('server', 'The server as a library: bytes in, and bytes out.', sources.server, true),
  ];
  const client = [
    { stem: 'encryption', head: role === 'client' ? description : [], definitions: define(functions.client) },
    module(
      'client',
      'The client as a library: plain arrays in and out, and bytes for the server.',
      sources.client,
      true,
    ),
    module(
      'cleartext',
      'What the client does in the clear: it checks, packs and unpacks.',
      sources.cleartext,
    ),
  ];
  return [
    ...(role === 'client' ? [] : server),
    ...(role === 'server' ? [] : client),
    { ...module('parameters', '', sources.parameters), head: capacity },
    module('helpers', "Everything else that touches SEAL's objects.", sources.helpers),
    module('messages', 'A message is a line of text, its ticket, and then SEAL objects.', sources.messages),
    module('assets', 'The data that lies beside the code.', sources.assets),
  ];
}

/** The function of the interpreter for each operation of the client's graphs, in camel case. */
export const CLEAR_FUNCTIONS = {
  gather: 'gather',
  map: 'mapElements',
  total: 'totalAlong',
  linear: 'sparseProduct',
  matmul: 'matrixProduct',
  check: 'checkRange',
  compare: 'checkAgreement',
};
