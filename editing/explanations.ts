import type { DiagnosticCode } from '../formats/common/diagnostic.ts';

export interface Explanation {
  group:
    | 'The text'
    | 'Parameters'
    | 'Inputs'
    | 'SEAL refuses'
    | 'SEAL says nothing'
    | 'Warnings'
    | 'Files and size';
  title: string;
  /** Plain text, as is `cure`. */
  what: string;
  cure: string;
}

/** What each code means in general. The page shows these, and docs/diagnostics.md is made from them. */
export const explanations: Readonly<Record<DiagnosticCode, Explanation>> = {
  syntax: {
    group: 'The text',
    title: 'The line cannot be read',
    what: 'A line is a setting (degree: 8192), a value (y = x*x) or an output (output y). Settings come first, once each.',
    cure: 'Mend the marked column. Lines that do not depend on it still run.',
  },
  'unknown-name': {
    group: 'The text',
    title: 'Nothing has this name',
    what: 'A value exists only below its line, and capitals count. Calls have their SEAL C++ names, such as multiply_plain.',
    cure: 'Take the suggested name, or define the value earlier.',
  },
  'wrong-type': {
    group: 'The text',
    title: 'An operand is of the wrong kind',
    what: 'add takes two ciphertexts, add_plain a ciphertext and a plaintext. A revealed value cannot meet a ciphertext.',
    cure: 'Use the matching call, encode or encrypt the operand, or write a formula.',
  },
  'wrong-scheme': {
    group: 'The text',
    title: 'The scheme does not have this',
    what: 'BFV and BGV are exact on integers, and have equality. CKKS is approximate on real numbers, and has scales and smooth functions.',
    cure: "Use this scheme's own call, or leave the scheme out to have it chosen.",
  },
  'length-mismatch': {
    group: 'The text',
    title: 'The shapes do not fit',
    what: 'As in NumPy, sizes must be equal or 1, counted from the last axis. In a @ b, the columns of a must match the rows of b.',
    cure: 'Reshape, transpose or slice one operand.',
  },
  'invalid-parameters': {
    group: 'Parameters',
    title: 'SEAL cannot work with these parameters',
    what: 'The degree is a power of two. The primes are distinct, have at most 60 bits and are 1 modulo twice the degree; small sizes have few or none. The plain modulus has at most 60 bits, is below their product and shares no factor with it.',
    cure: 'Change the setting, or leave it out to have it chosen.',
  },
  'insecure-parameters': {
    group: 'Parameters',
    title: 'The modulus is too large for the degree',
    what: 'Security falls as the coefficient modulus grows, and rises with the degree. Under security: none this is a warning.',
    cure: 'Double the degree, or use fewer or smaller primes.',
  },
  'no-batching': {
    group: 'Parameters',
    title: 'There are no slots',
    what: 'BFV and BGV have slots only if the plain modulus is a prime that is 1 modulo twice the degree. Otherwise a plaintext is one number or a polynomial.',
    cure: 'Give the plain modulus as a size, such as 20 bits.',
  },
  'too-deep': {
    group: 'Parameters',
    title: 'The computation is too deep',
    what: 'Each multiplication in a row uses up some of the coefficient modulus, which security caps. SEAL has no bootstrapping, so only decrypting refreshes a ciphertext.',
    cure: 'Multiply less, narrow the ranges, ask for less precision, or finish on the client with reveal.',
  },
  'too-many-values': {
    group: 'Inputs',
    title: 'The values do not fit one ciphertext',
    what: 'A SEAL call works on one ciphertext: as many slots as the degree under BFV and BGV, half as many under CKKS.',
    cure: 'Use a larger degree, or a formula, which can span ciphertexts.',
  },
  'value-out-of-range': {
    group: 'Inputs',
    title: 'A value is outside what is allowed',
    what: 'A value must fit the modulus and keep to its declared, assumed or sampled range. A function must be defined on its whole range.',
    cure: 'Correct the value or the range, or use larger parameters.',
  },
  'bad-data': {
    group: 'Inputs',
    title: 'The data cannot be read as numbers',
    what: 'A column is missing, or a cell is empty, not a number, or ambiguous. As a warning, it tells of rows that were skipped, or are in no group.',
    cure: 'Mend the row and column that the message names.',
  },
  'unsupported-model': {
    group: 'Inputs',
    title: 'The model cannot run encrypted',
    what: 'CKKS adds and multiplies. Max pooling, trees and the like compare or branch.',
    cure: 'Train again with what the message names for each node.',
  },
  'no-samples': {
    group: 'Inputs',
    title: 'The model has no samples',
    what: 'Worst-case ranges grow at each layer, and the parameters with them.',
    cure: 'Give typical inputs as samples. Their ranges count as public.',
  },
  'too-close': {
    group: 'Inputs',
    title: 'The compared values are too close',
    what: 'A CKKS comparison is a polynomial, which cannot jump. Values closer than the resolution give something in between, and are not judged.',
    cure: 'Set a finer resolution, which costs depth, or compare integers under BFV.',
  },
  'chain-exhausted': {
    group: 'SEAL refuses',
    title: 'No level is left',
    what: 'Each rescale or modulus switch drops one prime. The last is for keys and the first must stay, so four primes allow two drops. Under CKKS, SEAL often says "scale out of bounds".',
    cure: 'Add a prime for each further multiplication.',
  },
  'level-mismatch': {
    group: 'SEAL refuses',
    title: 'The operands are at different levels',
    what: 'One has been rescaled or switched down more often than the other, and there is no way back up.',
    cure: 'Switch the higher one down with mod_switch_to, or write a formula.',
  },
  'scale-mismatch': {
    group: 'SEAL refuses',
    title: 'The operands have different scales',
    what: 'CKKS adds only at equal scales. A rescale divides by a prime near a power of two, so scales that look alike may differ.',
    cure: 'Write a formula, or multiply one operand by 1 at a scale that makes up the difference. set_scale changes the value by the ratio.',
  },
  'scale-out-of-bounds': {
    group: 'SEAL refuses',
    title: 'The scale outgrows the modulus',
    what: 'Scales multiply in a product, and must stay below the modulus of their level. The last prime does not count.',
    cure: 'Rescale after each product, add primes, or lower the scale.',
  },
  'not-relinearized': {
    group: 'SEAL refuses',
    title: 'The ciphertext has too many parts',
    what: 'A product of two ciphertexts has three parts. Rotation takes two, and relinearization keys bring back only three.',
    cure: 'Relinearize after each product.',
  },
  transparent: {
    group: 'SEAL refuses',
    title: 'The result would not be encrypted',
    what: 'Subtracting a ciphertext from itself, or multiplying by a plaintext zero, cancels its randomness. Anyone could read the result, so SEAL refuses.',
    cure: 'Give a constant that rounds to zero a larger scale. For a true zero, use encrypt_zero() or a formula.',
  },
  'bad-rotation': {
    group: 'SEAL refuses',
    title: 'There is no such rotation',
    what: 'Slots turn within a row of half the degree, by fewer steps than the row is long. A Galois element is odd and below twice the degree.',
    cure: 'Reduce the steps modulo the length of the row.',
  },
  'missing-key': {
    group: 'SEAL refuses',
    title: 'A key is missing',
    what: 'Encrypting, relinearizing and each rotation need their own key, made from the secret key. The last two need at least two primes. A removed key is not made again unasked.',
    cure: "Generate or upload the key, or ask the secret key's owner for it.",
  },
  'noise-exhausted': {
    group: 'SEAL says nothing',
    title: 'The noise budget ran out',
    what: 'The noise in a BFV or BGV ciphertext grows with each operation, most with products. The budget is the room left, in bits. At zero it decrypts to random numbers, as does all that is computed from it.',
    cure: 'Use a larger degree and coefficient modulus, a smaller plain modulus, or fewer products in a row. Under BGV, switch the modulus after each product.',
  },
  'plain-overflow': {
    group: 'SEAL says nothing',
    title: 'A result wrapped round the plain modulus',
    what: 'Under BFV and BGV, a result that is too large comes back as another number. A wrap that cancels before the output does no harm.',
    cure: 'Use a plain modulus above twice the largest magnitude, or integers: modular if wrapping is meant.',
  },
  'ckks-overflow': {
    group: 'SEAL says nothing',
    title: 'A value outgrew the modulus',
    what: 'A value times its scale must fit the modulus. With a 60-bit first prime and a scale of 2^40, the last level takes values up to about 2^19. One overflowing slot ruins all, even an unused one.',
    cure: 'Keep one more prime, lower the scale, or make the values smaller.',
  },
  'precision-lost': {
    group: 'SEAL says nothing',
    title: 'The error is larger than allowed',
    what: "CKKS's error is about a fixed amount over the scale, and products magnify it. Overwritten scales and polynomial approximations add to it.",
    cure: 'Use a larger scale with primes to match, keep scales exact, or narrow the range.',
  },
  'wrong-key': {
    group: 'SEAL says nothing',
    title: 'The keys do not belong together',
    what: 'SEAL does not check that keys and ciphertexts come from the same secret key. This one gave noise in a trial: it is foreign or damaged.',
    cure: 'Use keys from one generation, and the secret key that the ciphertext was made for.',
  },
  'thin-margin': {
    group: 'Warnings',
    title: 'Right this time, but only just',
    what: 'Little budget is left, the error is near its limit or drowns a small value, other values in the range would fail, or the scale drifts.',
    cure: 'Take the offered parameters, or leave the settings out.',
  },
  'bad-file': {
    group: 'Files and size',
    title: 'The file cannot be used',
    what: 'It is missing, cut short, damaged, of an unknown version, or of another kind than is wanted.',
    cure: 'Inspect it, and save or copy it again.',
  },
  'wrong-parameters': {
    group: 'Files and size',
    title: 'The file was made under other parameters',
    what: 'Keys and ciphertexts work only under their own scheme, degree and moduli.',
    cure: 'Load the parameters that were saved with the file.',
  },
  limit: {
    group: 'Files and size',
    title: 'This is more than Ringside takes on',
    what: 'Work is sized up before it starts, because SEAL can hang when its memory runs out. Galois keys at large degrees are the usual cause.',
    cure: 'Split the work, or use a smaller degree, fewer primes or fewer different rotations.',
  },
};

export function isDiagnosticCode(code: string): code is DiagnosticCode {
  return Object.hasOwn(explanations, code);
}
