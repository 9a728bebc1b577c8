/** What SEAL computes with: our kernels on doubles and integers, on integers alone, or node-seal's own routines. */
export type Arithmetic = 'fused' | 'integer' | 'stock';

const MAGIC = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const splat = (parameter: number): number[] => [0x20, parameter, 0xfd, 0x14];

/** A module whose one export, `f(a, b, c)`, applies a vector instruction to three doubles. */
function moduleAround(instruction: number[]): Uint8Array<ArrayBuffer> {
  const body = [0, ...splat(0), ...splat(1), ...splat(2), ...instruction, 0xfd, 0x21, 0, 0x0b];
  const types = [1, 8, 1, 0x60, 3, 0x7c, 0x7c, 0x7c, 1, 0x7c];
  const [functions, exports] = [
    [3, 2, 1, 0],
    [7, 5, 1, 1, 0x66, 0, 0],
  ];
  const code = [10, body.length + 2, 1, body.length, ...body];
  return Uint8Array.from([MAGIC, types, functions, exports, code].flat());
}

const BITSELECT = [0xfd, 0x52];
const RELAXED_MADD = [0xfd, 0x87, 0x02];
const RELAXED_NMADD = [0xfd, 0x88, 0x02];

function apply(instruction: number[], ...operands: number[]): unknown {
  const { f } = new WebAssembly.Instance(new WebAssembly.Module(moduleAround(instruction))).exports;
  return typeof f === 'function' && Reflect.apply(f, null, operands);
}

/** A relaxed multiply-add may round its product. The standard has an engine keep to one choice. */
function isFused(): boolean {
  // The square is 1 + 2^-29 + 2^-60, and rounding loses the last term.
  const [x, rounded] = [1 + 2 ** -30, 1 + 2 ** -29];
  return (
    apply(RELAXED_MADD, x, x, -rounded) === 2 ** -60 && apply(RELAXED_NMADD, x, x, rounded) === -(2 ** -60)
  );
}

/** The quickest that this engine and processor compute exactly. */
export function bestArithmetic(): Arithmetic {
  if (!WebAssembly.validate(moduleAround(BITSELECT))) return 'stock';
  return WebAssembly.validate(moduleAround(RELAXED_MADD)) && isFused() ? 'fused' : 'integer';
}
