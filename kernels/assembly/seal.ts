// SEAL's objects as they lie in node-seal's memory, and the little that the kernels ask of SEAL.
// The offsets belong to the one build that ../link/routines.ts accepts.

/** C++'s `operator new`, which throws `bad_alloc` through the kernels as SEAL's own routines would. */
export declare function allocate(bytes: usize): usize;
export declare function free(address: usize): void;
/** The destructor of a `shared_ptr`. */
export declare function release(pointer: usize): usize;

@unmanaged
export class Modulus {
  value: u64;
  /** The two words of floor(2^128 / value). */
  ratioLow: u64;
  ratioHigh: u64;
}

@unmanaged
export class Moduli {
  @inline at(index: usize): Modulus { return changetype<Modulus>(changetype<usize>(this) + 48 * index); }
}

/** An array of `MultiplyUIntModOperand`. */
@unmanaged
export class Factors {
  @inline at(index: usize): u64 { return load<u64>(changetype<usize>(this) + 16 * index); }
}

@unmanaged
export class NttTables {
  /** A primitive root of order 2n, but not yet the least one. */
  @inline get root(): u64 { return load<u64>(changetype<usize>(this), 8); }
  @inline get degree(): usize { return load<usize>(changetype<usize>(this), 28); }
  @inline get modulus(): Modulus { return changetype<Modulus>(changetype<usize>(this) + 32); }
  /** Within an array of tables. */
  @inline at(index: usize): NttTables { return changetype<NttTables>(changetype<usize>(this) + 240 * index); }
  @inline static ofHandler(handler: usize): NttTables { return changetype<NttTables>(handler - 184); }
}

export const enum Scheme { Bfv = 1, Ckks, Bgv }

@unmanaged
export class Parameters {
  @inline get scheme(): Scheme { return load<u8>(changetype<usize>(this), 8); }
  @inline get degree(): usize { return load<usize>(changetype<usize>(this), 12); }
  @inline get primes(): Moduli { return load<Moduli>(changetype<usize>(this), 16); }
  @inline get count(): usize { return (load<usize>(changetype<usize>(this), 20) - changetype<usize>(this.primes)) / 48; }
  @inline get plainModulus(): Modulus { return changetype<Modulus>(changetype<usize>(this) + 40); }
}

@unmanaged
export class RnsBase {
  @inline get count(): usize { return load<usize>(changetype<usize>(this), 8); }
  @inline get primes(): Moduli { return load<Moduli>(changetype<usize>(this), 12); }
  /** For each prime, the inverse of the product of the others. */
  @inline get inverses(): Factors { return load<Factors>(changetype<usize>(this), 60); }
}

@unmanaged
export class BaseConverter {
  @inline get source(): RnsBase { return changetype<RnsBase>(changetype<usize>(this) + 8); }
  @inline get target(): RnsBase { return changetype<RnsBase>(changetype<usize>(this) + 84); }
  /** The product of all source primes but one, modulo a target prime. */
  @inline weight(target: usize, source: usize): u64 {
    return load<u64>(load<usize>(load<usize>(changetype<usize>(this), 160) + 16 * target) + 8 * source);
  }
}

@unmanaged
export class RnsTool {
  @inline get degree(): usize { return load<usize>(changetype<usize>(this), 8); }
  @inline get base(): RnsBase { return load<RnsBase>(changetype<usize>(this), 12); }
  /** The inverse of the last prime, modulo each of the others. */
  @inline get lastInverses(): Factors { return load<Factors>(changetype<usize>(this), 336); }
  @inline get plainModulus(): Modulus { return changetype<Modulus>(changetype<usize>(this) + 464); }
  @inline get lastInverseModPlain(): u64 { return load<u64>(changetype<usize>(this), 560); }
}

/** `SEALContext::ContextData`. */
@unmanaged
export class Level {
  @inline get parameters(): Parameters { return changetype<Parameters>(changetype<usize>(this) + 8); }
  @inline get tool(): RnsTool { return load<RnsTool>(changetype<usize>(this), 144); }
  @inline get tables(): NttTables { return load<NttTables>(changetype<usize>(this), 160); }
  /** floor(q / t), modulo each prime. */
  @inline get delta(): Factors { return load<Factors>(changetype<usize>(this), 228); }
  /** q modulo t. */
  @inline get remainder(): u64 { return load<u64>(changetype<usize>(this), 304); }
}

@unmanaged
export class Ciphertext {
  /** One of its polynomials, modulo one prime. */
  row(polynomial: usize, prime: usize): usize {
    const self = changetype<usize>(this);
    return load<usize>(self, 80) + 8 * load<usize>(self, 40) * (polynomial * load<usize>(self, 44) + prime);
  }
}

/** A `vector<PublicKey>`: one ciphertext for each prime. */
@unmanaged
export class SwitchingKey {
  @inline at(index: usize): Ciphertext { return changetype<Ciphertext>(load<usize>(changetype<usize>(this)) + 96 * index); }
}

/** `UniformRandomGenerator`, and the counter that its two subclasses add. */
@unmanaged
export class Generator {
  @inline get seed(): usize { return load<usize>(changetype<usize>(this), 20); }
  @inline get start(): usize { return load<usize>(changetype<usize>(this), 96); }
  @inline get end(): usize { return load<usize>(changetype<usize>(this), 100); }
  @inline get head(): usize { return load<usize>(changetype<usize>(this), 104); }
  @inline set head(address: usize) { store<usize>(changetype<usize>(this), address, 104); }
  @inline get counter(): u64 { return load<u64>(changetype<usize>(this), 112); }
  @inline set counter(count: u64) { store<u64>(changetype<usize>(this), count, 112); }
  /** A virtual call: a seeded file may ask for SHAKE-256. */
  @inline refill(): void { call_indirect<void>(load<u32>(load<usize>(changetype<usize>(this)), 12), this); }
}
