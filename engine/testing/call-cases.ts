import type { OperationName } from '../../compiler/operations.ts';
import type { Scheme } from '../../formats/parameters/model.ts';

/** One call. `lines` follow the scheme's `start`; the answers were worked out on paper, not by the product. */
interface Row {
  op: OperationName;
  lines: string;
  /** The slice of `r` that is output, if not its own length. */
  slice?: string;
  expected: number[];
}

export interface CallCase {
  op: OperationName;
  name: string;
  /** The output's name in `CallSuite.script`. */
  output: string;
  expected: number[];
}

/** One script that holds every call of a scheme but `load`, each with an output of its own. */
export interface CallSuite {
  scheme: Scheme;
  script: string;
  cases: CallCase[];
  /** The largest error of a right answer. */
  within: number;
}

const row = (op: OperationName, lines: string, expected: number[], slice?: string): Row => ({
  op,
  lines,
  expected,
  slice,
});

const INTEGER_START = `degree: 4096
coeff_modulus: [50, 50, 50, 50]
plain_modulus: 65537
security: none

x = encrypt([1, -2, 3])
y = encrypt([10, 20, -30])
p = encode([5, -6, 7])`;

const INTEGER_ROWS = [
  row('encode', 'r = encode([4, -5])', [4, -5]),
  row('encode', 'r = add_plain(x, encode(-7))', [-6, -9, -4]),
  row('encrypt', 'r = encrypt([32768, -32768, 0])', [32768, -32768, 0]),
  row('encrypt', 'r = encrypt(-9)', [-9, -9], '[4094:4096]'),
  row('encrypt', 'r = encrypt(p)', [5, -6, 7]),
  row('encrypt', 'r = add(encrypt([1, 1, 1], level: 1), mod_switch_to_next(x))', [2, -1, 4]),
  row('encrypt_symmetric', 'r = encrypt_symmetric([8, -9])', [8, -9]),
  row('encrypt_zero', 'r = add(encrypt_zero(), x)', [1, -2, 3]),
  row('encrypt_zero', 'r = add(encrypt_zero(level: 0), mod_switch_to(x, 0))', [1, -2, 3]),
  row('polynomial', 'r = encrypt(polynomial([6, 0, -1]))', [6, 0, -1]),
  // (1 + 2x)(3 - x) = 3 + 5x - 2x^2
  row(
    'polynomial',
    'r = multiply_plain(encrypt(polynomial([1, 2])), polynomial([3, -1]))',
    [3, 5, -2, 0],
    '[0:4]',
  ),
  row('add', 'r = add(x, y)', [11, 18, -27]),
  row('sub', 'r = sub(x, y)', [-9, -22, 33]),
  row('negate', 'r = negate(x)', [-1, 2, -3]),
  row('multiply', 'r = multiply(x, y)', [10, -40, -90]),
  row('square', 'r = square(y)', [100, 400, 900]),
  row('add_plain', 'r = add_plain(x, p)', [6, -8, 10]),
  row('sub_plain', 'r = sub_plain(x, p)', [-4, 4, -4]),
  row('multiply_plain', 'r = multiply_plain(x, p)', [5, 12, 21]),
  row('multiply_plain', 'r = multiply_plain(x, encode(-3))', [-3, 6, -9]),
  row('exponentiate', 'r = exponentiate(x, 3)', [1, -8, 27]),
  row('exponentiate', 'r = exponentiate(x, 1)', [1, -2, 3]),
  row('add_many', 'r = add_many([x, y, x, x])', [13, 14, -21]),
  row('multiply_many', 'r = multiply_many([x, y, x])', [10, 80, -270]),
  row('relinearize', 'r = relinearize(multiply(y, x))', [10, -40, -90]),
  row('mod_switch_to_next', 'r = mod_switch_to_next(x)', [1, -2, 3]),
  row('mod_switch_to', 'r = mod_switch_to(y, 0)', [10, 20, -30]),
  row('rotate_rows', 'r = rotate_rows(x, 1)', [-2, 3, 0]),
  row('rotate_rows', 'r = rotate_rows(x, 1)', [0, 1, 0], '[2046:2049]'),
  row('rotate_rows', 'r = rotate_rows(x, -2)', [0, 0, 1, -2, 3], '[0:5]'),
  row('rotate_rows', 'r = rotate_rows(x, 0)', [1, -2, 3]),
  row('rotate_columns', 'r = rotate_columns(x)', [0, 1, -2, 3], '[2047:2051]'),
  // x -> x^3 turns the rows by one, and x -> x^-3 swaps them as well.
  row('apply_galois', 'r = apply_galois(x, 3)', [-2, 3, 0]),
  row('apply_galois', 'r = apply_galois(x, 8189)', [-2, 3, 0], '[2048:2051]'),
  row('apply_galois', 'r = apply_galois(encrypt(polynomial([4, 5])), 3)', [4, 0, 0, 5], '[0:4]'),
  row('decrypt', 'r = decrypt(add(x, y))', [11, 18, -27]),
  row('decode', 'r = decode(decrypt(negate(y)))', [-10, -20, 30]),
  row('decode', 'r = encrypt(decode(p))', [5, -6, 7]),
];

