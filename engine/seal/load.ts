import { wantsStock } from '#wasm';
import initialize, { type MainModule } from 'node-seal';
import { exportOf, instantiateSeal } from '../../kernels/instantiate.ts';
import { type Arithmetic, bestArithmetic } from '../../kernels/support.ts';

export type Seal = MainModule & {
  arithmetic: Arithmetic;
  /** The heap never shrinks, so this is its peak so far. */
  memoryBytes: () => number;
};

let best: Arithmetic | undefined;

/** The quickest that runs here, unless the page's setting or RINGSIDE_SEAL asks for stock node-seal. */
export function chooseArithmetic(stock = wantsStock()): Arithmetic {
  return stock ? 'stock' : (best ??= bestArithmetic());
}

/** A new instance with a heap of its own, which goes when the last reference to the instance does. */
export async function loadSeal(arithmetic = chooseArithmetic()): Promise<Seal> {
  const { promise: made, resolve } = Promise.withResolvers<WebAssembly.Instance>();
  const instantiateWasm = (
    imports: WebAssembly.Imports,
    take: (instance: WebAssembly.Instance) => void,
  ): void => resolve(instantiateSeal(arithmetic, imports).then((instance) => (take(instance), instance)));
  // node-seal hears of no failure, and would wait for ever.
  const [seal, instance] = await Promise.all([initialize({ instantiateWasm, printErr: () => {} }), made]);
  const memory = exportOf(instance, WebAssembly.Memory);
  return Object.assign(seal, { arithmetic, memoryBytes: () => memory.buffer.byteLength });
}
