export interface Entry {
  title: string;
  /** Other spellings that lead here, in lower case. Plurals in -s need none. */
  also?: readonly string[];
  meaning: string;
}

const table = {
  'homomorphic-encryption': {
    title: 'Homomorphic encryption',
    also: ['homomorphic'],
    meaning:
      'Encryption that lets someone without the key add and multiply the hidden numbers. The result is encrypted too.',
  },
  cleartext: { title: 'Cleartext', meaning: 'Ordinary numbers, as you type them and read them.' },
  plaintext: {
    title: 'Plaintext',
    meaning:
      'Numbers packed into the polynomial form that SEAL computes with. Not secret: anyone can unpack it.',
  },
  ciphertext: {
    title: 'Ciphertext',
    meaning: 'An encrypted plaintext. Anyone can compute on it; only the secret key can read it.',
  },
  encode: {
    title: 'Encoding',
    also: ['encoded', 'decode'],
    meaning: 'Packing a list of numbers into a plaintext. It uses no key and hides nothing.',
  },
  scheme: {
    title: 'Scheme',
    meaning: 'The kind of encryption. BFV and BGV compute exactly on integers; CKKS approximately on reals.',
  },
  bfv: {
    title: 'BFV',
    meaning:
      'A scheme for exact arithmetic on integers, modulo the plain modulus. The simplest to use by hand.',
  },
  bgv: {
    title: 'BGV',
    meaning:
      'A scheme for exact arithmetic on integers, like BFV. It wants a modulus switch after each multiplication.',
  },
  ckks: {
    title: 'CKKS',
    meaning:
      'A scheme for approximate arithmetic on real numbers. Its noise shows as a small rounding error.',
  },
  degree: {
    title: 'Degree',
    also: ['polynomial modulus degree'],
    meaning:
      'How many coefficients each polynomial has. A higher degree gives more slots and allows a larger coefficient modulus, but is slower and bigger.',
  },
  'coeff-modulus': {
    title: 'Coefficient modulus',
    also: ['modulus chain', 'coeff_modulus'],
    meaning:
      'The product of primes that a ciphertext’s coefficients are reduced by. More bits allow more multiplications; too many for the degree break security.',
  },
  'special-prime': {
    title: 'Special prime',
    meaning:
      'The last prime of the coefficient modulus. It holds no data, and keeps down the noise of relinearizing and rotating.',
  },
  'plain-modulus': {
    title: 'Plain modulus',
    also: ['plain_modulus'],
    meaning:
      'In BFV and BGV, the number at which arithmetic wraps around. A larger one holds larger results and spends the noise budget faster.',
  },
  security: {
    title: 'Security level',
    meaning:
      'At 128 bits, the best known attack is estimated to take about 2^128 operations. It limits the coefficient modulus for each degree.',
  },
  slot: {
    title: 'Slot',
    meaning:
      'One of the thousands of places for a number in a ciphertext. Each operation acts on all at once.',
  },
  batching: {
    title: 'Batching',
    meaning:
      'Packing many numbers into the slots of one plaintext. BFV and BGV need a prime plain modulus that is 1 more than a multiple of twice the degree.',
  },
  rotation: {
    title: 'Rotation',
    meaning: 'Shifting all slots around in a circle: the only way for values in different slots to meet.',
  },
  noise: {
    title: 'Noise',
    meaning:
      'Small random errors that encryption adds on purpose. They make it secure, and they grow with each operation.',
  },
  'noise-budget': {
    title: 'Noise budget',
    meaning:
      'How many more times the noise can double before it spoils the value, in bits. At zero, decryption gives garbage. Measuring it takes the secret key.',
  },
  depth: {
    title: 'Depth',
    also: ['multiplicative depth'],
    meaning:
      'The longest chain of multiplications that feed one another. It decides how large the parameters are.',
  },
  level: {
    title: 'Level',
    also: ['chain index'],
    meaning: 'How many primes a value can still drop from its coefficient modulus. It only goes down, to 0.',
  },
  parts: {
    title: 'Parts',
    meaning:
      'The polynomials in a ciphertext: two when fresh, three after a product. SEAL calls this its size.',
  },
  relinearize: {
    title: 'Relinearize',
    also: ['relinearization', 'relinearized', 'relinearizing'],
    meaning:
      'Shrink a product from three parts back to two, so that later steps stay quick and can rotate it. The value stays the same.',
  },
  'mod-switch': {
    title: 'Modulus switch',
    also: ['modulus switching', 'modulus switches'],
    meaning:
      'Drop a prime from a ciphertext’s modulus. It gets smaller and quicker and keeps its value; under BGV its noise shrinks too.',
  },
  scale: {
    title: 'Scale',
    meaning:
      'CKKS stores a real number multiplied by the scale and rounded, as fixed point does. Multiplying two values multiplies their scales.',
  },
  rescale: {
    title: 'Rescale',
    also: ['rescaling', 'rescaled'],
    meaning:
      'In CKKS, divide a value’s scale by a prime, to undo the growth from a product. It uses up a level.',
  },
  precision: {
    title: 'Precision',
    meaning: 'The largest error allowed in a CKKS output. Beyond it, the result counts as wrong.',
  },
  resolution: {
    title: 'Resolution',
    meaning: 'The smallest difference that a CKKS comparison must tell apart. A finer one takes more depth.',
  },
  range: {
    title: 'Range',
    meaning: 'The values that an input may take in real use. Parameters are chosen to work over all of it.',
  },
  'secret-key': {
    title: 'Secret key',
    meaning: 'The only key that decrypts. It stays with the owner of the data.',
  },
  'public-key': { title: 'Public key', meaning: 'Encrypts, and cannot decrypt. It is safe to hand out.' },
  'relin-keys': {
    title: 'Relinearization keys',
    also: ['relin keys'],
    meaning: 'Let an evaluator relinearize. They are made from the secret key, and are safe to hand out.',
  },
  'galois-keys': {
    title: 'Galois keys',
    also: ['galois key'],
    meaning: 'Let an evaluator rotate slots: one large key for each distance. They are safe to hand out.',
  },
  layout: {
    title: 'Layout',
    also: ['packing'],
    meaning: 'Which slot of which ciphertext each element of an array lies in.',
  },
  evaluator: {
    title: 'Evaluator',
    meaning: 'The party that computes on ciphertexts, without the secret key.',
  },
  automorphism: {
    title: 'Automorphism',
    meaning:
      'A rearrangement that respects sums and products. Replacing x by an odd power of x is one, and it moves the slots.',
  },
  ntt: {
    title: 'NTT',
    also: ['ntt form'],
    meaning:
      'The number-theoretic transform: a Fourier transform on integers. In NTT form, polynomials multiply entry by entry.',
  },
  bootstrapping: {
    title: 'Bootstrapping',
    meaning:
      'Resetting a ciphertext’s noise without the secret key, which allows any depth. SEAL does not have it.',
  },
  transparent: {
    title: 'Transparent ciphertext',
    meaning:
      'A ciphertext whose randomness has cancelled, as in x minus x. Anyone could read it, so SEAL refuses.',
  },
  seeded: {
    title: 'Seeded',
    meaning: 'Saved with a short seed in place of its random half, which about halves the file.',
  },
  malleable: {
    title: 'Malleable',
    meaning: 'Open to meaningful change by someone without the key. Every homomorphic ciphertext is.',
  },
  twin: {
    title: 'Cleartext twin',
    meaning:
      'The same computation on ordinary numbers. Ringside runs it beside the encrypted one to check each step.',
  },
} as const satisfies Record<string, Entry>;

export type TermName = keyof typeof table;

export const terms: Readonly<Record<TermName, Entry>> = table;

export const termNames: readonly TermName[] = Object.keys(table).filter(
  (name): name is TermName => name in table,
);

const spellings = new Map(
  termNames.flatMap((name) =>
    [terms[name].title.toLowerCase(), ...(terms[name].also ?? [])].map(
      (spelling) => [spelling, name] as const,
    ),
  ),
);

/** The term that a phrase names, in any case, singular or plural. */
export function findTerm(phrase: string): TermName | undefined {
  const spelling = phrase.trim().toLowerCase().replace(/\s+/g, ' ');
  return spellings.get(spelling) ?? spellings.get(spelling.replace(/s$/, ''));
}