const BFV_ROWS = [
  row('transform_to_ntt', 'r = transform_to_ntt(x)', [1, -2, 3]),
  row(
    'transform_from_ntt',
    'r = transform_from_ntt(multiply_plain(transform_to_ntt(x), transform_to_ntt(p)))',
    [5, 12, 21],
  ),
  // Dropping a prime ruins a BFV ciphertext and marks it as in NTT form. It comes right only where it cancels.
  row(
    'mod_reduce_to_next',
    'r = sub(add(mod_reduce_to_next(x), transform_to_ntt(mod_switch_to_next(y))), mod_reduce_to_next(x))',
    [10, 20, -30],
  ),
  row('mod_reduce_to', 'r = mod_reduce_to(x, 2)', [1, -2, 3]),
];

const BGV_ROWS = [
  row('transform_from_ntt', 'r = transform_from_ntt(x)', [1, -2, 3]),
  row('transform_to_ntt', 'r = add(transform_to_ntt(transform_from_ntt(x)), y)', [11, 18, -27]),
  row('transform_to_ntt', 'r = multiply_plain(x, transform_to_ntt(p))', [5, 12, 21]),
  row('mod_reduce_to_next', 'r = mod_reduce_to_next(x)', [1, -2, 3]),
  row('mod_reduce_to', 'r = mod_reduce_to(y, 0)', [10, 20, -30]),
];

const CKKS_START = `degree: 4096
coeff_modulus: [60, 40, 40, 60]
scale: 2^40
security: none

x = encrypt([1.5, -2, 0.25])
y = encrypt([4, 0.5, -8])
p = encode([2, -3, 0.5])`;

