import type { Step } from '../../compiler/program.ts';
import { counted } from '../../formats/common/words.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import { bitLength } from '../../formats/parameters/primes.ts';
import { actionOf, type Evidence, type Finding, finding, nameOf, operandsOf } from './evidence.ts';
import { foreignKey, loadedNoise, usesKey } from './keys.ts';

const LARGER = 'Use a larger degree and coefficient modulus, or a smaller plain modulus.';

/** The operand with the least budget. */
function weakestOperand(evidence: Evidence, step: Step): { operand: Step; bits: number } | undefined {
  return operandsOf(evidence.program, step)
    .flatMap((operand) => {
      const bits = evidence.budget(operand);
      return bits === null ? [] : [{ operand, bits }];
    })
    .toSorted((a, b) => a.bits - b.bits)[0];
}

function whySpent(evidence: Evidence, step: Step): string {
  const { parameters } = evidence.program;
  const room = `${modulusBits(parameters, step.result.level ?? 0)} bits of coefficient modulus`;
  const plain = `a ${bitLength(parameters.plainModulus ?? 0n)}-bit plain modulus`;
  const weakest = weakestOperand(evidence, step);
  if (!weakest) return `${room} leave no room for ${plain} and the noise of a fresh encryption. ${LARGER}`;
  if (step.op.startsWith('mod_'))
    return `level ${step.result.level} has only ${room}, too few for ${plain} and the noise. Stay at a higher level, or use larger primes.`;
  const { operand, bits } = weakest;
  const cost = Math.round(step.forecast.cost ?? 0);
  const needs =
    cost >= bits && Number.isFinite(cost)
      ? `needs about ${counted(cost, 'bit')} of budget and ${operand.label} has ${bits} left`
      : `needs more than the ${counted(bits, 'bit')} of budget that ${operand.label} has left`;
  const switching =
    parameters.scheme === 'bgv' ? ' Under BGV, switch the modulus after each product too.' : '';
  return `this ${actionOf(step)} ${needs}. ${LARGER}${switching}`;
}

function spentBudget(evidence: Evidence, step: Step): Finding {
  if (step.op === 'load') return loadedNoise(evidence, step);
  const isRight = evidence.read(step)?.gap?.all === 0;
  const state = isRight ? 'has no noise budget left, and is right only by luck' : 'decrypts to noise';
  return finding(
    step,
    'noise-exhausted',
    `${nameOf(evidence.program, step)} ${state}: ${whySpent(evidence, step)}`,
  );
}

/** The one way to ruin a ciphertext that the budget does not show. */
function reducedBfv(evidence: Evidence, step: Step): Finding | null {
  const { program } = evidence;
  const drops =
    step.op.startsWith('mod_reduce') && operandsOf(program, step)[0]?.result.level !== step.result.level;
  if (
    program.parameters.scheme !== 'bfv' ||
    !drops ||
    !evidence.checked ||
    evidence.read(step)?.gap?.all === 0
  )
    return null;
  const message =
    `${nameOf(program, step)} decrypts to noise: BFV keeps the message in the top ` +
    `bits of the modulus, and ${step.op} cuts them off. Use ${step.op.replace('reduce', 'switch')}, which scales the message down.`;
  return finding(step, 'noise-exhausted', message);
}

function differs(evidence: Evidence, step: Step): boolean {
  return (evidence.read(step)?.gap?.all ?? 0) > 0;
}

/** Noise that has wrapped all the way round can read as a budget above zero. */
function wrappedNoise(evidence: Evidence, last: Step): Finding {
  let step = last;
  for (let next: Step | undefined = last; next;) {
    step = next;
    next = operandsOf(evidence.program, step).find((operand) => differs(evidence, operand));
  }
  const message =
    `${nameOf(evidence.program, step)} does not decrypt to what this ${actionOf(step)} should give: its noise ` +
    `has outgrown the modulus, though SEAL still reads a budget. ${LARGER}`;
  return finding(step, 'noise-exhausted', message);
}

function randomCkks(evidence: Evidence, step: Step): Finding {
  if (step.op === 'load') return loadedNoise(evidence, step);
  const message =
    `${nameOf(evidence.program, step)} decrypts to random numbers: its values times its scale have outgrown the ` +
    `${modulusBits(evidence.program.parameters, step.result.level ?? 0)} bits of modulus at level ${step.result.level}. ` +
    'Use smaller values, a smaller scale or more primes.';
  return finding(step, 'ckks-overflow', message);
}

/** Not every step of a long line has been measured. */
function firstSpent(evidence: Evidence, last: Step): Step {
  let step = last;
  for (let next: Step | undefined = last; next;) {
    step = next;
    next = operandsOf(evidence.program, step).find((operand) => evidence.budget(operand) === 0);
  }
  return step;
}

function ruinOf(evidence: Evidence, step: Step): Finding | null {
  const foreign = evidence.foreign.find((kind) => usesKey(step, kind));
  // Relinearizing two parts leaves them as they are.
  const isIdle = step.op === 'relinearize' && operandsOf(evidence.program, step)[0]?.result.size === 2;
  if (foreign && !isIdle) return { step, diagnostics: [foreignKey(evidence, foreign)] };
  const reading = evidence.known(step);
  if (evidence.program.parameters.scheme === 'ckks')
    return reading?.random ? randomCkks(evidence, step) : null;
  const reduced = reducedBfv(evidence, step);
  if (reduced) return reduced;
  if (evidence.knownBudget(step) === 0) return spentBudget(evidence, firstSpent(evidence, step));
  return reading?.gap?.all ? wrappedNoise(evidence, step) : null;
}

/** The steps at which a value turns to noise. Nothing after one is looked at, whatever its budget reads. */
export function findRuin(evidence: Evidence): Finding[] {
  const ruined = new Set<number>();
  const findings: Finding[] = [];
  for (const step of evidence.steps) {
    const inherits = step.operands.some((id) => ruined.has(id));
    const found = inherits ? null : ruinOf(evidence, step);
    if (found) findings.push(found);
    if (inherits || found) ruined.add(step.id);
  }
  return findings;
}
