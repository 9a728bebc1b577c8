/** A WebAssembly module that the loader can ask `#wasm` for. */
export type Part = 'seal-stock' | 'seal-linked' | 'kernels-fused' | 'kernels-integer';
