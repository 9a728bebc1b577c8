// `#wasm` in a browser.
import stock from '../node_modules/node-seal/dist/seal_throws.wasm?url';
import fused from './dist/kernels-fused.wasm?url';
import integer from './dist/kernels-integer.wasm?url';
import linked from './dist/seal-linked.wasm?url';
import { type Part, STOCK_MARK } from './parts.ts';

export function wantsStock(): boolean {
  return self.name.endsWith(STOCK_MARK);
}

const ADDRESSES: Readonly<Record<Part, string>> = {
  'seal-stock': stock,
  'seal-linked': linked,
  'kernels-fused': fused,
  'kernels-integer': integer,
};

export async function compilePart(part: Part): Promise<WebAssembly.Module> {
  const response = await fetch(ADDRESSES[part]);
  if (!response.ok)
    throw new Error(`SEAL could not be fetched: status ${response.status} for ${response.url}`);
  // The single file packs them.
  const isPacked = response.headers.get('Content-Type') === 'application/gzip';
  const body = isPacked ? response.body?.pipeThrough(new DecompressionStream('gzip')) : response.body;
  // Not by streaming, which would refuse a host that does not know the type of .wasm.
  return WebAssembly.compile(await new Response(body).arrayBuffer());
}
