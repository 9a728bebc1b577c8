import fc from 'fast-check';
import { expect, test } from 'vitest';
import { damagedCopies, SEED } from '../formats/bytes/testing/damage.ts';
import { decodeText, encodeText } from '../formats/bytes/text.ts';
import { applyEdits } from '../formats/common/diagnostic.ts';
import { compile } from './compile.ts';

const files = new Map([['pay.csv', encodeText('team,pay\na,3\nb,4\nc,5\n')]]);
const SCRIPTS = [
  `scheme: bgv\ndegree: 8192\ncoeff_modulus: [50, 50, 50, 60]\nplain_modulus: 20 bits\n
x = encrypt([1, -2, 3], range: [-5, 5]) # inputs
y = relinearize(multiply(x, encrypt(column("pay.csv", "pay"))))
z = add_many([rotate_rows(y, 1), multiply_plain(x, encode(7))])\noutput y, z[0:2]\n`,
  `precision: 0.01\nx = encrypt(linspace(0, 1, 3))\nw = [[1, 2, 3], [0.5, 0, -1]]
y = matvec(w, 3*x^2 - 1) + mean(x)\noutput y\n`,
];

function expectClear(text) {
  const { program, diagnostics } = compile(text, files);
  expect(program !== null || diagnostics.length > 0).toBe(true);
  for (const { message, span, fixes } of diagnostics) {
    expect(message).not.toMatch(
      /undefined|\[object|TypeError|RangeError|Cannot read|fault (?:of|in) Ringside/,
    );
    expect(span.start <= span.end && span.end <= text.length && span.line >= 1).toBe(true);
    for (const { edits } of fixes) expect(applyEdits(text, edits)).not.toBe(text);
  }
}

test.each(SCRIPTS)('a script with damaged bytes compiles, or says what is wrong (%#)', (text) => {
  expect(compile(text, files).diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  const check = (copy) => expectClear(decodeText(copy));
  fc.assert(fc.property(damagedCopies(encodeText(text)), check), { seed: SEED, numRuns: 60 });
});

test.each(SCRIPTS)('so does a script with one word swapped for another (%#)', (text) => {
  const words = text.split(/(\d+\.?\d*|\w+|"[^"]*")/);
  const odd = [
    '0',
    '-1',
    '0.5',
    '1e308',
    '2^64',
    '1/0',
    '[]',
    '[[]]',
    '""',
    'pi',
    'constructor',
    '__proto__',
  ];
  const swap = fc.tuple(
    fc.nat((words.length - 3) / 2),
    fc.constantFrom(...odd, ...words.filter((_, at) => at % 2)),
  );
  const check = ([at, word]) => expectClear(words.with(2 * at + 1, word).join(''));
  fc.assert(fc.property(swap, check), { seed: SEED, numRuns: 60 });
});
