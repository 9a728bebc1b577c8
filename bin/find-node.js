// Plain JavaScript, because it has to start on Node 20 and find Node 24.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** A module that uses `exnref`, as SEAL's build does. The version alone does not tell whether Node has it. */
const PROBE = new Uint8Array([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x69]);

/** The Node that came with the optional `node` dependency, if its install script ran and found this platform's. */
function ownNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve('node/package.json'));
    const program = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
    return existsSync(program) && program !== process.execPath ? program : undefined;
  } catch {
    return undefined;
  }
}

/** The path of a Node that can run SEAL: this one, if it can. Where there is none, it says so and exits. */
export function findNode() {
  if (Number.parseInt(process.versions.node) >= 24 && WebAssembly.validate(PROBE)) return process.execPath;
  const own = ownNode();
  if (own) return own;
  console.error(
    `ringside needs Node 24.15 or later for SEAL's WebAssembly, and this is Node ${process.versions.node}.\n` +
      `Its own copy of Node is missing. Upgrade Node, or install ringside again with its optional dependencies, and let npm run the install script of the package "node".`,
  );
  process.exit(2);
}
