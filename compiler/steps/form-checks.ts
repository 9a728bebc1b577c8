import type { Step } from '../program.ts';
import { factorCount, goesDown, type Situation } from './call.ts';
import type { Check, Refusal } from './refusal.ts';

function wrongForm(operand: Step, op: string): Refusal {
  const { ntt, kind } = operand.result;
  const cure =
    kind === 'plaintext'
      ? 'Use the plaintext from before the transform.'
      : `Apply ${ntt ? 'transform_from_ntt' : 'transform_to_ntt'} first.`;
  const message = `${operand.label} is ${ntt ? 'in' : 'not in'} NTT form, which ${op} cannot take here. ${cure}`;
  return {
    code: 'wrong-type',
    cure: 'text',
    message,
    seal: `${kind === 'plaintext' ? 'plain' : 'encrypted'} ${ntt ? 'cannot' : 'must'} be in NTT form`,
  };
}

const EITHER_FORM: ReadonlySet<string> = new Set([
  'negate',
  'multiply_plain',
  'set_scale',
  'add',
  'sub',
  'add_many',
]);

function doesNothing({ call, result }: Situation): boolean {
  const [first] = call.operands;
  if (goesDown(call)) return call.argument === first?.result.level;
  return (
    call.galoisSteps?.length === 0 ||
    factorCount(call) === 1 ||
    (call.op === 'relinearize' && first?.result.size === result.size)
  );
}

/** The operand that is not in the form that the scheme works in: NTT for CKKS and for BGV's ciphertexts. */
export function strayOperand(situation: Situation): Step | undefined {
  const { call, chain } = situation;
  const usual = ({ result }: Step): boolean =>
    result.ntt === (chain.scheme === 'ckks' || (chain.scheme === 'bgv' && result.kind === 'ciphertext'));
  const mixed =
    call.op !== 'multiply_plain' && new Set(call.operands.map((operand) => operand.result.ntt)).size > 1;
  if ((EITHER_FORM.has(call.op) && !mixed) || doesNothing(situation)) return undefined;
  return call.operands.find((operand) => operand.result.kind !== 'cleartext' && !usual(operand));
}

const transformable: Check = ({
  call: {
    op,
    level,
    operands: [operand],
  },
  chain,
}) => {
  if (!operand || !op.startsWith('transform')) return null;
  const { ntt, kind } = operand.result;
  if (level !== undefined && kind === 'ciphertext')
    return {
      code: 'wrong-type',
      cure: 'text',
      message: 'A ciphertext keeps its level in a transform. The option is for plaintexts.',
    };
  if (ntt !== (op === 'transform_to_ntt')) return null;
  const note =
    ntt && chain.scheme !== 'bfv' ? ` ${chain.scheme.toUpperCase()} keeps its ciphertexts that way.` : '';
  const state = ntt ? 'already in' : 'not in';
  return {
    code: 'wrong-type',
    cure: 'text',
    message: `${operand.label} is ${state} NTT form.${note}`,
    seal: `${kind === 'plaintext' ? 'plain' : 'encrypted_ntt'} is ${state} NTT form`,
  };
};

const usualForm: Check = (situation) => {
  const { call, chain } = situation;
  const [first] = call.operands;
  if (call.op.startsWith('transform')) return null;
  if (first?.result.kind === 'plaintext' && goesDown(call)) {
    const message = `A ${chain.scheme.toUpperCase()} plaintext has no level, and serves at all of them. Leave out the switch.`;
    return first.result.ntt
      ? null
      : { code: 'wrong-type', cure: 'text', message, seal: 'plain is not in NTT form' };
  }
  const stray = strayOperand(situation);
  return stray ? wrongForm(stray, call.op) : null;
};

export const formChecks: readonly Check[] = [transformable, usualForm];
