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
    what: 'A line is a setting (degree: 8192), a value (y = x*x) or an output (output y). It goes on while a bracket is open. Settings come first, once each.',
    cure: 'Mend the line at the marked column. The lines that do not depend on it still run.',
  },
  'unknown-name': {
    group: 'The text',
    title: 'Nothing has this name',
    what: 'A value can be used only below the line that defines it, and capitals count. Calls have their SEAL C++ names, such as multiply_plain.',
    cure: 'Take the suggested name, or define the value on an earlier line.',
  },
  'wrong-type': {
    group: 'The text',
    title: 'An operand is of the wrong kind',
    what: 'Cleartext, plaintexts and ciphertexts are different things, and each call takes one kind in each place: add takes two ciphertexts, add_plain a ciphertext and a plaintext.',
    cure: 'Use the matching call, encode or encrypt the operand, or write a formula, which takes any kind.',
  },
  'wrong-scheme': {
    group: 'The text',
    title: 'The scheme does not have this',
    what: 'BFV and BGV compute exactly on integers. CKKS computes approximately on real numbers. Only CKKS has scales, rescaling and smooth functions, and only the other two have exact equality.',
    cure: "Use this scheme's own call, or change the scheme. Left out, the scheme follows from the script.",
  },
  'length-mismatch': {
    group: 'The text',
    title: 'The lengths differ',
    what: 'A formula works element by element, so its operands need the same length. A value of length one combines with any length.',
    cure: 'Give the lists the same length.',
  },
  'invalid-parameters': {
    group: 'Parameters',
    title: 'SEAL cannot work with these parameters',
    what: 'The degree is a power of two. Each prime of the coefficient modulus has at most 60 bits and is 1 modulo twice the degree, and small sizes have few such primes or none. The plain modulus must be below the coefficient modulus and share no factor with it.',
    cure: 'The message names the broken rule. Change that setting, or leave it out to have it chosen.',
  },
  'insecure-parameters': {
    group: 'Parameters',
    title: 'The modulus is too large for the degree',
    what: 'Security falls as the coefficient modulus grows and rises with the degree. At 128-bit security the modulus may have 109 bits at degree 4096, 218 at 8192, 438 at 16384 and 881 at 32768. Under security: none this is a warning.',
    cure: 'Double the degree, or use fewer or smaller primes.',
  },
  'no-batching': {
    group: 'Parameters',
    title: 'There are no slots',
    what: 'BFV and BGV can pack a list into slots only if the plain modulus is a prime that is 1 modulo twice the degree. Without that, a plaintext is one number or a polynomial.',
    cure: 'Give the plain modulus as a size, such as 20 bits, and a fitting prime is found.',
  },
  'too-deep': {
    group: 'Parameters',
    title: 'No secure parameters hold this computation',
    what: 'Each multiplication in a row uses up some of the coefficient modulus, and security caps that modulus. SEAL has no bootstrapping, so nothing refreshes a ciphertext but decrypting it.',
    cure: 'Multiply less deeply, narrow the ranges, ask for less precision, or let the key holder decrypt and encrypt again part of the way.',
  },
  'too-many-values': {
    group: 'Inputs',
    title: 'The list is longer than the slots',
    what: 'A BFV or BGV plaintext has as many slots as the degree, and a CKKS plaintext half as many.',
    cure: 'Use a larger degree, or split the list.',
  },
  'value-out-of-range': {
    group: 'Inputs',
    title: 'A value is outside what is allowed',
    what: 'An integer must fit the plain modulus, and a real number must be finite and fit the modulus at its scale. An input must keep to its declared range, and a function needs a range on which it is defined.',
    cure: 'Correct the value or the range, or use parameters with more room.',
  },
  'bad-data': {
    group: 'Inputs',
    title: 'The data cannot be read as numbers',
    what: 'A column is missing, or a cell is empty, is not a number, or could be read in two ways. Such a cell is never taken for zero.',
    cure: 'Mend the row and column that the message names.',
  },
  'unsupported-model': {
    group: 'Inputs',
    title: 'The model cannot run encrypted',
    what: 'CKKS adds and multiplies. Max pooling, trees and the like compare or branch.',
    cure: 'Train again with what the message names for each node.',
  },
  'too-close': {
    group: 'Inputs',
    title: 'The compared values are too close',
    what: 'A CKKS comparison is a polynomial, which cannot jump. It is sharp for values that differ by at least the resolution, and gives something in between for closer ones. Those slots are not judged.',
    cure: 'Set a finer resolution, which costs depth, or accept the blur.',
  },
  'chain-exhausted': {
    group: 'SEAL refuses',
    title: 'No level is left',
    what: 'Each rescale or modulus switch drops one prime. The last prime serves only the keys and the first must stay, so four primes allow two drops. Under CKKS, SEAL often reports this as "scale out of bounds".',
    cure: 'Add a prime for each further multiplication, with a larger degree if security needs it.',
  },
  'level-mismatch': {
    group: 'SEAL refuses',
    title: 'The operands are at different levels',
    what: 'Two values combine only under the same primes. One of these has been rescaled or switched down more often than the other, and there is no way back up.',
    cure: 'Switch the higher one down with mod_switch_to, or write the line as a formula.',
  },
  'scale-mismatch': {
    group: 'SEAL refuses',
    title: 'The operands have different scales',
    what: 'CKKS adds values only at the same scale. A rescale divides by a prime that is near a power of two but is not one, so scales that look alike may differ.',
    cure: 'Multiply one operand by 1 at a scale that makes up the difference, or write the line as a formula. set_scale also gets past SEAL, but changes the value by the ratio.',
  },
  'scale-out-of-bounds': {
    group: 'SEAL refuses',
    title: 'The scale outgrows the modulus',
    what: "A product's scale is the product of its operands' scales, and must stay below the modulus of its level. It does not when products are never rescaled, or when the last prime was counted on: that one holds no data.",
    cure: 'Rescale after each product. If the chain is too short for that, add primes or lower the scale.',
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
    what: 'Subtracting a ciphertext from itself, or multiplying it by a plaintext zero, cancels its randomness too. Anyone could read the result, so SEAL refuses to make it.',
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
    title: 'A key that the step needs is not there',
    what: 'Encrypting takes the public key, relinearizing the relinearization keys, and each rotation its own Galois key. All are made from the secret key, so without it they must be given. A key that was removed is not made again unasked.',
    cure: 'Generate or upload the key, or ask the owner of the secret key for it.',
  },
  'noise-exhausted': {
    group: 'SEAL says nothing',
    title: 'The noise budget ran out',
    what: 'A BFV or BGV ciphertext hides its message under noise, which grows with each operation and most with products. The budget is the room that is left, in bits. At zero, decryption gives random numbers, and so does everything computed from it, whatever its budget reads.',
    cure: 'Use a larger degree and coefficient modulus, a smaller plain modulus, or fewer multiplications in a row. Under BGV, switch the modulus after each product.',
  },
  'plain-overflow': {
    group: 'SEAL says nothing',
    title: 'A result wrapped round the plain modulus',
    what: 'BFV and BGV compute modulo the plain modulus, so a result that is too large comes back as another number. A wrap that cancels before the output does no harm. On a line that nothing reads, this is a warning.',
    cure: 'Use a plain modulus above twice the largest magnitude (60 bits at most), or integers: modular if wrapping is meant.',
  },
  'ckks-overflow': {
    group: 'SEAL says nothing',
    title: 'A value outgrew the modulus',
    what: 'CKKS stores a value times its scale, and that must fit the modulus of its level. With a 60-bit first prime and a scale of 2^40, the last level holds values up to about 2^19. One slot that overflows ruins all, even a slot that is not used.',
    cure: 'Keep one more prime, lower the scale, or make the values smaller.',
  },
  'precision-lost': {
    group: 'SEAL says nothing',
    title: 'The error is larger than allowed',
    what: 'CKKS is approximate. Its error is about a fixed amount over the scale, and products magnify it. Overwriting a scale adds to it, and so does a polynomial that stands in for a function. The message says which of these it was.',
    cure: 'Use a larger scale with primes to match, keep scales exact, or narrow the range of the function.',
  },
  'wrong-key': {
    group: 'SEAL says nothing',
    title: 'The keys do not belong together',
    what: 'SEAL checks that keys and ciphertexts share their parameters, but not that they come from the same secret key. This one gave noise in a trial: it is foreign or damaged.',
    cure: 'Use keys from one generation, and the secret key that the ciphertext was encrypted for.',
  },
  'thin-margin': {
    group: 'Warnings',
    title: 'Right this time, but only just',
    what: 'Few bits of budget are left, the error is near its limit or drowns a small value, other values of the declared range would fail, or rescales make the scale drift.',
    cure: 'Take the offered parameters, or leave the settings out to have them chosen with a margin.',
  },
  'bad-file': {
    group: 'Files and size',
    title: 'The file cannot be used',
    what: 'It is missing, cut short, damaged, not a SEAL file, of an unknown version, or holds another kind of object than the one wanted.',
    cure: 'Inspect the file to see what it is, and save or copy it again.',
  },
  'wrong-parameters': {
    group: 'Files and size',
    title: 'The file was made under other parameters',
    what: 'Keys and ciphertexts work only under the very scheme, degree and moduli that they were made with.',
    cure: 'Load the parameters that were saved with the file, or set the same ones.',
  },
  limit: {
    group: 'Files and size',
    title: 'This is more than Ringside takes on',
    what: 'Scripts, lists, files and memory have limits, well above ordinary use. Work is sized up before it starts, because SEAL can hang when its memory runs out. Galois keys at large degrees are the usual cause.',
    cure: 'Split the work, or use a smaller degree, fewer primes or fewer different rotations.',
  },
};

export function isDiagnosticCode(code: string): code is DiagnosticCode {
  return Object.hasOwn(explanations, code);
}
