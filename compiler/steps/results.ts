import type { Encoding, ValueState } from '../../formats/parameters/model.ts';
import { ENCODINGS, valuesOf } from '../graph/nodes.ts';
import type { OperationName } from '../operations.ts';
import { type Call, levelOf, scaleOf, sizeOf } from './call.ts';
import { type Chain, levelAt } from './chain.ts';

/** How a call's result differs from its first operand. */
type Rule = (call: Call, chain: Chain) => Partial<ValueState>;

function lowestLevel({ operands }: Call): number {
  return Math.min(...operands.flatMap((operand) => operand.result.level ?? []));
}

const encoding: Rule = (call, { scheme, top, scale }) => {
  const plain = { kind: 'plaintext', size: null } as const;
  return scheme === 'ckks'
    ? { ...plain, level: call.level ?? top, scale: call.scale ?? scale, ntt: true }
    : { ...plain, level: null, scale: null, ntt: false };
};

const encryption: Rule = ({ operands: [plain], level, scale }, chain) => ({
  kind: 'ciphertext',
  size: 2,
  level: level ?? plain?.result.level ?? chain.top,
  scale: plain?.result.scale ?? scale ?? chain.scale,
  ntt: chain.scheme !== 'bfv',
});

const addition: Rule = (call) => ({ level: lowestLevel(call), size: Math.max(...call.operands.map(sizeOf)) });

const multiplication: Rule = (call, { scheme }) => {
  const factors = call.op === 'square' ? [...call.operands, ...call.operands] : call.operands;
  const size = factors.reduce((sum, factor) => sum + sizeOf(factor) - 1, 1);
  return {
    level: lowestLevel(call),
    size,
    scale: scheme === 'ckks' ? factors.reduce((scale, factor) => scale * scaleOf(factor), 1) : null,
  };
};

const descent: Rule = ({ op, argument, operands: [operand] }, chain) => {
  if (!operand || operand.result.level === null) return {};
  const level = Math.max(0, Math.min(levelOf(operand), argument ?? levelOf(operand) - 1));
  // SEAL marks the result as in NTT form when it drops a prime, whatever it is in.
  if (op.startsWith('mod_reduce') && level < levelOf(operand)) return { level, ntt: true };
  if (!op.startsWith('rescale')) return { level };
  let scale = scaleOf(operand);
  for (let from = levelOf(operand); from > level; from -= 1) scale /= levelAt(chain, from).prime;
  return { level, scale };
};

/** A call that is not here leaves the state of its first operand as it is. */
const rules: Readonly<Partial<Record<OperationName, Rule>>> = {
  encode: encoding,
  polynomial: encoding,
  encrypt: encryption,
  encrypt_symmetric: encryption,
  encrypt_zero: encryption,
  load: (call, chain) => {
    if (!call.stored) return encryption(call, chain);
    const { kind, level, size, scale, ntt } = call.stored;
    return { kind, level, size, scale, ntt };
  },
  add: addition,
  sub: addition,
  add_many: addition,
  add_plain: addition,
  sub_plain: addition,
  multiply: multiplication,
  square: multiplication,
  multiply_plain: multiplication,
  multiply_many: (call) => ({ level: lowestLevel(call) }),
  relinearize: () => ({ size: 2 }),
  rescale_to_next: descent,
  rescale_to: descent,
  mod_switch_to_next: descent,
  mod_switch_to: descent,
  mod_reduce_to_next: descent,
  mod_reduce_to: descent,
  set_scale: ({ argument }) => ({ scale: argument }),
  decrypt: (_, { scheme }) => ({
    kind: 'plaintext',
    size: null,
    ...(scheme === 'ckks' ? { ntt: true } : { level: null, ntt: false }),
  }),
  decode: () => ({ kind: 'cleartext', level: null, scale: null, ntt: false }),
  transform_to_ntt: ({ operands: [operand], level }, { top }) => ({
    ntt: true,
    level: operand?.result.level ?? level ?? top,
  }),
  transform_from_ntt: () => ({ ntt: false }),
};

function layoutOf({ op, data, operands }: Call, { batching }: Chain): Encoding {
  if (!batching) return 'coefficients';
  if (data) return ENCODINGS[data.kind];
  const layouts = operands.map((operand) => operand.result.encoding);
  if (op === 'load' || layouts.includes('slots')) return 'slots';
  return layouts.includes('coefficients') ? 'coefficients' : 'constant';
}

const NOTHING = { kind: 'cleartext', level: null, size: null, scale: null, ntt: false } as const;

/** What SEAL gives for a call that it accepts, and the nearest thing to it for one that it refuses. */
export function resultOf(call: Call, chain: Chain): ValueState {
  const length = call.data
    ? valuesOf(call.data).length
    : Math.max(1, ...call.operands.map((operand) => operand.result.length));
  const { kind, level, size, scale, ntt } = call.operands[0]?.result ?? NOTHING;
  const state = { kind, level, size, scale, ntt };
  return Object.assign(state, rules[call.op]?.(call, chain), { length, encoding: layoutOf(call, chain) });
}
