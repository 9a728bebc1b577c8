// NumPy's names that a script has not, or has with another meaning.
import { Problem } from '../../formats/common/diagnostic.ts';
import type { BinaryOperator, CallExpression, Expression } from './tree.ts';

/** Without the `np.`, some of these are SEAL's calls, which neither broadcast nor relinearize. */
const OPERATORS: ReadonlyMap<string, BinaryOperator> = new Map([
  ['add', '+'],
  ['subtract', '-'],
  ['multiply', '*'],
  ['divide', '/'],
  ['power', '^'],
  ['pow', '^'],
]);

function ofOne(call: CallExpression, operand: Expression): Expression {
  const { name, span } = call;
  if (name === 'negative') return { kind: 'negate', operand, span };
  if (name === 'copy') return { ...operand, span };
  if (name === 'load') return { ...call, name: 'array', written: 'array' };
  if (name !== 'square') return call;
  return { kind: 'binary', operator: '^', left: operand, right: { kind: 'number', value: 2n, span }, span };
}

/** What `np.f(…)` or `x.f(…)` means in NumPy, in the script's own terms. */
export function asInNumpy(call: CallExpression): Expression {
  const { name, args, options, span } = call;
  const [[left, right], operator] = [args, OPERATORS.get(name)];
  if (name === 'polyval')
    throw new Problem(
      'syntax',
      'np.polyval takes the highest coefficient first, and polyval the lowest. Write polyval(p[::-1], x).',
      { span },
    );
  if (!left) return call;
  if (right && /^(max|min)$/.test(name)) {
    const axis = { name: 'axis', value: right, span: right.span };
    return { ...call, args: args.toSpliced(1, 1), options: [axis, ...options] };
  }
  if (options.length > 0 || args.length > 2) return call;
  if (!right) return ofOne(call, left);
  return operator ? { kind: 'binary', operator, left, right, span } : call;
}

const NO_ORDER =
  'Sorting under encryption is too deep. Output the values, and sort them once they are decrypted';
const NO_ROUNDING =
  'Encrypted values cannot be rounded. Output the values, and round them once they are decrypted';

const RECIPES: readonly (readonly [names: string, advice: string])[] = [
  ['power pow', 'Write a^b'],
  ['subtract divide', 'Write a - b, or a / b'],
  ['norm', 'Write sqrt(sum(x^2)), or sqrt(reveal(sum(x^2))) to leave the root to the client'],
  [
    'inv solve lstsq pinv',
    'Work it out beforehand and read it with array("file.npy"), or come near it in a loop',
  ],

  ['diff', 'Write x[1:] - x[:-1]'],
  ['roll', 'Write rotate(x, -k) for a list, or concat([x[:, -k:], x[:, :-k]], axis: 1) along an axis'],
  ['flip', 'Write x[::-1]'],
  ['clip', 'Write min(max(x, low), high)'],
  [
    'hstack column_stack',
    'Write concat([a, b], axis: -1), or stack([a, b], axis: 1) to make columns of lists',
  ],
  ['vstack append', 'Write concat([a, b]), or stack([a, b]) to make rows of lists'],
  ['expand_dims unsqueeze', 'Write x[None] or x[:, None]'],
  ['squeeze view', 'Write reshape(x, [-1]), with the shape that you want'],
  ['tile repeat', 'Write ones([k, 1]) * x or x[:, None] * ones(k), and flatten that'],
  [
    'trace diag diagonal',
    'Write sum(m * eye(len(m)), axis: 0) for a diagonal, or x * eye(len(x)) for a matrix',
  ],
  ['full zeros_like ones_like full_like', 'Write zeros(x.shape) + value'],
  ['inner vdot einsum tensordot', 'Write a @ b, or sum(a * b, axis: -1)'],
  ['cov', 'Write covariance(x, y)'],
  ['corrcoef corr', 'Write correlation(x, y)'],
  ['bincount', 'Write group_sum(ones(len(x)), x, count)'],
  ['isin', 'Write contains(values, x)'],
  ['count_nonzero', 'Write sum(x != 0)'],
  ['any all', 'Write prod(c) for "all" and 1 - prod(1 - c) for "any", where c is 1 or 0'],
  ['log2 log10', 'Write log(x) / log(2), or log(10)'],
  ['tan', 'Write sin(x) / cos(x)'],
  ['sort sorted argsort unique', NO_ORDER],
  ['median percentile quantile', 'It would take a sort. histogram(x, edges) shows where it lies'],
  ['round rint floor ceil int trunc', NO_ROUNDING],
  ['float astype tolist item', 'Leave it out: the scheme decides what kind of number a value is'],
  ['read_csv read_excel loadtxt genfromtxt', 'Write table("file.csv"), or column("file.csv", "age")'],
  [
    'random rand randn randint',
    'A script always computes the same. Save the numbers, and read them with array("file.npy")',
  ],
  ['enumerate zip', 'Write "for i in range(len(x)):", and read x[i] in the loop'],
];

/** What to write in place of one of NumPy's or Python's functions. The nearest spelling would mean something else. */
export function recipeFor(name: string): string | null {
  return RECIPES.find(([names]) => names.split(' ').includes(name))?.[1] ?? null;
}
