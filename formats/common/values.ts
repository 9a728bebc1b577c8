/** The files that a script may name. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** In a `Program`, always a bigint under BFV and BGV, and always a number under CKKS. */
export type Scalar = bigint | number;
export type Interval = readonly [low: number, high: number];

/** An array as a file gives it. It may be shared with a cache, so it is never changed. */
export interface NumberArray {
  shape: number[];
  /** Row by row. Bigints only where all are integers, and one is beyond 2^53. */
  values: Float64Array | bigint[];
  /** The file has them as integers: `2`, and not `2.0`. */
  whole: boolean;
}
