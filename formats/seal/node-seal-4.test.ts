import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createEngine } from '../../engine/engine.ts';
import { mayHoldSecret } from '../archive/secrets.ts';
import { joined } from '../bytes/testing/damage.ts';
import { describeFile } from './describe.ts';

const read = (name) => readFileSync(new URL(`fixtures/node-seal-4/${name}.bin`, import.meta.url));
const files = new Map(['parameters', 'secret', 'relin', 'x'].map((name) => [name, read(name)]));

test('the keys and ciphertexts of SEAL 3.7 compute', async () => {
  expect(describeFile('x', files.get('x')).objects).toMatchObject([{ kind: 'ciphertext', version: '3.7' }]);
  const settings = 'security: none\nparameters: "parameters"\nsecret_key: "secret"\nrelin_keys: "relin"\n';
  const text = `${settings}y = relinearize(square(load("x", length: 3)))\noutput y`;
  const { outputs } = await createEngine().run({ text, files, keys: null });
  expect(outputs[0].values).toEqual([9n, 16n, 2500n]);
});

test('its secret key is found inside another file', () => {
  expect(mayHoldSecret(joined([1, 2, 3], files.get('secret')))).toBe(true);
});