const CKKS_ROWS = [
  row('encode', 'r = encode([0.125, -5])', [0.125, -5]),
  row('encode', 'r = add_plain(x, encode(-0.5))', [1, -2.5, -0.25]),
  row('encode', 'r = add_plain(mod_switch_to(x, 0), encode([1, 2, 3], level: 0))', [2.5, 0, 3.25]),
  row('encrypt', 'r = encrypt(-2.5)', [-2.5, -2.5], '[2046:2048]'),
  row('encrypt', 'r = encrypt([3.5, 1], scale: 2^35, level: 1)', [3.5, 1]),
  row('encrypt', 'r = encrypt(p)', [2, -3, 0.5]),
  row('encrypt_symmetric', 'r = encrypt_symmetric([0.75, -9])', [0.75, -9]),
  row('encrypt_zero', 'r = add(encrypt_zero(), x)', [1.5, -2, 0.25]),
  row('encrypt_zero', 'r = add(encrypt_zero(level: 1), mod_switch_to_next(x))', [1.5, -2, 0.25]),
  row('add', 'r = add(x, y)', [5.5, -1.5, -7.75]),
  row('sub', 'r = sub(x, y)', [-2.5, -2.5, 8.25]),
  row('negate', 'r = negate(x)', [-1.5, 2, -0.25]),
  row('multiply', 'r = multiply(x, y)', [6, -1, -2]),
  row('square', 'r = square(x)', [2.25, 4, 0.0625]),
  row('add_plain', 'r = add_plain(x, p)', [3.5, -5, 0.75]),
  row('sub_plain', 'r = sub_plain(x, p)', [-0.5, 1, -0.25]),
  row('multiply_plain', 'r = multiply_plain(x, p)', [3, 6, 0.125]),
  row('add_many', 'r = add_many([x, y, x])', [7, -3.5, -7.5]),
  row('relinearize', 'r = relinearize(multiply(y, x))', [6, -1, -2]),
  row('rescale_to_next', 'r = rescale_to_next(square(y))', [16, 0.25, 64]),
  row('rescale_to', 'r = rescale_to(multiply_plain(square(x), p), 0)', [4.5, -12, 0.03125]),
  row('mod_switch_to_next', 'r = add_plain(mod_switch_to_next(x), mod_switch_to_next(p))', [3.5, -5, 0.75]),
  row('mod_switch_to', 'r = sub_plain(mod_switch_to(x, 0), mod_switch_to(p, 0))', [-0.5, 1, -0.25]),
  row('mod_reduce_to_next', 'r = mod_reduce_to_next(x)', [1.5, -2, 0.25]),
  row('mod_reduce_to', 'r = mod_reduce_to(y, 0)', [4, 0.5, -8]),
  row(
    'set_scale',
    'r = add(set_scale(rescale_to_next(square(x)), 2^40), mod_switch_to_next(y))',
    [6.25, 4.5, -7.9375],
  ),
  row('rotate_vector', 'r = rotate_vector(x, 1)', [-2, 0.25, 0]),
  row('rotate_vector', 'r = rotate_vector(x, 1)', [0, 1.5], '[2046:2048]'),
  row('rotate_vector', 'r = rotate_vector(x, -2)', [0, 0, 1.5, -2], '[0:4]'),
  row('complex_conjugate', 'r = complex_conjugate(x)', [1.5, -2, 0.25]),
  row('apply_galois', 'r = apply_galois(x, 3)', [-2, 0.25, 0]),
  row('decrypt', 'r = decrypt(add(x, y))', [5.5, -1.5, -7.75]),
  row('decode', 'r = decode(decrypt(negate(y)))', [-4, -0.5, 8]),
  row('decode', 'r = encrypt(decode(p))', [2, -3, 0.5]),
  row('transform_from_ntt', 'r = transform_from_ntt(x)', [1.5, -2, 0.25]),
  row('transform_to_ntt', 'r = add(transform_to_ntt(transform_from_ntt(x)), y)', [5.5, -1.5, -7.75]),
];

function suite(scheme: Scheme, start: string, rows: Row[], within: number): CallSuite {
  const named = rows.map((each, index) => ({ ...each, output: `r${index}` }));
  const body = named.map(
    ({ lines, output, slice }) => `${lines.replace(/^r /, `${output} `)}\noutput ${output}${slice ?? ''}`,
  );
  const cases = named.map(({ op, lines, output, slice, expected }) => ({
    op,
    name: lines + (slice ?? ''),
    output,
    expected,
  }));
  return { scheme, script: `scheme: ${scheme}\n${start}\n${body.join('\n')}\n`, cases, within };
}

export const callSuites: CallSuite[] = [
  suite('bfv', INTEGER_START, [...INTEGER_ROWS, ...BFV_ROWS], 0),
  suite('bgv', INTEGER_START, [...INTEGER_ROWS, ...BGV_ROWS], 0),
  suite('ckks', CKKS_START, CKKS_ROWS, 1e-4),
];
