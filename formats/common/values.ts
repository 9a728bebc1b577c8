/** The files that a script may name. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** In a `Program`, always a bigint under BFV and BGV, and always a number under CKKS. */
export type Scalar = bigint | number;
export type Interval = readonly [low: number, high: number];
