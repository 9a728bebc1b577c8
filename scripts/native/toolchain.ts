import { existsSync } from 'node:fs';
import { join } from 'node:path';

export const CACHE = join(import.meta.dirname, '../../.cache/native');
export const VENV = join(CACHE, 'venv');

export const TOOL_PATHS = {
  /** With seal-python, TenSEAL, ONNX Runtime and NumPy. */
  python: join(VENV, 'bin/python'),
  ruff: join(VENV, 'bin/ruff'),
  mypy: join(VENV, 'bin/mypy'),
  cmake: join(VENV, 'bin/cmake'),
  clangFormat: join(VENV, 'bin/clang-format'),
  /** Microsoft SEAL 4.1.2 with zlib and zstd: a value for CMAKE_PREFIX_PATH. */
  sealPrefix: join(CACHE, 'seal'),
  /** The folder of the node-seal 5.1 package, for `require`. */
  nodeSeal5: join(CACHE, 'node-seal-5/node_modules/node-seal'),
};

/** The path of a tool that the native tests use. A missing one fails the test, never skips it. */
export function tool(name: keyof typeof TOOL_PATHS): string {
  const path = TOOL_PATHS[name];
  if (!existsSync(path))
    throw new Error(`${name} is not installed at ${path}. Run \`npm run setup:native\`.`);
  return path;
}
