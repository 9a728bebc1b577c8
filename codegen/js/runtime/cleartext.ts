import { CLEAR_FUNCTIONS } from '../../print/library.ts';
import { MESSAGES, usedOf } from '../../print/shared.ts';
import type { Side } from '../../target.ts';

const FUNCTIONS = {
  add: 'add',
  subtract: 'subtract',
  multiply: 'multiply',
  divide: 'divide',
  modulo: 'modulo',
  raise: 'raise',
  negate: '(a) => -a',
  abs: '(a) => (a < 0 ? -a : a)',
  relu: '(a) => (a < 0 ? ZERO : a)',
  max: '(a, b) => (a < b ? b : a)',
  min: '(a, b) => (b < a ? b : a)',
  sign: '(a) => whole(Math.sign(Number(a)))',
  less: '(a, b) => whole(Number(a < b))',
  equal: '(a, b) => whole(Number(a <= b && a >= b))',
  sigmoid: '(a) => 1 / (1 + Math.exp(-Number(a)))',
  erf: '(a) => erf(Number(a))',
  gelu: '(a) => (Number(a) * (1 + erf(Number(a) / Math.SQRT2))) / 2',
  gelu_tanh:
    '(a) => (Number(a) * (1 + Math.tanh(Math.sqrt(2 / Math.PI) * (Number(a) + 0.044715 * Number(a) ** 3)))) / 2',
  silu: '(a) => Number(a) / (1 + Math.exp(-Number(a)))',
  softplus: '(a) => Math.max(Number(a), 0) + Math.log1p(Math.exp(-Math.abs(Number(a))))',
  ...Object.fromEntries(
    'tanh exp log sqrt sin cos'.split(' ').map((name) => [name, `(a) => Math.${name}(Number(a))`]),
  ),
};

const TOTALS = {
  sum: '(values) => values.reduce(add)',
  variance: 'variance',
  max: '(values) => values.reduce((a, b) => (a < b ? b : a))',
  min: '(values) => values.reduce((a, b) => (b < a ? b : a))',
  argmax: '(values) => whole(values.reduce«<number>»((at, b, i) => (b > values[at] ? i : at), 0))',
  argmin: '(values) => whole(values.reduce«<number>»((at, b, i) => (b < values[at] ? i : at), 0))',
};

const OPERATIONS = {
  input: '({ name }, _, { inputs }) => inputs[name]',
  constant: '({ name }, _, { constants }) => constants[name]',
  decrypted: '({ index }, _, { decrypted }) => decrypted[index]',
  ...CLEAR_FUNCTIONS,
};

function table(name: string, type: string, entries: [string, string][]): string {
  const lines = entries.map(([key, value]) => `  ${key === value ? key : `${key}: ${value}`},\n`).join('');
  return `const ${name}«: Record<string, ${type}>» = {${lines && `\n${lines}`}};`;
}

function arithmetic(name: string, operator: string, isReal: boolean, also = ''): string {
  const exact = `  if (typeof a === 'bigint' && typeof b === 'bigint'${also}) return a ${operator} b;\n`;
  return `function ${name}(a«: Scalar», b«: Scalar»)«: Scalar» {
${isReal ? `  return a ${operator} b;` : `${exact}  return Number(a) ${operator} Number(b);`}
}`;
}

const REAL_INPUTS = `
const ZERO = 0;

const whole = Number;

function toScalar(value«: unknown»)«: Scalar | undefined» {
  return typeof value === 'number' || typeof value === 'bigint' ? Number(value) : undefined;
}`;

const INTEGER_INPUTS = `
const ZERO = 0n;

const whole = BigInt;

/** A large integer may be a string of digits, since many tools round JSON numbers. */
function toScalar(value«: unknown»)«: Scalar | undefined» {
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return BigInt(String(value));
  return typeof value === 'string' && /^-?\\d+$/.test(value) ? BigInt(value) : undefined;
}`;

