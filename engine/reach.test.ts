import { expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { createEngine } from './engine.ts';

/** As a scaler leaves them: the small column has the large weight, and shares its ciphertext with the large one. */
const script = (precision: number) => `precision: ${precision}
data = reshape(sin(arange(1200)^2), [300, 4]) * [2000, 0.01, 1, 5]
x = encrypt(data[:100], samples: data)
output y = (x @ [[0.0005, 0.001], [90, -70], [0.3, 0.6], [0.1, 0.2]])^2`;

test('the precision that too-deep offers from samples comes out right, and is near what a run reaches', async () => {
  const [refusal] = compile(script(1e-17), new Map()).diagnostics;
  const offered = Number(/A precision of (\S+) can be reached/.exec(refusal.message)![1]);
  const { outputs } = await createEngine().run({ text: script(offered), files: new Map(), keys: null });
  expect(outputs[0].status).toBe('correct');
  // The largest error of one run is random, and under the largest of all runs.
  expect(offered / outputs[0].maxError!).toBeLessThan(8);
});
