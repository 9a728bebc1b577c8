// `#wasm` in Node.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { Problem } from '../formats/common/diagnostic.ts';
import type { Part } from './parts.ts';

export function wantsStock(): boolean {
  const wanted = process.env.RINGSIDE_SEAL || 'kernels';
  if (wanted === 'stock' || wanted === 'kernels') return wanted === 'stock';
  throw new Problem(
    'invalid-parameters',
    `RINGSIDE_SEAL is "${wanted}". Set it to stock or to kernels, or leave it unset.`,
  );
}

let building: Promise<void> | undefined;

/** The installed package comes built, and has neither the build step nor its tools. */
async function buildInCheckout(): Promise<void> {
  const builder = import.meta.resolve('#kernels/build.ts');
  if (!existsSync(new URL(builder))) return;
  const { buildKernels } = (await import(/* @vite-ignore */ builder)) as typeof import('./build.ts');
  await buildKernels();
}

export async function compilePart(part: Part): Promise<WebAssembly.Module> {
  if (part === 'seal-stock')
    return WebAssembly.compile(await readFile(new URL('seal_throws.wasm', import.meta.resolve('node-seal'))));
  await (building ??= buildInCheckout());
  return WebAssembly.compile(await readFile(new URL(import.meta.resolve(`#kernels/dist/${part}.wasm`))));
}
