import { counted, shown, shownScale } from '../../formats/common/words.ts';
import { modulusBits } from '../../formats/parameters/facts.ts';
import { pairOf } from '../graph/nodes.ts';
import type { Step } from '../program.ts';
import {
  ADDITIONS,
  areClose,
  goesDown,
  levelOf,
  MULTIPLICATIONS,
  scaleOf,
  type Situation,
  sizeOf,
  usesRelin,
} from './call.ts';
import { type Chain, levelAt } from './chain.ts';
import { formChecks } from './form-checks.ts';
import { inputChecks, noBatching } from './input-checks.ts';
import type { Check, Refusal } from './refusal.ts';

const MOST_PARTS = 16;

const sameLevel: Check = ({ call: { operands } }) => {
  if (operands.every(({ result }) => result.level === operands[0]?.result.level)) return null;
  const placed = operands
    .filter((operand) => operand.result.level !== null)
    .toSorted((a, b) => levelOf(b) - levelOf(a));
  const [high, low] = [placed[0], placed.at(-1)];
  if (!high || !low || levelOf(high) === levelOf(low)) return null;
  const message = `${high.label} is at level ${levelOf(high)} and ${low.label} at level ${levelOf(low)}, and SEAL only combines values at one level. Levels only go down, so switch ${high.label} down to meet it.`;
  const second =
    operands[1]?.result.kind === 'plaintext' ? 'encrypted and plain' : 'encrypted1 and encrypted2';
  return { code: 'level-mismatch', cure: 'text', message, seal: `${second} parameter mismatch` };
};

const sameScale: Check = ({ call: { op, operands } }) => {
  const [first] = operands;
  const other =
    first && ADDITIONS.has(op)
      ? operands.find((operand) => !areClose(scaleOf(operand), scaleOf(first)))
      : undefined;
  if (!first || !other) return null;
  const gap = Math.abs(scaleOf(first) / scaleOf(other) - 1);
  const facts =
    gap < 0.1
      ? `${first.label} and ${other.label} both have a scale near ${shownScale(scaleOf(first))}, but they differ by a factor of 1 + ${gap.toPrecision(2)}, as a rescale divides by a prime and not by a power of two.`
      : `${first.label} has the scale ${shownScale(scaleOf(first))} and ${other.label} has ${shownScale(scaleOf(other))}.`;
  return {
    code: 'scale-mismatch',
    cure: 'text',
    message: `${facts} SEAL only adds values whose scales are equal.`,
    seal: 'scale mismatch',
  };
};

const levelLeft: Check = ({ call, chain }) => {
  const [operand] = call.operands;
  if (!operand || !goesDown(call)) return null;
  const target = call.argument ?? levelOf(operand) - 1;
  if (target > levelOf(operand)) {
    const message = `${operand.label} is at level ${levelOf(operand)}, and cannot go up to level ${target}: levels only go down, from ${chain.top} to 0.`;
    return {
      code: 'level-mismatch',
      cure: 'parameters',
      message,
      seal: 'cannot switch to higher level modulus',
    };
  }
  if (target >= 0) return null;
  const message = `${operand.label} ${call.argument === undefined ? 'is at level 0, the last one' : 'cannot go below level 0'}. A chain of ${counted(chain.primes.length, 'prime')} allows ${counted(chain.top, 'step')} down; each further prime adds one.`;
  return {
    code: 'chain-exhausted',
    cure: 'parameters',
    message,
    seal: 'end of modulus switching chain reached',
  };
};

/** Whether a value is a product that a rescale would bring back to a working scale. */
export function wantsRescale(step: Step, chain: Chain): boolean {
  const rescaled = scaleOf(step) / levelAt(chain, step.result.level).prime;
  const working = chain.scale ?? 1;
  // What a rescale leaves too large has only drifted, unless it still holds a whole factor of the scale.
  const isProduct = !step.op.startsWith('rescale') || scaleOf(step) >= working ** 1.9;
  return (
    step.result.kind === 'ciphertext' && levelOf(step) > 0 && isProduct && rescaled >= Math.sqrt(working)
  );
}

