import type { Step } from '../../compiler/program.ts';
import { type DiagnosticCode, Problem } from '../../formats/common/diagnostic.ts';

/** The compiler foresees nearly all of these. Each reason follows "x cannot be computed: ". */
const REFUSALS: readonly (readonly [RegExp, DiagnosticCode, string])[] = [
  [
    /transparent/,
    'transparent',
    'its operands cancel exactly (or a factor is zero), which would leave a ciphertext that anyone can read ' +
      'without the secret key. Use encrypt_zero() for a zero.',
  ],
  [
    /scale out of bounds/,
    'scale-out-of-bounds',
    'its scale would not fit the modulus that is left. Rescale earlier, or use more primes.',
  ],
  [/scale mismatch/, 'scale-mismatch', 'its operands have different scales. Bring them to the same one.'],
  [
    /parameter mismatch/,
    'level-mismatch',
    'its operands are at different levels. Switch the higher one down.',
  ],
  [/end of modulus|higher level/, 'chain-exhausted', 'no level is left to go down to. Use more primes.'],
  [
    /size must be 2|not enough relin/,
    'not-relinearized',
    'its operand has too many parts. Relinearize sooner.',
  ],
  [/too large/, 'value-out-of-range', 'its values times the scale do not fit the modulus. Lower the scale.'],
];

/** What a SEAL exception means for the user. */
export function refusalOf(step: Step, seal: string): Problem {
  if (step.op === 'load')
    return new Problem('bad-file', `${step.file} is damaged. Save it again where it was made.`, { seal });
  const [, code, reason] = REFUSALS.find(([words]) => words.test(seal)) ?? [];
  return new Problem(code ?? 'wrong-type', reason ?? `SEAL's ${step.op} does not take these operands.`, {
    seal,
  });
}

export function crashOf(step: Step): Problem {
  return new Problem(
    step.op === 'load' ? 'bad-file' : 'limit',
    `SEAL ran out of memory or stopped in ${step.op}, and was started again with the same keys. ` +
      'Use a smaller degree, fewer primes or fewer rotations.',
  );
}
