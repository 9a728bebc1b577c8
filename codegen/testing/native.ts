import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../scripts/native/toolchain.ts';
import { attempt, type ExportRunner, succeeded, temporaryFolder } from './projects.ts';

export function pythonRunner(folder: string): ExportRunner {
  return (...items) => attempt(tool('python'), ['main.py', ...items], folder);
}

/** Builds as the project's README says, but without optimisation, which only costs time here. */
export function cmakeRunner(folder: string): ExportRunner {
  const settings = [`-DCMAKE_PREFIX_PATH=${tool('sealPrefix')}`, '-DCMAKE_BUILD_TYPE=None'];
  succeeded(attempt(tool('cmake'), ['-S', '.', '-B', 'build', ...settings], folder));
  succeeded(attempt(tool('cmake'), ['--build', 'build'], folder));
  return (...items) => attempt(join(folder, 'build/main'), items, temporaryFolder());
}

let precompiled = '';

function flags() {
  const include = join(tool('sealPrefix'), 'include/SEAL-4.1');
  return ['-std=c++17', '-Wall', '-Wextra', '-Wpedantic', '-Wshadow', '-isystem', include];
}

/** Most of a build goes into SEAL's header, so the many small programs share one precompiled copy. */
function precompiledHeader() {
  if (!existsSync(precompiled)) {
    const folder = temporaryFolder();
    precompiled = join(folder, 'all.h');
    writeFileSync(precompiled, '#include <seal/seal.h>\n#include <filesystem>\n');
    succeeded(attempt('g++', [...flags(), '-x', 'c++-header', precompiled], folder));
  }
  return precompiled;
}

/** Any warning fails the build. */
export function cppRunner(folder: string, source = 'main.cpp'): ExportRunner {
  const libraries = [`-L${join(tool('sealPrefix'), 'lib')}`, '-lseal-4.1', '-lzstd', '-lz', '-pthread'];
  const items = [...flags(), '-include', precompiledHeader(), source, '-o', 'main', ...libraries];
  succeeded(attempt('g++', items, folder));
  return (...rest) => attempt(join(folder, 'main'), rest, folder);
}