/** SEAL has the same three words for a missing rescale, a chain at its end, and a modulus that only seems large enough. */
const scaleFits: Check = ({ call, result, chain }) => {
  const grows = MULTIPLICATIONS.has(call.op) || call.op === 'set_scale' || call.op.startsWith('mod_');
  const { bits } = levelAt(chain, result.level);
  const needed = Math.trunc(Math.log2(scaleOf({ result })));
  if (chain.scheme !== 'ckks' || !grows || needed < bits) return null;
  const facts = `The result would have the scale ${shownScale(scaleOf({ result }))}, and level ${result.level} has only ${bits} bits.`;
  const seal = 'scale out of bounds';
  const unscaled = call.operands.find((operand) => wantsRescale(operand, chain));
  if (unscaled)
    return {
      code: 'scale-out-of-bounds',
      cure: 'parameters',
      seal,
      message: `${facts} ${unscaled.label} was never rescaled: scales multiply, so rescale after each product.`,
    };
  if (result.level === 0 && chain.top > 0 && MULTIPLICATIONS.has(call.op)) {
    const message = `No level is left for this product: the chain has room for ${counted(chain.top, 'rescale')}, and all are spent. ${facts} Add a prime to the middle of coeff_modulus.`;
    return { code: 'chain-exhausted', cure: 'parameters', seal, message };
  }
  const drifted = call.operands.find(
    (operand) => operand.op.startsWith('rescale') && scaleOf(operand) > 2 * (chain.scale ?? Infinity),
  );
  if (drifted) {
    const message = `${facts} ${drifted.label} was rescaled by a prime that is smaller than the scale, which left it at ${shownScale(scaleOf(drifted))}. Give the middle primes the size of the scale.`;
    return { code: 'scale-out-of-bounds', cure: 'parameters', seal, message };
  }
  const seemsEnough = chain.keySwitching && result.level === chain.top && needed < modulusBits(chain);
  const cause = seemsEnough
    ? `coeff_modulus has ${modulusBits(chain)} bits in all, but its last prime is for keys and not for data. Add a prime before it.`
    : 'Use a smaller scale or a longer chain.';
  return { code: 'scale-out-of-bounds', cure: 'parameters', seal, message: `${facts} ${cause}` };
};

const rotationExists: Check = ({ call: { op, argument = 0, galoisSteps }, chain }) => {
  if (!galoisSteps) return null;
  if (!chain.batching) return noBatching('A rotation', chain);
  const { degree } = chain;
  if (op === 'apply_galois') {
    const message = `A Galois element is an odd number below ${2 * degree} (twice the degree), not ${shown(argument)}. The element 3 turns the slots left by one.`;
    return argument % 2 === 1 && argument < 2 * degree
      ? null
      : {
          code: 'bad-rotation',
          cure: argument % 2 === 1 ? 'parameters' : 'text',
          message,
          seal: 'Galois element is not valid',
        };
  }
  const message = `A row has ${degree / 2} slots, so it turns by at most ${degree / 2 - 1} either way, not by ${shown(argument)}.`;
  return Math.abs(argument) < degree / 2
    ? null
    : { code: 'bad-rotation', cure: 'parameters', message, seal: 'step count too large' };
};

function switchesKeys({ call }: Situation): boolean {
  return usesRelin(call) || (call.galoisSteps ?? []).length > 0;
}

const keysExist: Check = (situation) => {
  if (situation.chain.keySwitching || !switchesKeys(situation)) return null;
  const keys = situation.call.galoisSteps ? 'Galois' : 'relinearization';
  const message = `This needs ${keys} keys, and these parameters can have none: that takes one more prime in coeff_modulus, beyond those that hold data.`;
  return {
    code: 'missing-key',
    cure: 'parameters',
    message,
    seal: 'keyswitching is not supported by the context',
  };
};

const fewParts: Check = (situation) => {
  const { call, result } = situation;
  const most = call.op === 'relinearize' ? 3 : 2;
  const large = switchesKeys(situation) ? call.operands.find((operand) => sizeOf(operand) > most) : undefined;
  if (!large && sizeOf({ result }) <= MOST_PARTS) return null;
  const [first] = pairOf(call.operands);
  const facts = large
    ? `${large.label} has ${sizeOf(large)} parts, and ${call.op} takes at most ${most}.`
    : `This product of ${first.label} would have ${result.size} parts, and SEAL allows ${MOST_PARTS}.`;
  const seal = call.galoisSteps
    ? 'encrypted size must be 2'
    : large
      ? 'not enough relinearization keys'
      : 'invalid size';
  return {
    code: 'not-relinearized',
    cure: 'text',
    message: `${facts} Each product adds parts, so relinearize right after it.`,
    seal,
  };
};

const checks: readonly Check[] = [
  ...inputChecks,
  ...formChecks,
  sameLevel,
  sameScale,
  levelLeft,
  scaleFits,
  rotationExists,
  keysExist,
  fewParts,
];

/** Why SEAL would throw, found before it is asked: every exception costs its WebAssembly instance some stack. */
export function refusalsOf(situation: Situation): Refusal[] {
  return checks.map((check) => check(situation)).filter((refusal) => refusal !== null);
}
