import { describe, expect, test } from 'vitest';
import { BFV, CKKS, compiled, errorsOf, programOf } from './testing/compiled.ts';

const X = 'x = encrypt([1, 2])';

describe('diagnostics', () => {
  test.each([
    [`${X} | y = x + prize | price = 1`, 'unknown-name@2', 'Nothing is called prize'],
    [`y = x + 1 | ${X}`, 'unknown-name@1', 'only gets its value on line 2'],
    [`${X} | y = sqare(x)`, 'unknown-name@2', 'Did you mean square?'],
    ['poly_modulus_degree: 4096', 'unknown-name@1', 'Did you mean degree?'],
    [`${X} | degree: 4096`, 'syntax@2', 'Settings come first'],
    ['degree: 4096 | degree: 8192', 'syntax@2', 'already set on line 1'],
    [`${X} | output x | x = x + 1 | output x`, 'syntax@4', 'already output on line 2'],
    [`${X} | y = add(x, [1, 2])`, 'wrong-type@2', 'a list of numbers'],
    [`${X} | y = encrypt(x)`, 'wrong-type@2', 'x is a ciphertext'],
    [`${X} | y = x^x`, 'wrong-type@2', 'exponent'],
    [`${X} | y = x + [1, 2, 3]`, 'length-mismatch@2', 'x has 2 values and the data has 3'],
    [`${X} | y = matvec([[1, 2, 3], [4, 5, 6]], x)`, 'length-mismatch@2', 'transposed'],
    [`scheme: bfv | ${X} | y = x / 2`, 'wrong-scheme@3', 'Division is for CKKS'],
    ['scheme: bgv | x = encrypt([1.5])', 'wrong-scheme@2', '1.5 is not one'],
    ['scheme: ckks | plain_modulus: 20 bits', 'wrong-scheme@2', 'means nothing here'],
    ['degree: 3000', 'invalid-parameters@1', 'power of two'],
    [
      'degree: 4096 | coeff_modulus: [61, 40] | plain_modulus: 257',
      'invalid-parameters@2',
      'taken as the prime itself',
    ],
    [
      'degree: 4096 | coeff_modulus: [30, 30] | plain_modulus: 30 bits',
      'invalid-parameters@3',
      'share the prime',
    ],
    [
      'degree: 1024 | coeff_modulus: [27] | plain_modulus: 40 bits',
      'invalid-parameters@3',
      'must be smaller',
    ],
    [
      'degree: 4096 | coeff_modulus: [36, 36, 37] | plain_modulus: 257 | security: 192',
      'insecure-parameters@2',
      '109 bits, and 192-bit security allows 75',
    ],
    ['x = encrypt([])', 'bad-data@1', 'empty'],
    ['x = encrypt([1, 0/0])', 'value-out-of-range@1', 'divides by zero'],
    ['x = encrypt(log(0.0))', 'value-out-of-range@1', 'infinite'],
    ['x = encrypt(2^(2^40))', 'limit@1', 'too large'],
    [`${BFV}x = encrypt([516097])`, 'value-out-of-range@5', 'from -516096 to 516096'],
    [`${CKKS}x = encrypt([1e40])`, 'value-out-of-range@5', 'level 2 has 140 bits'],
    ['x = encrypt([1, 20], range: [0, 10])', 'value-out-of-range@1', '20 at index 1'],
    [`${X} | y = assume(x * x, range: [0, 3])`, 'value-out-of-range@2', '4 at index 1'],
    ['x = encrypt([3.0], range: [-1, 5]) | y = 1 / x', 'value-out-of-range@2', 'pole at zero'],
    [`${X} | y = x[2]`, 'value-out-of-range@2', 'from 0 to 1'],
    [`${BFV}${X} | output x[0:5000]`, 'value-out-of-range@6', '4096 slots'],
    [
      'x = encrypt(linspace(1, 40000, 40000)) | y = negate(x)',
      'too-many-values@1',
      'No degree has that many',
    ],
    ['x = encrypt(linspace(0, 1, 10^9))', 'limit@1', 'from 1 to 8000000'],
    [`${CKKS}${X} | y = square(square(x))`, 'scale-out-of-bounds@6', 'never rescaled'],
    [`${CKKS}${X} | y = square(mod_switch_to(x, 0))`, 'chain-exhausted@6', 'No level is left'],
    [
      `scheme: ckks | degree: 8192 | coeff_modulus: [60, 60] | scale: 2^40 | ${X} | y = square(x)`,
      'scale-out-of-bounds@6',
      'not for data',
    ],
    [`${CKKS}${X} | y = x^8`, 'too-deep@6', 'takes 3 levels, and coeff_modulus gives 2'],
    [
      'precision: 1e-9 | x = encrypt([5], range: [0, 10]) | y = sqrt(x) | output y',
      'too-deep@3',
      'A precision of 0.002 can be reached',
    ],
    [`integers: modular | ${X} | y = x^(2^40) | output y`, 'too-deep@3', 'no bootstrapping'],
    [
      `${BFV}${X} | z = encrypt([5, 6]) | y = sub(sub(add(x, z), z), x)`,
      'transparent@7',
      'without the secret key',
    ],
    [
      `degree: 2048 | coeff_modulus: [54] | plain_modulus: 20 bits | ${X} | y = rotate_rows(x, 1)`,
      'missing-key@5',
      'one more prime',
    ],
  ])('%j', (text, error, words) => {
    const compilation = compiled(text);
    expect(errorsOf(compilation)).toEqual([error]);
    expect(compilation.diagnostics.map(({ message }) => message).join()).toContain(words);
  });

  test('a broken line spoils only what reads it', () => {
    const { program, diagnostics } = compiled(`${X} | a = x + | b = a * 2 | c = x * 2 | output b, c`);
    expect(diagnostics).toHaveLength(1);
    expect(program?.values.map(({ kind }) => kind)).toEqual(['call', 'broken', 'broken', 'formula']);
    expect(program?.outputs.map(({ expected }) => expected)).toEqual([null, [2n, 4n]]);
  });

  test('a comparison within the resolution is a warning, and only its slot is blurred', () => {
    const { program, diagnostics } = compiled(
      'resolution: 1 | x = encrypt([5.2, 9], range: [0, 10]) | y = x > 5 | output y',
    );
    expect(diagnostics).toMatchObject([{ code: 'too-close', severity: 'warning' }]);
    expect(program?.outputs[0].blurred).toEqual([0]);
  });
});

