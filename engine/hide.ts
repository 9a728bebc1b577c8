import type { Ciphertext } from 'node-seal';
import type { Step } from '../compiler/program.ts';
import type { Scalar } from '../formats/common/values.ts';
import { slotCount } from '../formats/parameters/facts.ts';
import type { Hiding } from './report.ts';
import type { Context } from './seal/context.ts';
import { encode, readsAsSlots } from './seal/encoding.ts';
import { filled, scoped } from './seal/handles.ts';

function randomValues({ parameters }: Context, amplitude: number): Scalar[] {
  const { plainModulus } = parameters;
  return Array.from({ length: slotCount(parameters) }, () => {
    const [high = 0n, low = 0n] = crypto.getRandomValues(new BigUint64Array(2));
    return plainModulus === null
      ? (Number(high) / 2 ** 63 - 1) * amplitude
      : ((high << 64n) | low) % plainModulus;
  });
}

/** A copy with random values added to the slots that are not shown. They hold partial sums, which tell of the weights. */
export function withHiddenSlots(
  context: Context,
  value: Ciphertext,
  { result }: Step,
  hiding: Hiding,
): Ciphertext {
  const values = randomValues(context, hiding.amplitude);
  for (const slot of hiding.shown) values[slot] = 0;
  const kind = readsAsSlots(context, result.encoding) ? 'list' : 'polynomial';
  const { evaluator, parameters } = context;
  return scoped((own) =>
    filled(value.copy(), (hidden) => {
      // SEAL adds a plaintext only to the form that the scheme works in.
      if (result.ntt && parameters.scheme === 'bfv') evaluator.cipherTransformFromNttInplace(hidden);
      if (!result.ntt && parameters.scheme !== 'bfv') evaluator.cipherTransformToNttInplace(hidden);
      evaluator.addPlainInplace(hidden, own(encode(context, { kind, values }, result)));
    }),
  );
}
