import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Plugin } from 'vite';
import { buildKernels } from '../../kernels/build.ts';

const OWN_ADDRESS = 'new URL("seal_throws.wasm",import.meta.url).href';

/** Builds the kernels, and leaves the loading of WebAssembly to kernels/wasm-browser.ts. */
export function seal(isSingleFile: boolean): Plugin {
  return {
    name: 'ringside:seal',
    enforce: 'pre',
    buildStart: buildKernels,
    transform: {
      filter: { id: /node-seal\/dist\/seal_throws\.js/ },
      // node-seal never follows this address, and the single file would hold a copy for it.
      handler: (code) => ({ code: code.replace(OWN_ADDRESS, '""'), map: null }),
    },
    load: {
      filter: { id: /\.wasm\?url$/ },
      // Each of three workers holds both builds of SEAL there.
      handler(id) {
        if (!isSingleFile) return null;
        const packed = gzipSync(readFileSync(id.replace('?url', '')));
        return `export default "data:application/gzip;base64,${packed.toString('base64')}"`;
      },
    },
  };
}
