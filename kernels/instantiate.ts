import { compilePart } from '#wasm';
import type { Part } from './parts.ts';
import type { Arithmetic } from './support.ts';

/** Kept, so that each later instance starts with the code that the engine has already optimized. */
const modules = new Map<Part, Promise<WebAssembly.Module>>();

function moduleOf(part: Part): Promise<WebAssembly.Module> {
  const known = modules.get(part);
  if (known) return known;
  const compiling = compilePart(part);
  modules.set(part, compiling);
  compiling.catch(() => modules.delete(part));
  return compiling;
}

/** node-seal's exports have meaningless names, but it has one memory and one table. */
export function exportOf<T>({ exports }: WebAssembly.Instance, type: new (...operands: never[]) => T): T {
  const found: unknown = Object.values(exports).find((part) => part instanceof type);
  if (found instanceof type) return found;
  throw new TypeError(`SEAL exports no ${type.name}`);
}

/** Gives the kernels SEAL's memory. */
export function attach(
  kernels: WebAssembly.Module,
  seal: WebAssembly.Instance,
): Promise<WebAssembly.Instance> {
  const env = { memory: exportOf(seal, WebAssembly.Memory), table: exportOf(seal, WebAssembly.Table) };
  return WebAssembly.instantiate(kernels, { env, seal: seal.exports });
}

/** A new instance of SEAL, for the imports that node-seal's script supplies. */
export async function instantiateSeal(
  arithmetic: Arithmetic,
  imports: WebAssembly.Imports,
): Promise<WebAssembly.Instance> {
  if (arithmetic === 'stock') return WebAssembly.instantiate(await moduleOf('seal-stock'), imports);
  const [linked, kernels] = await Promise.all([moduleOf('seal-linked'), moduleOf(`kernels-${arithmetic}`)]);
  const seal = await WebAssembly.instantiate(linked, imports);
  const { exports } = await attach(kernels, seal);
  // The linker left the last slots of the table for them, in this order.
  const routines = Object.values(exports).filter((part) => typeof part === 'function');
  const table = exportOf(seal, WebAssembly.Table);
  routines.forEach((routine, index) => table.set(table.length - routines.length + index, routine));
  return seal;
}
