import type { Plugin } from 'vite';
import { buildKernels } from '../../kernels/build.ts';

const OWN_ADDRESS = 'new URL("seal_throws.wasm",import.meta.url).href';

/** Builds the kernels, and leaves the loading of WebAssembly to kernels/wasm-browser.ts. */
export function seal(): Plugin {
  return {
    name: 'ringside:seal',
    enforce: 'pre',
    buildStart: buildKernels,
    transform: {
      filter: { id: /node-seal\/dist\/seal_throws\.js/ },
      // node-seal never follows this address, and the single file would hold a copy for it.
      handler: (code) => ({ code: code.replace(OWN_ADDRESS, '""'), map: null }),
    },
  };
}
