import { expect, test } from 'vitest';
import { chooseByForecast } from '../levels/choice/aim.ts';
import { prepare } from '../plan.ts';
import { parse } from '../syntax/parser.ts';
import { chooseSurely } from './sure.ts';

test('parameters whose keys fit in memory, and whose ciphertexts do not, are not advised', () => {
  const text = `precision: 0.1
d = reshape(sin(arange(1200)^2), [300, 4])
W = reshape(cos(arange(16)^3), [4, 4])
h = relu(encrypt(d, samples: d) @ W + 0.1)
output y = relu(h @ W - 0.2) @ [1, -2, 0.5, 1]`;
  const { plan } = prepare(parse(text).script, new Map());
  expect(chooseByForecast(plan)?.parameters.degree).toBe(32768);
  expect(chooseSurely(plan)).toBeNull();
});