/** Checking the inputs, and the interpreter of the client's two graphs. */
export function cleartextSource(side: Side): string {
  const isReal = side.parameters.scheme === 'ckks';
  return `
/** Each input by its name: a number, or nested or flat lists. */
export type Inputs = Record<string, unknown>;

type Scalar = Numbers[number];

type Nested = Scalar | Nested[];

type InputRule = { name: string; shape: number[] } & Record<'low' | 'high', (number | string)[]>;

/** Each kind of node has some of these fields. */
type ClearNode = Record<'op' | 'name' | 'label' | 'why', string> &
  Record<'size' | 'index' | 'count' | 'inner' | 'rows' | 'columns' | 'slack', number> &
  Record<'operands' | 'shape' | 'low' | 'high', number[]> & { runs: number[][] };

type Graph = { nodes: ClearNode[]; results: number[] };

type Sources = { inputs: Record<string, Numbers>; constants: Tensors; decrypted: Numbers[] };

type ClientManifest = Record<'packing' | 'unpacking', Graph> & {
  inputs: InputRule[];
  outputs: { name: string; shape: number[] }[];
  sealed: { name: string; file: string }[];
  needsInputs: boolean;
};

const CLEARTEXT = MANIFEST« as Manifest & ClientManifest»;
${isReal ? REAL_INPUTS : INTEGER_INPUTS}

/** An integer that a double would round is kept as its digits. */
function parseInputs(text«: string»)«: Inputs» {
  const exactly = (_key«: string», value«: unknown», literal«?: { source: string }») => {
    const isLarge = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
    return isLarge && /^-?\\d+$/.test(literal?.source ?? '') ? BigInt(literal«!».source) : value;
  };
  try {
    return JSON.parse(text, exactly) ?? {};
  } catch (error) {
    throw new Refusal(\`the inputs are not JSON (\${error})\`, { cause: error });
  }
}

function isList(value«: unknown»)«: value is Iterable<unknown>» {
  return Array.isArray(value) || ArrayBuffer.isView(value);
}

const ADVICE = '${MESSAGES.otherInputShape}';

/** Its items, row by row. Axes of length 1 may be there or not, and a flat list always serves. */
function itemsOf({ name, shape }«: InputRule», given«: unknown»)«: unknown[]» {
  let items = [given];
  const axes«: number[]» = [];
  while (items.length > 0 && items.every(isList)) {
    const rows = items.map((row) => [...row]);
    if (rows.some(({ length }) => length !== rows[0].length)) {
      throw new Refusal(\`the rows of \${name} differ in length\`);
    }
    axes.push(rows[0].length);
    items = rows.flat();
  }
  const size = shape.reduce((product, length) => product * length, 1);
  const [found, wanted] = [axes, shape].map((lengths) => lengths.filter((length) => length !== 1));
  if (items.length === size && (found.length < 2 || found.join() === wanted.join())) return items;
  const shapes = \`is [\${axes.join(', ')}], and must be [\${shape.join(', ')}]\`;
  throw new Refusal(\`the shape of \${name} \${shapes}. \${ADVICE}\`);
}

function placeOf(name«: string», shape«: number[]», at«: number»)«: string» {
  const length = shape[shape.length - 1];
  if (shape.length < 2) return \`\${name}[\${at}]\`;
  return placeOf(name, shape.slice(0, -1), Math.floor(at / length)) + \`[\${at % length}]\`;
}

function checkInput(rule«: InputRule», given«: unknown»)«: Numbers» {
  if (given === undefined) {
    throw new Refusal(\`the input \${rule.name} ${MESSAGES.missingInput}\`);
  }
  const [lows, highs] = [rule.low.map(whole), rule.high.map(whole)];
  return itemsOf(rule, given).map((item, at) => {
    const [value, low, high] = [toScalar(item), lows[at % lows.length], highs[at % highs.length]];
    if (value !== undefined && value >= low && value <= high) return value;
    const wanted = \`${isReal ? 'a number' : 'an integer'} in the range [\${low}, \${high}]\`;
    const place = placeOf(rule.name, rule.shape, at);
    throw new Refusal(\`\${place} is \${value ?? inText(item)}, and must be \${wanted}\`);
  });
}

function inText(item«: unknown»)«: string» {
  return typeof item === 'string' ? \`"\${item}"\` : String(isList(item) ? 'a list' : item);
}

/** Refuses what the parameters were not made for: SEAL would give wrong results, and no error. */
function checkInputs(inputs«: Inputs»)«: Record<string, Numbers>» {
  const given = new Map(Object.entries(inputs));
  const rules = CLEARTEXT.inputs;
  const checked = rules.map((rule) => [rule.name, checkInput(rule, given.get(rule.name))]);
  const unknown = [...given.keys()].find((name) => !rules.some((rule) => rule.name === name));
  if (unknown !== undefined) throw new Refusal(\`there is no input named \${unknown}\`);
  return Object.fromEntries(checked);
}

function nest(values«: Numbers», [length, ...rest]«: number[]»)«: Nested» {
  if (length === undefined) return values[0];
  const size = values.length / length;
  return Array.from({ length }, (_, row) => nest(values.slice(row * size, (row + 1) * size), rest));
}

function outputLine(name«: string», values«: Nested»)«: string» {
  const flat = (value«: Nested»)«: Numbers» => (Array.isArray(value) ? value.flatMap(flat) : [value]);
  return \`\${name} = [\${flat(values).join(', ')}]\`;
}

${arithmetic('add', '+', isReal)}

${arithmetic('subtract', '-', isReal)}

${arithmetic('multiply', '*', isReal)}

${arithmetic('divide', '/', isReal, ' && b !== 0n && a % b === 0n')}

function modulo(a«: Scalar», b«: Scalar»)«: Scalar» {
  return ((BigInt(a) % BigInt(b)) + BigInt(b)) % BigInt(b);
}

${arithmetic('raise', '**', isReal, ' && b >= 0n')}

/** By a series whose terms are all positive. Beyond 6 it is 1, to the last digit. */
function erf(x«: number»)«: number» {
  if (!(Math.abs(x) < 6)) return Math.sign(x);
  let sum = 0;
  for (let n = 1, term = x; sum + term !== sum; n += 1) {
    sum += term;
    term *= (2 * x * x) / (2 * n + 1);
  }
  return (2 * sum * Math.exp(-x * x)) / Math.sqrt(Math.PI);
}

function variance(values«: Numbers»)«: Scalar» {
  const mean = Number(values.reduce(add)) / values.length;
  return values.reduce«<number>»((sum, value) => sum + (Number(value) - mean) ** 2, 0) / values.length;
}

function tabulate(length«: number», valueAt«: (at: number) => Scalar»)«: Numbers» {
  return Array.from({ length }, (_, at) => valueAt(at));
}

/** Each run copies values from an operand at even steps. The other places hold zero. */
function gather({ runs, size }«: ClearNode», operands«: Numbers[]»)«: Numbers» {
  const values = tabulate(size, () => ZERO);
  for (const [operand, source, sourceStep, target, targetStep, count] of runs) {
    for (let at = 0; at < count; at += 1) {
      values[target + at * targetStep] = operands[operand][source + at * sourceStep];
    }
  }
  return values;
}

${table('FUNCTIONS', '(a: Scalar, b: Scalar) => Scalar', usedOf(side, 'map ', FUNCTIONS))}

function mapElements({ name, size }«: ClearNode», [a, b = a]«: Numbers[]»)«: Numbers» {
  return tabulate(size, (at) => FUNCTIONS[name](a[at % a.length], b[at % b.length]));
}

${table('TOTALS', '(values: Numbers) => Scalar', usedOf(side, 'total ', TOTALS))}

function totalAlong({ name, size, count, inner }«: ClearNode», [x]«: Numbers[]»)«: Numbers» {
  return tabulate(size, (at) => {
    const start = (at - (at % inner)) * count + (at % inner);
    return TOTALS[name](tabulate(count, (term) => x[start + term * inner]));
  });
}

function sparseProduct({ size, columns }«: ClearNode», operands«: Numbers[]»)«: Numbers» {
  const [x, starts, indices, weights] = operands;
  const rows = starts.length - 1;
  return tabulate(size, (at) => {
    const [row, start] = [at % rows, Math.floor(at / rows) * columns];
    let sum«: Scalar» = ZERO;
    for (let entry = Number(starts[row]); entry < starts[row + 1]; entry += 1) {
      sum = add(sum, multiply(weights[entry], x[start + Number(indices[entry])]));
    }
    return sum;
  });
}

function matrixProduct({ size, rows, count, columns }«: ClearNode», [a, b]«: Numbers[]»)«: Numbers» {
  return tabulate(size, (at) => {
    const row = Math.floor(at / columns);
    const start = Math.floor(row / rows) * count * columns + (at % columns);
    const term = (k«: number») =>
      multiply(a[(row * count + k) % a.length], b[(start + k * columns) % b.length]);
    return tabulate(count, term).reduce(add);
  });
}

function checkRange(node«: ClearNode», [values]«: Numbers[]»)«: Numbers» {
  const { label, shape, low, high, slack, why } = node;
  for (const [at, value] of values.entries()) {
    const [from, to] = [low[at % low.length], high[at % high.length]];
    if (value >= from - slack && value <= to + slack) continue;
    const place = Number.isFinite(Number(value)) ? \`, outside [\${from}, \${to}]\` : '';
    throw new Refusal(\`\${placeOf(label, shape, at)} is \${value}\${place}: \${why}\`);
  }
  return values;
}

function checkAgreement({ label, slack, why }«: ClearNode», [values, others]«: Numbers[]»)«: Numbers» {
  const at = values.findIndex((own, i) => !(Math.abs(Number(own) - Number(others[i])) <= slack));
  if (at < 0) return values;
  throw new Refusal(\`\${label}[\${at}] may be off by more than \${slack}: \${why}\`);
}

type Operation = (node: ClearNode, operands: Numbers[], sources: Sources) => Numbers;

${table('OPERATIONS', 'Operation', usedOf(side, '', OPERATIONS))}

/** Works out every node of a graph of the manifest, and gives its results. */
function evaluate({ nodes, results }«: Graph», sources«: Sources»)«: Numbers[]» {
  const values«: Numbers[]» = [];
  for (const node of nodes) {
    const operands = node.operands.map((operand) => values[operand]);
    values.push(OPERATIONS[node.op](node, operands, sources));
  }
  return results.map((result) => values[result]);
}`;
}
