import { describe, expect, test } from 'vitest';
import { CASES, titleOf, transcript } from '../testing/transcript.ts';
import { chooseArithmetic, loadSeal } from './load.ts';

describe('keys, ciphertexts and decodings are those of stock node-seal, byte for byte', () => {
  // The larger degrees run with the native tests, in browsers too.
  const small = CASES.filter(({ degree }) => degree <= 1024);
  test.each(small.map((each) => [titleOf(each), each]))('%s', async (_, each) => {
    const stock = await transcript('stock', each);
    expect(Object.keys(stock).length).toBeGreaterThan(20);
    expect(await transcript(chooseArithmetic(false), each)).toEqual(stock);
    expect(await transcript('integer', each)).toEqual(stock);
  });
});

test('each instance has a heap of its own, and says what it computes with', async () => {
  const [stock, ours] = [await loadSeal(chooseArithmetic(true)), await loadSeal(chooseArithmetic(false))];
  expect(stock.arithmetic).toBe('stock');
  expect(ours.arithmetic).toMatch(/fused|integer/);
  const before = stock.memoryBytes();
  new ours.Plaintext(2 ** 22);
  expect(ours.memoryBytes()).toBeGreaterThan(2 ** 25);
  expect(stock.memoryBytes()).toBe(before);
});
