import { expect, test } from 'vitest';
import { COURSE } from './catalog.ts';
import { checkAnswer } from './exercise.ts';
import { scriptsOf } from './model.ts';
import { filesFor } from './samples.ts';
import { runnerOn } from './testing/runner.ts';

const BILL = 'items * 7 + (1 - member) * 5';

/** Checks the lesson's solution with one piece of it replaced. */
async function verdictOn(id, piece, replacement) {
  const exercise = scriptsOf(COURSE.find((entry) => entry.id === id).lesson.pages).at(-1);
  const answer = exercise.solution.replace(piece, replacement);
  expect(answer).not.toBe(exercise.solution);
  using runner = runnerOn(await filesFor([answer, exercise.solution]));
  return await checkAnswer(exercise, answer, runner);
}

test.each([
  [
    'a typed answer',
    'computing',
    BILL,
    'encrypt([21, 12, 33, 14])',
    'works on the given numbers, but not with items = [',
  ],
  ['a charge typed for two guests', 'computing', '* 5', '* [0, 5, 5, 0]', 'member = [0, 0, 0, 0]. bill is'],
  [
    'a wrong sum of other inputs',
    'computing',
    /3, 1, 4, 2(.*)\* 5/s,
    '9, 9, 9, 9$1* 4',
    'not use your inputs, but items = [3, 1, 4, 2]. With those: bill is [21, 11, 32, 14]',
  ],
  ['a total in another slot', 'slots', '[0:1]', '[1:2]', 'reads it from slot 0'],
  ['too small a modulus', 'plain-modulus', '22 bits', '21 bits', 'price = [5000, 5000, 5000]'],
  ['auto, written out', 'plain-modulus', '22 bits', 'auto', 'Choose plain_modulus yourself'],
  ['an auto chain', 'parameters', '[60, 40, 40, 60]', 'Auto', 'Choose coeff_modulus yourself'],
  ['a prime too many', 'parameters', /60, 40, 40, 60(.*)\^40/s, '40, 30, 30, 30, 40$1^30', 'at most 400'],
  ['a level too high', 'two-parties', 'product, 0', 'product, 1', 'at most 140'],
  [
    'a part too many',
    'two-parties',
    'relinearize(multiply(dose, days))',
    'multiply(dose, days)',
    'at most 140',
  ],
  ['no last rescale', 'ckks', 'cube = rescale_to_next', 'cube = ', 'should be 40 bits'],
  ['a typed input', 'computing', '(1 - member)', '[0, 1, 1, 0]', 'works on the given numbers, but not'],
  [
    'a wrong sum',
    'computing',
    '(1 - member)',
    'member',
    'bill is [26, 7, 28, 19], and should be [21, 12, 33, 14].',
  ],
  ['decrypting midway', 'computing', '(1 - member)', '(1 - decode(decrypt(member)))', 'Line 4 decrypts'],
  [
    'an input in the clear',
    'computing',
    'encrypt([1, 0, 0, 1], range: [0, 1])',
    '[1, 0, 0, 1]',
    'Keep the input',
  ],
  ['no security', 'computing', 'items =', 'security: none\nitems =', 'gives up security'],
  ['another output', 'computing', 'output bill', 'output items', 'no output named bill'],
  ['fewer values', 'computing', 'output bill', 'output bill[0:2]', 'has 2 values, and should have 4'],
  ['a slip of the pen', 'computing', BILL, 'items * * 7', 'Line 4: '],
  ['half of the keys', 'keys', 'alice-public', 'bob-public', 'key'],
  ['a formula', 'slots', 'add(two, rotate_rows(two, 1))', 'sum(sales)', 'Line 8 is a formula'],
  ['a formula inside a call', 'slots', 'rotate_rows(two, 1)', 'rotate(two, 1)', 'Line 8 is a formula'],
  [
    'too many rotations',
    'slots',
    'rotate_rows(four, 2)',
    'rotate_rows(rotate_rows(four, 1), 1)',
    'rotations is 4',
  ],
  ['a spent budget', 'plain-modulus', '22 bits', '30 bits', 'must stay: scheme, degree, coeff_modulus.'],
  ['larger parameters', 'noise', 'degree: 8192', 'degree: 16384', 'Keep the setting "degree: 8192"'],
  [
    'a barred call',
    'noise',
    'relinearize(multiply(abcd, ef))',
    'multiply_many([abcd, ef])',
    'uses multiply_many',
  ],
  ['Auto', 'plain-modulus', 'plain_modulus: 22 bits', '', 'Choose plain_modulus yourself'],
  [
    'a narrower range',
    'plain-modulus',
    /22 bits(.*)5000/s,
    '20 bits$11000',
    'works on the given numbers, but not',
  ],
  [
    'wrapping on purpose',
    'plain-modulus',
    '22 bits',
    '20 bits\nintegers: modular',
    'works on the given numbers, but not',
  ],
  [
    'a looser precision',
    'parameters',
    /\[60.*2\^40/s,
    '[30, 20, 20, 30]\nscale: 2^20\nprecision: 10',
    'to within',
  ],
  [
    'a call left unused',
    'polynomials',
    'turned = apply_galois(x, 27)',
    'a = apply_galois(x, 3)\nturned = rotate_rows(x, 3)',
    'by way of apply_galois',
  ],
  ['revealing an input', 'computing', BILL, 'reveal(items) * 7 + (1 - reveal(member)) * 5', 'Line 4 reveals'],
  [
    'the product as a formula',
    'matrices',
    'add(add(d0, d1), d2)',
    '[[1, 2, 3], [4, 5, 6], [7, 8, 9]] @ x',
    'is a formula',
  ],
  ['rows for diagonals', 'matrices', '[2, 6, 7]', '[4, 5, 6]', 'should be [123, 456, 789]'],
  [
    'bands made by the client',
    'leaks',
    'answers @ [2, 1, 4]',
    'reveal(answers @ [2, 1, 4])',
    'Line 4 reveals',
  ],
  ['kilograms left as they are', 'models', '1000]', '1]', 'should be'],
  ['converting on the client', 'models', 'measured *', 'reveal(measured) *', 'reveals'],
  ['the score beside the band', 'leaks', 'output band', 'output band, score', 'decrypts is 8'],
])('%s fails, and the message says why', async (_, id, piece, replacement, words) => {
  const { passed, message } = await verdictOn(id, piece, replacement);
  expect(message).toContain(words);
  expect(passed).toBe(false);
});

test.each([
  ['another way', 'computing', BILL, '7 * items + 5 - 5 * member'],
  ["the learner's own numbers", 'computing', '[3, 1, 4, 2], range: [0, 20]', '[\n9, 9]'],
  ['the whole of a total', 'slots', 'total[0:1]', 'total'],
  ['more security', 'computing', 'items =', 'security: 192\nitems ='],
  ['a plain modulus by value', 'plain-modulus', '22 bits', '4169729'],
  ['bands counted from the top', 'leaks', '(score >= 3) + (score >= 6)', '2 - (score < 3) - (score < 6)'],
])('%s passes', async (_, id, piece, replacement) => {
  expect(await verdictOn(id, piece, replacement)).toMatchObject({ passed: true });
});
