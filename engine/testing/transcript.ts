// Runs every SEAL call that reaches a kernel, from a fixed stream of randomness, and notes a hash of each result.
// It runs in Node and in browsers.
import initialize from 'node-seal';
import { instantiateSeal } from '../../kernels/instantiate.ts';
import { type Arithmetic } from '../../kernels/support.ts';

export interface Case {
  scheme: 'bfv' | 'bgv' | 'ckks';
  degree: number;
  bits: number[];
  /** Bits of a batching prime, or the plain modulus itself. */
  plain?: number | bigint;
}

async function seededSeal(arithmetic: Arithmetic) {
  let state = 1;
  const seal = await initialize({
    async instantiateWasm(imports, take) {
      // WASI's random_get, under the name that node-seal's build gave it.
      imports.a.D = (address, length) => {
        const bytes = new Uint8Array(instance.exports.R.buffer, address >>> 0, length);
        for (let at = 0; at < length; at += 1) bytes[at] = (state = Math.imul(state, 747796405) + 1) >>> 24;
        return 0;
      };
      const instance = await instantiateSeal(arithmetic, imports);
      take(instance);
    },
  });
  return { seal, rewind: () => void (state = 1) };
}

function contextOf(seal, { scheme, degree, bits, plain = 20 }: Case) {
  const parameters = new seal.EncryptionParameters(seal.SchemeType[scheme]);
  parameters.setPolyModulusDegree(degree);
  parameters.setCoeffModulus(seal.CoeffModulus.Create(degree, Int32Array.from(bits)));
  if (scheme === 'ckks') return { context: new seal.SEALContext(parameters, true, seal.SecLevelType.none) };
  const modulus =
    typeof plain === 'bigint' ? new seal.Modulus(plain) : seal.PlainModulus.Batching(degree, plain);
  parameters.setPlainModulus(modulus);
  return { context: new seal.SEALContext(parameters, true, seal.SecLevelType.none), t: modulus.value() };
}

/** Plaintexts to compute with, the first of them first. */
function plaintextsOf(seal, context, t, { scheme, degree, bits, plain }: Case, note) {
  if (scheme === 'ckks') {
    const encoder = new seal.CKKSEncoder(context);
    const room = bits.slice(0, Math.max(1, bits.length - 1)).reduce((sum, each) => sum + each);
    // Coefficients of each width that the encoder treats apart, and halves to round.
    const inputs = [Math.min(30, room / 4), 48, 58, 63, 70, 140]
      .filter((scale) => scale < room - 4)
      .map((scale) => [
        Float64Array.from({ length: degree / 2 }, (_, at) => ((at * at * 7919) % 2003) / 1001 - 1),
        2 ** scale,
      ]);
    inputs.push(...[2.5, -2.5, 0].map((value) => [new Float64Array(degree / 2).fill(value), 1]));
    const plains = inputs.map(([values, scale], index) =>
      note(`encode ${index}`, new seal.Plaintext(), (out) => encoder.encode(values, scale, out)),
    );
    return { plains, decode: (each) => encoder.decodeFloat64(each) };
  }
  const values = BigUint64Array.from({ length: degree }, (_, at) => (t - 1n + BigInt(at) ** 5n * 7919n) % t);
  if (typeof plain === 'bigint') {
    // An odd number of coefficients, which are the last bytes of a saved plaintext.
    const saved = new seal.Plaintext(degree - 1).saveToArray(seal.ComprModeType.none);
    saved.set(new Uint8Array(values.buffer, 8), saved.length - 8 * (degree - 1));
    const plains = [note('load', new seal.Plaintext(), (out) => out.loadFromArray(context, saved))];
    return { plains, decode: (each) => each.saveToArray(seal.ComprModeType.none) };
  }
  const encoder = new seal.BatchEncoder(context);
  const plains = [note('encode', new seal.Plaintext(), (out) => encoder.encode(values, out))];
  return { plains, decode: (each) => encoder.decodeBigUint64(each) };
}

function switchKeys(seal, { context, evaluator, generator, make, note, case: { scheme, plain } }, x, cube) {
  const relinKeys = note('relinearization keys', generator.createRelinKeys());
  const galoisKeys =
    typeof plain !== 'bigint' && note('Galois keys', generator.createGaloisKeysWithSteps(Int32Array.of(1)));
  const rotate = scheme === 'ckks' ? 'rotateVector' : 'rotateRows';
  for (let level = x.coeffModulusSize(); ; level -= 1) {
    make(`relinearize at ${level}`, (out) => evaluator.relinearize(cube, relinKeys, out));
    if (galoisKeys) make(`rotate at ${level}`, (out) => evaluator[rotate](x, 1, galoisKeys, out));
    if (context.getContextData(x.parmsId()).chainIndex() === 0) break;
    const drop = scheme === 'ckks' ? 'rescaleToNext' : 'cipherModSwitchToNext';
    [x, cube] = [x, cube].map((value, index) =>
      make(`drop ${index} at ${level}`, (out) => evaluator[drop](value, out)),
    );
    if (scheme !== 'ckks') make(`square at ${level - 1}`, (out) => evaluator.square(x, out));
  }
}

