import { describe, expect, test } from 'vitest';
import type { Scheme } from '../formats/parameters/model.ts';
import type { Report } from './report.ts';
import { Bench } from './testing/harness.ts';
import { Dice, randomScript } from './testing/random-scripts.ts';

/** `RINGSIDE_NOISE=200` runs that many scripts for each setting, adds degree 8192, and prints how tight the model is. */
const THOROUGH = Number(process.env['RINGSIDE_NOISE'] ?? 0);

const INTEGER_SETTINGS = [
  'degree: 1024\ncoeff_modulus: [50, 50, 50, 50, 50]\nplain_modulus: 17 bits',
  'degree: 2048\ncoeff_modulus: [60, 40, 45, 60]\nplain_modulus: 24 bits',
  ...(THOROUGH ? ['degree: 8192\ncoeff_modulus: default\nplain_modulus: 20 bits'] : []),
].map((settings) => `${settings}\nintegers: modular`);

const SETTINGS: Record<Scheme, string[]> = {
  bfv: INTEGER_SETTINGS,
  bgv: INTEGER_SETTINGS,
  ckks: [
    'degree: 1024\ncoeff_modulus: [60, 30, 30, 30, 60]\nscale: 2^30',
    'degree: 2048\ncoeff_modulus: [55, 35, 35, 40]\nscale: 2^35',
    ...(THOROUGH ? ['degree: 8192\ncoeff_modulus: [60, 40, 40, 60]\nscale: 2^40'] : []),
  ],
};

const FULL = 'x = encrypt(linspace(-255, 256, 512))\n';
const FORMULAS: Record<Scheme, string[]> = {
  bfv: [`${FULL}y = dot(x, x)`, `${FULL}y = 3*x^3 - x + 7`],
  bgv: [`${FULL}y = dot(x, x)`, `${FULL}y = 3*x^3 - x + 7`],
  ckks: [
    'y = sum(x)',
    'y = dot(x, x)',
    'y = 3*x^3 - x + 7',
    'm = reshape(x * x, [16, 32])\ny = m - sum(m, axis: 1, keepdims: 1)',
    'm = x[:64] * x[64:128]\ny = m[::-1] + m',
  ].map((line) => `x = encrypt(linspace(-1, 1, 512))\n${line}`),
};

/** For each measured step, the bits by which the model is on the safe side. */
function slackOf({ program, steps }: Report): { label: string; bits: number }[] {
  return (program?.steps ?? []).flatMap(({ id, label, forecast, result }) => {
    const { noiseBudget, error, status } = steps[id];
    if (result.kind !== 'ciphertext') return [];
    if (noiseBudget !== null && forecast.budget !== null)
      return noiseBudget === 0 && forecast.budget <= 0
        ? []
        : [{ label, bits: noiseBudget - Math.max(0, forecast.budget) }];
    // An overflow is no noise, and the model bounds it by magnitudes.
    return error !== null && forecast.error !== null && status === 'ok'
      ? [{ label, bits: Math.log2(forecast.error / error) }]
      : [];
  });
}

describe.each(['bfv', 'bgv', 'ckks'] as const)('the %s noise model', (scheme) => {
  test.each(SETTINGS[scheme])(
    'bounds what is measured under %j',
    { timeout: 60_000 + 5000 * THOROUGH },
    async (given) => {
      const [dice, bench] = [new Dice(7), new Bench()];
      const settings = `${given}\nsecurity: none`;
      const scripts = [
        ...Array.from(
          { length: THOROUGH || 8 },
          () => randomScript(dice, { scheme, settings, carelessness: 0, sizes: [1, 3] }).text,
        ),
        ...FORMULAS[scheme].map((lines) => `scheme: ${scheme}\n${settings}\n${lines}\noutput y`),
      ];
      const slacks: number[] = [];
      const misses: string[] = [];
      for (const text of scripts) {
        // The model speaks for any keys, so a thorough run changes them.
        const found = slackOf(await bench.run(text, THOROUGH ? { keys: null } : {}));
        slacks.push(...found.map(({ bits }) => bits));
        misses.push(
          ...found
            .filter(({ bits }) => bits < -1)
            .map(({ label, bits }) => `${label} by ${-bits} bits in\n${text}`),
        );
      }
      slacks.sort((a, b) => a - b);
      const [least, median, most] = [0, 0.5, 1].map(
        (share) => slacks[Math.floor(share * (slacks.length - 1))],
      );
      if (THOROUGH)
        console.log(
          `${scheme} ${given.split('\n')[0]}: ${slacks.length} steps, slack in bits: least ${least.toFixed(1)}, median ${median.toFixed(1)}, most ${most.toFixed(1)}`,
        );
      // The bound is a probable one, and SEAL's randomness takes no seed: a rare miss by one bit is chance.
      expect(misses).toEqual([]);
      expect(slacks.filter((bits) => bits < 0).length).toBeLessThanOrEqual(Math.ceil(slacks.length / 50));
      expect(slacks.length).toBeGreaterThan(30);
      expect(median).toBeLessThan(10);
    },
  );
});
