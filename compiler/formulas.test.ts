import { describe, expect, test } from 'vitest';
import { CKKS, count, largestGap, onCleartext, programOf } from './testing/compiled.ts';

const INTEGERS = 'a = encrypt([1, 2, 3]) | b = encrypt([2, 0, -1]) | c = encrypt([3, 3, 1])';
const REALS = `scheme: ckks | ${INTEGERS}`;

function shapeOf(inputs: string, formula: string) {
  const program = programOf(`${inputs} | y = ${formula} | output y`);
  const {
    outputs: [output],
    steps,
  } = program;
  expect(largestGap(output.expected!, onCleartext(program)['y'])).toBeLessThanOrEqual(output.tolerance);
  const levels = steps[1].result.level! - steps[output.step!].result.level!;
  const counts = {
    products: /^(multiply|square)$/,
    plain: /^multiply_plain/,
    relins: /^relin/,
    rescales: /^rescale/,
    rotations: /^rotate/,
    overwrites: /^set_scale/,
  };
  return {
    levels,
    keys: program.keys.galoisSteps.length,
    ...Object.fromEntries(Object.entries(counts).map(([name, ops]) => [name, count(program, ops)])),
  };
}

describe('the compiler', () => {
  test.each([
    ['folds what cancels', INTEGERS, '(a*b - b*a) + 0*c + (2 - 1)*a', { products: 0, plain: 0 }],
    ['shares subexpressions', INTEGERS, '(a*b + c) * (c + b*a) + a*b*c', { products: 3 }],
    ['relinearizes a sum of products once', INTEGERS, 'a*b + b*c - 3*c*a', { products: 3, relins: 1 }],
    [
      'rescales a sum of products once',
      REALS,
      'a*b + b*c - 3*c*a + 0.5*a',
      { relins: 1, rescales: 1, levels: 1 },
    ],
    ['relinearizes a total once', INTEGERS, 'dot(a, b)', { relins: 1, rotations: 2 }],
    [
      'balances a product',
      REALS,
      'a*b*c*(a + 1)*(b + 1)*(c + 1)*(a - b)*(a - c)',
      { levels: 3, products: 7 },
    ],
    ['puts a coefficient where a level is spare', REALS, '0.3*a^3', { levels: 2, products: 2 }],
    ['multiplies by whole numbers at no level', REALS, '7*a - 2*b', { levels: 0 }],
    ['multiplies once by a shared coefficient', REALS, '0.3*a - 0.3*b + 0.3*c', { plain: 1 }],
    [
      "finds a polynomial in Horner's rule",
      REALS,
      '((((((0.5*a + 1)*a - 2)*a + 1)*a + 3)*a - 1)*a + 1)*a + 2',
      { levels: 3 },
    ],
    ['takes baby and giant steps', INTEGERS, 'polyval(linspace(1, 16, 16), b)', { products: 7 }],
    ['adds a constant without spoiling the zeros', INTEGERS, 'sum((a + 1) * (b - 2))', { plain: 0 }],
    ['uses a total again without a mask', INTEGERS, 'a * sum(b)', { plain: 0, rotations: 3 }],
    ['masks where it must', INTEGERS, 'sum(a + sum(b))', { plain: 1 }],
    ['joins a mask to a coefficient', REALS, 'sum((a - mean(a))^2)', { levels: 2 }],
    [
      'repeats a vector once for all its turns',
      INTEGERS,
      'rotate(a, 1) + rotate(a, 2)',
      { rotations: 3, plain: 0 },
    ],
    [
      'matches scales from different depths',
      REALS,
      'a^3*b^3 + a^4*b^4 + 0.1*c',
      { levels: 3, overwrites: 0 },
    ],
    [
      'keeps a value that cancels across lines',
      `${INTEGERS} | d = a + b*c`,
      'd - a - b*c + 5',
      { products: 1 },
    ],
  ])('%s', (_, inputs, formula, shape) => {
    expect(shapeOf(inputs, formula)).toMatchObject(shape);
  });

  test.each([
    ['scale: 2^30', '[60, 40, 40, 60]'],
    ['scale: 2^40', '[60, 30, 30, 30, 60]'],
    ['scale: 2^20', '[60, 60]'],
  ])('works within %s and the primes %s', (scale, primes) => {
    const formula = primes === '[60, 60]' ? 'a*b + 0.5*c' : '0.5*a^3 + a*b + c';
    const settings = CKKS.replace('scale: 2^40', scale).replace('[60, 40, 40, 60]', primes);
    expect(shapeOf(`${settings}${INTEGERS}`, formula)).toMatchObject({ overwrites: 0 });
  });

  test('gives every step a reason, and none to the calls that the user wrote', () => {
    const { steps } = programOf(`${CKKS}x = encrypt([1.5]) | y = negate(x^2 + 1) | output y`);
    expect(steps.filter(({ reason }) => reason === null).map(({ op }) => op)).toEqual([
      'encode',
      'encrypt',
      'negate',
    ]);
    expect(steps.find(({ op }) => op === 'rescale_to_next')?.reason).toBe('the scale had reached 2^80');
  });
});

describe('approximations', () => {
  test.each([
    ['sigmoid(x)', -8, 8, (x: number) => 1 / (1 + Math.exp(-x))],
    ['exp(x)', 3, 5, Math.exp],
    ['log(x)', 100, 130, Math.log],
    ['sqrt(x)', 0, 1, Math.sqrt],
    ['1 / x', -100, -1, (x: number) => 1 / x],
    ['cos(x)', -20, 20, Math.cos],
    ['x^1.5 + 2^x', 1, 4, (x: number) => x ** 1.5 + 2 ** x],
    ['abs(x)', -1, 1, Math.abs],
    ['relu(x)', -3, 10, (x: number) => Math.max(0, x)],
    ['tanh(5 * sin(x))', -2, 2, (x: number) => Math.tanh(5 * Math.sin(x))],
  ])('%s keeps its precision over [%i, %i]', (formula, low, high, exact) => {
    const program = programOf(
      `precision: 1e-3 | x = encrypt(linspace(${low}, ${high}, 301), range: [${low}, ${high}]) | y = ${formula} | output y`,
    );
    const wanted = Array.from({ length: 301 }, (_, index) => exact(low + ((high - low) * index) / 300));
    expect(largestGap(onCleartext(program)['y'], wanted)).toBeLessThan(0.8e-3);
  });

  test.each([0.5, 0.05, 0.002])('sign is right from a resolution of %f on', (resolution) => {
    const program = programOf(
      `precision: 1e-3 | resolution: ${resolution} | x = encrypt(linspace(${resolution}, 1, 500), range: [-1, 1]) | y = sign(-x) | output y`,
    );
    expect(
      largestGap(
        onCleartext(program)['y'],
        Array.from({ length: 500 }, () => -1),
      ),
    ).toBeLessThan(0.8e-3);
  });
});
