import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

// As a program, because importing the compiler would also import its global types, which are not JavaScript's.
const ASC = fileURLToPath(new URL('bin/asc.js', import.meta.resolve('assemblyscript/package.json')));

// The kernels live in SEAL's memory and table, so they must bring no data, heap or runtime of their own.
const OPTIONS =
  '-O3 --noAssert --runtime stub --importMemory --noExportMemory --importTable --maximumMemory 65536';

/** A file of AssemblyScript in this folder as WebAssembly, with the relaxed multiply-add or without any trace of it. */
export async function compileKernels(entry: string, fused: boolean): Promise<Buffer<ArrayBuffer>> {
  const folder = await mkdtemp(join(tmpdir(), 'ringside-kernels-'));
  const out = join(folder, 'kernels.wasm');
  const variant = ['--enable', fused ? 'simd,relaxed-simd' : 'simd', '--use', `FUSED=${Number(fused)}`];
  const command = ['--enable-source-maps', ASC, entry, '--outFile', out, ...OPTIONS.split(' '), ...variant];
  try {
    const { stderr } = await promisify(execFile)(process.execPath, command, { cwd: import.meta.dirname });
    // A warning is usually an address taken as signed, which would fail only in a heap above 2 GB.
    if (stderr.includes('WARNING')) throw new Error(`The kernels compile with warnings.\n${stderr}`);
    return await readFile(out);
  } finally {
    await rm(folder, { recursive: true });
  }
}