describe('the scheme that is left out', () => {
  test.each([
    ['y = x * 2 + 1e3', 'bfv'],
    ['y = encrypt([1], range: [0, 1.5])', 'bfv'],
    ['y = x * linspace(0, 10, 2)', 'bfv'],
    ['y = x * 2.0', 'ckks'],
    ['y = x / 2', 'ckks'],
    ['y = x * pi', 'ckks'],
    ['y = mean(x)', 'ckks'],
    ['y = encrypt(linspace(0, 1, 3))', 'ckks'],
  ])('%s is %s', (line, scheme) => {
    expect(programOf(`${X} | ${line}`).parameters.scheme).toBe(scheme);
  });
});

test('nothing but the data itself depends on the values of an input with a range', () => {
  const shapeFor = (data: string) => {
    const { steps, parameters, inputs } = programOf(
      `precision: 0.01 | x = encrypt(${data}, range: [0, 9]) | y = sqrt(x + 1) * sum(x) | output y`,
    );
    return {
      parameters,
      steps: steps
        .filter(({ id }) => id !== inputs[0].encodeStep)
        .map(({ op, data: constant, result }) => ({ op, constant, result })),
    };
  };
  expect(shapeFor('[0, 0, 0]')).toEqual(shapeFor('[9, 1, 4]'));
});