export async function transcript(arithmetic: Arithmetic, each: Case): Promise<Record<string, string>> {
  const { seal, rewind } = await seededSeal(arithmetic);
  const notes = new Map();
  function note(name, object, fill?) {
    fill?.(object);
    const bytes = object.saveToArray?.(seal.ComprModeType.none) ?? object;
    notes.set(name, crypto.subtle.digest('SHA-256', bytes));
    return object;
  }
  const make = (name, fill) => note(name, new seal.Ciphertext(), fill);

  const { context, t } = contextOf(seal, each);
  // Stock SEAL draws random numbers to test its primes, and the kernels do not.
  rewind();
  const generator = new seal.KeyGenerator(context);
  const secretKey = note('secret key', generator.secretKey());
  const encryptor = new seal.Encryptor(context, note('public key', generator.createPublicKey()), secretKey);
  const [decryptor, evaluator] = [new seal.Decryptor(context, secretKey), new seal.Evaluator(context)];
  const { plains, decode } = plaintextsOf(seal, context, t, each, note);
  plains.forEach((plain, index) => note(`decode ${index}`, decode(plain)));
  const [plain] = plains;

  const x = make('encrypt', (out) => encryptor.encrypt(plain, out));
  const y = make('encrypt symmetric', (out) => encryptor.encryptSymmetric(plain, out));
  const seeded = encryptor.encryptSymmetricSerializable(plain).saveToArray(seal.ComprModeType.none);
  make('expand a seed', (out) => out.loadFromArray(context, seeded));
  for (const call of ['add', 'sub']) make(call, (out) => evaluator[call](x, y, out));
  for (const call of ['addPlain', 'subPlain', 'multiplyPlain'])
    make(call, (out) => evaluator[call](x, plain, out));
  const product = make('multiply', (out) => evaluator.multiply(x, y, out));
  make('square', (out) => evaluator.square(x, out));
  const copy = y.copy();
  note('multiply by itself', copy, () => evaluator.multiplyInplace(copy, copy));
  const long = make('multiply 2 by 3', (out) => evaluator.multiply(x, product, out));
  long.setScale(x.scale());
  for (const call of ['add', 'sub']) make(`${call} 2 and 4`, (out) => evaluator[call](x, long, out));
  for (const [name, value] of Object.entries({ x, long })) {
    note(
      `decode ${name}`,
      decode(note(`decrypt ${name}`, new seal.Plaintext(), (out) => decryptor.decrypt(value, out))),
    );
    if (t) note(`budget of ${name}`, Int32Array.of(decryptor.invariantNoiseBudget(value)));
  }
  if (each.bits.length > 1)
    switchKeys(seal, { context, evaluator, generator, make, note, case: each }, x, product);

  const hashes = [...notes].map(async ([name, hash]) => [
    name,
    new BigUint64Array(await hash)[0].toString(16),
  ]);
  return Object.fromEntries(await Promise.all(hashes));
}

const SCHEMES = ['bfv', 'bgv', 'ckks'] as const;
const range = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

/** Every scheme with every degree, and with every size of prime. */
export const CASES: Case[] = SCHEMES.flatMap((scheme): Case[] => [
  ...range(10, 15).map((log) => ({ scheme, degree: 2 ** log, bits: log < 14 ? [60, 50, 50] : [50, 60] })),
  // The smallest degrees are quick to run, and take the other paths for an odd and an even number of layers.
  ...range(14, 37).map((bits) => ({
    scheme,
    degree: 32 << (bits % 2),
    bits: [bits, 74 - bits, 50, bits % 3 ? 74 - bits : bits],
    plain: 12,
  })),
  { scheme, degree: 8, bits: [40, 50, 60], plain: 12 },
  { scheme, degree: 16, bits: [50, 50, 50], plain: 12 },
  { scheme, degree: 1024, bits: [27], plain: 14 },
  { scheme, degree: 128, bits: range(1, 18).map((index) => (index % 3 ? 50 : 60)) },
  ...(scheme === 'ckks' ? [] : [2n, 3n, 256n, 2n ** 50n, 2n ** 60n - 1n, 50, 60]).map((plain) => ({
    scheme,
    degree: 64,
    bits: [59, 40, 49, 59],
    plain,
  })),
]);

export function titleOf({ scheme, degree, bits, plain }: Case): string {
  return `${scheme} ${degree} [${bits.join(' ')}] ${plain ?? ''}`;
}
