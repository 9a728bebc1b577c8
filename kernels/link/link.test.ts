import { readFileSync } from 'node:fs';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { buildKernels } from '../build.ts';
import { bestArithmetic } from '../support.ts';
import { wantsStock } from '../wasm-node.ts';
import { assemble } from './instructions.ts';
import { link } from './link.ts';

const sealBuild = (name: string) => readFileSync(new URL(name, import.meta.resolve('node-seal')));
const built = (name: string) => readFileSync(new URL(`../dist/${name}.wasm`, import.meta.url));

beforeAll(buildKernels);
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
});

test('both builds of the kernels link alike', () => {
  expect(link(sealBuild('seal_throws.wasm'), built('kernels-fused')).equals(built('seal-linked'))).toBe(true);
});

test('another build of node-seal is refused, with the routine that differs', () => {
  const kernels = built('kernels-integer');
  expect(() => link(sealBuild('seal_allows.wasm'), kernels)).toThrow(/do not fit this node-seal/);
  const changed = sealBuild('seal_throws.wasm');
  changed[changed.indexOf(assemble('local.get 32; i64.const 133143986175')) + 1] = 33;
  expect(() => link(changed, kernels)).toThrow(/no CreateNTTTables with the expected code/);
});

test('an engine without vectors, or without a fused multiply-add, gets what it can run', () => {
  const validate = vi.spyOn(WebAssembly, 'validate');
  validate.mockReturnValueOnce(false);
  expect(bestArithmetic()).toBe('stock');
  validate.mockReturnValueOnce(true).mockReturnValueOnce(false);
  expect(bestArithmetic()).toBe('integer');
  vi.spyOn(WebAssembly, 'Instance').mockImplementation(function () {
    return { exports: { f: (a, b, c) => a * b + c } };
  });
  expect(bestArithmetic()).toBe('integer');
});

test('RINGSIDE_SEAL chooses, and a slip in it is named', () => {
  const choice = (value: string) => (vi.stubEnv('RINGSIDE_SEAL', value), wantsStock());
  expect(['', 'kernels', 'stock'].map(choice)).toEqual([false, false, true]);
  expect(() => choice('Stok')).toThrow('RINGSIDE_SEAL is "Stok"');
});
