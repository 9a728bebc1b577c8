// `#wasm` in a browser.
import { decompress } from 'fzstd';
import fused from './dist/kernels-fused.zst?url';
import integer from './dist/kernels-integer.zst?url';
import linked from './dist/seal-linked.zst?url';
import stock from './dist/seal-stock.zst?url';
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
  return WebAssembly.compile(decompress(new Uint8Array(await response.arrayBuffer())).slice());
}
