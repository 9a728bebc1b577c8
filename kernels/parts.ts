/** A WebAssembly module that the loader can ask `#wasm` for. */
export type Part = 'seal-stock' | 'seal-linked' | 'kernels-fused' | 'kernels-integer';

/** Ends the name of a worker that is to run stock node-seal. */
export const STOCK_MARK = ' on stock node-seal';
