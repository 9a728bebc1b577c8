/** Input past one of these gets the diagnostic `limit`. docs/limits.md states them. */
export const LIMITS = {
  scriptCharacters: 4_000_000,
  statements: 5000,
  /** Brackets and operators around one value. */
  nesting: 100,
  /** Operators in a row, as in a long sum. */
  operatorChain: 1000,
  /** The rounds and calls of a script, and its lines once those are unrolled. */
  unrolled: 10_000,
  /** A list that is typed. */
  listLength: 1_000_000,
  arrayLength: 8_000_000,
  /** The products of two values in one matrix product or convolution. */
  products: 400_000_000,
  /** Numbers in all the data of a script. */
  dataValues: 24_000_000,
  /** The lengths of all that a script computes, added up. Each value is also computed on cleartext, and kept. */
  computedValues: 40_000_000,
  polyvalCoefficients: 4096,
  integerBits: 4096,
  steps: 20_000,
  exponentiatePower: 4096,
  dataFileBytes: 64 * 2 ** 20,
  sealFileBytes: 2 ** 30,
  /** What the engine may ask of WebAssembly's 4 GiB. */
  memoryBytes: 3 * 2 ** 30,
} as const;
