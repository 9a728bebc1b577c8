import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compile } from '../../compiler/compile.ts';
import { createEngine } from '../../engine/engine.ts';
import { type CallSuite, callSuites } from '../../engine/testing/call-cases.ts';
import type { Files } from '../../formats/common/values.ts';
import { type ExpectedOutput, engineAnswers } from './answers.ts';

/** A script for every target to run. Parameters are small, and so insecure, to keep the tests quick. */
export interface SampleScript {
  name: string;
  script: string;
  files: Files;
  /** The engine's, and where there are any, independent ones too. */
  answers: ExpectedOutput[][];
}

const NAMES =
  `context evaluator seal class def lambda new int std EOF M_PI errno None inputs values level1 encode
  relin_keys relinKeys product1 x X __proto__ constructor _ print list λ größe 结果 ﬁ fi this_ cors test time
  a_name_that_goes_on_and_on_for_longer_than_any_formatter_would_like_to_see`.split(/\s+/);

/** Each would break out of a comment, or steer a tool, in one target or another. */
const COMMENTS = [
  '*/ throw 1; /*',
  'ends in a backslash \\',
  'ends in a trigraph ??/',
  '""" + str(1 / 0) + """',
  '@ts-expect-error',
  'type: nonsense(',
  'fmt: off',
  'prettier-ignore',
  'clang-format off',
  '-*- coding: rot13 -*-',
  '</script><script>throw 1</script> ${1} `',
  'a\u202eb\u001bthrow 1\u0000',
  'uses addMany, parms_id_at, level0, galoisKeys, np and std::map only in words',
];

function awkwardScript() {
  const lines = NAMES.map((name, index) => {
    const comment = COMMENTS[index % COMMENTS.length];
    return `# ${comment}\n${name} = encrypt([${index}, 1], range: [0, 99]) # ${comment}\n${name} = add(${name}, ${name})`;
  });
  const settings = 'degree: 2048\ncoeff_modulus: [54]\nplain_modulus: 12289';
  return `# ${COMMENTS.join('\n# ')}\n${settings}\n${lines.join('\n')}\ntotal = add_many([${NAMES.join(', ')}])
output ${NAMES.join(', ')}, total\n`;
}

const MATRIX = Array.from({ length: 12 }, (_, row) =>
  Array.from({ length: 20 }, (_, column) => ((row * 7 + column * 3) % 11) - 5),
);

export const INTEGER_FORMULAS = `# Formulas on integers.
degree: 4096
coeff_modulus: [60, 60, 60, 60, 60, 60]
plain_modulus: 59 bits
security: none

weights = ${JSON.stringify(MATRIX)} # a table that is too long for the code
x = encrypt(${JSON.stringify(MATRIX[1])}, range: [-5, 5])
n = encrypt(3, range: [0, 7])
big = encrypt([9007199254740993, -9007199254740995])

# Rows of the table, times x.
scores = matvec(weights, x)
cubic = 2*x^3 - x*n + 7
turned = rotate(x, 3) + sum(x)
bigger = big + [2, -9007199254740993]
output scores, cubic, turned, bigger
`;

export const REAL_FORMULAS = `# Formulas on real numbers.
degree: 4096
security: none

x = encrypt([1.5, 0.3, -2.0, 0.7, 1.1], range: [-2, 2])
cubic = 3.14159*x^3 + 0.4*x + 1
risk = sigmoid(dot(x, [0.8, -1.2, 0.5, 2.0, 0.1]) / 4 - 0.25)
spread = variance(x)
mixed = matvec([[0.5, 1, 0, -1, 2], [1, 0.25, 3, 0, -2]], x) + mean(x)
output cubic, risk, spread, mixed
`;

function table(rows: number, columns: number, entry: (at: number) => number) {
  const row = (_, index: number) =>
    Array.from({ length: columns }, (__, column) => entry(index * columns + column));
  return JSON.stringify(Array.from({ length: rows }, row));
}

const INTEGER_ARRAYS = `# Tiles, a product of secret matrices, an exact comparison, and residues on both sides.
degree: 1024
security: none
plain_modulus: 12289
integers: modular

many = encrypt(reshape(arange(2100), [700, 3]), range: [0, 2100])
a = encrypt(${table(13, 14, (at) => (at * 5) % 7)}, range: [0, 9])
b = encrypt(${table(14, 12, (at) => (at * 3) % 5)}, range: [0, 9])
totals = sum(many * many, axis: 0)
product = (a @ b)[::6]
small = assume((a[0] - 12280)^3 - 729, range: [0, 5103]) + (a[1] < 4)
seen = reveal(totals)
output product, small, half = (seen - 20000) * 6 / 3, best = argmax(seen)
`;

const REAL_ARRAYS = `# A polynomial on each tile, a convolution, a loop, and the client's part.
degree: 1024
security: none
precision: 0.01

x = encrypt(linspace(-2, 2, 1100), range: [-2, 2])
curve = tanh(x)[::100]
picture = encrypt(reshape(linspace(0, 1, 81), [1, 9, 9]), range: [0, 1])
edges = conv2d(picture^2, reshape(linspace(-1, 1, 18), [2, 1, 3, 3]))
for step in range(2):
    edges = edges - mean(edges, axis: 0) / 4
output curve, edges, shares = softmax(reveal(edges[:, 0]), axis: 0)
`;

export const IRREGULAR = `# A join and a reversal with no pattern, tiles that rotate differently, and the rounds of a loop.
degree: 1024
security: none
plain_modulus: 30 bits

a = encrypt(reshape(arange(1200), [40, 30]), range: [0, 1200])
b = a - sum(a, axis: 0)
c = concat([b, b[:, :7] * 2, sum(b, axis: 1)[:, None]], axis: 1)
joined = (c + c[::-1])[::3]
x = encrypt(arange(20), range: [0, 20])
t = 0
for i in range(20):
    t = t + x[i] * x[19 - i]
output joined, t
`;

const MODELS = join(import.meta.dirname, '../../formats/onnx/fixtures');

/** A convolutional network as PyTorch exports it, with the answers of ONNX Runtime. */
export function modelSample(): SampleScript {
  const { x, y } = JSON.parse(readFileSync(join(MODELS, 'expected.json'), 'utf8'))['pictures-dynamo'];
  const names = ['pictures-dynamo.onnx', 'pictures-dynamo.onnx.data'];
  return {
    name: 'model',
    script: `precision: 0.01
pictures = ${JSON.stringify(x)}
x = encrypt(pictures, range: [0, 1], samples: pictures)
output y = model("${names[0]}", x)
`,
    files: new Map(names.map((name) => [name, new Uint8Array(readFileSync(join(MODELS, name)))])),
    answers: [[{ name: 'y', values: y.flat(), within: 0.01 }]],
  };
}

const WITHOUT_BATCHING = `degree: 4096
coeff_modulus: [68719403009, 68719230977, 137438822401]
plain_modulus: 1024
integers: modular

x = encrypt(1030)
p = encrypt(polynomial([1, -1, 2^70 + 5]))
y = relinearize(multiply(add_plain(x, encode(-2^80 - 7)), p))
again = add(encrypt(decode(decrypt(x))), x)
output y, again
`;

const BOTH_SIDES = `# Steps that take the secret key or an input's plaintext, before and after the server's.
degree: 2048
coeff_modulus: [54]
plain_modulus: 12289

p = encode([1, 2, 3])
x = encrypt(p)
early = add_plain(x, p)
served = negate(early)
late = add_plain(served, p)
later = sub(late, x)
opened = decrypt(x)
numbers = decode(opened)
again = add(encrypt(numbers), encrypt_symmetric(7))
mixed = sub_plain(add_plain(again, decrypt(served)), opened)
alias = x
constant = encode([4, 5, 6])
shared = add_plain(add_plain(served, constant), encode(decode(constant)))
transformed = transform_to_ntt(constant)
unused = encrypt([9])
idle = encode([8])
output p, x, early, late, later, opened, numbers, again, mixed, alias[1:3], constant, shared, transformed
`;

/** Adds `load` to the script, with a ciphertext and a plaintext that the engine saves. */
export async function withLoads(script: string) {
  const engine = createEngine();
  const { program } = (await engine.run({ text: script, files: new Map(), keys: null, checks: false }))!;
  const options = { compression: 'zstd', consumer: 'node-seal', seeded: false } as const;
  const saved = (name: string) =>
    engine.save(
      { kind: 'value', step: program!.values.find((value) => value.name === name)!.step! },
      options,
    );
  const files = new Map([
    ['my key.bin', await engine.save({ kind: 'key', key: 'secret' }, options)],
    ['public.bin', await engine.save({ kind: 'key', key: 'public' }, options)],
    ["../it's x.bin", await saved('x')],
    ['p.bin', await saved('p')],
  ]);
  engine.dispose();
  const loads = `loaded = add_plain(load("../it's x.bin", length: 3), load("p.bin", length: 3))\noutput loaded\n`;
  return { script: `secret_key: "my key.bin"\n${script}${loads}`, files };
}

/** With Galois keys for two steps only, every other rotation takes a route. */
async function fewKeysSample() {
  const settings = 'degree: 1024\ncoeff_modulus: [60, 60, 60]\nplain_modulus: 12289\nsecurity: none\n';
  const engine = createEngine();
  const text = `${settings}x = rotate_rows(rotate_rows(encrypt([1]), 1), -4)`;
  await engine.run({ text, files: new Map(), keys: null, checks: false });
  const options = { compression: 'zstd', consumer: 'node-seal', seeded: false } as const;
  const files = new Map<string, Uint8Array>();
  for (const key of ['secret', 'galois'] as const)
    files.set(key, await engine.save({ kind: 'key', key }, options));
  engine.dispose();
  const script = `${settings}secret_key: "secret"
galois_keys: "galois"
x = encrypt(arange(8), range: [0, 9])
output total = sum(x * x), ends = (x + 1)[6] * (x * x)[0] + (x * x)[3], mapped = ${table(8, 8, (at) => at % 5)} @ (x * x)
`;
  return sample('few-keys', script, files);
}

async function sample(name: string, script: string, files: Files = new Map()): Promise<SampleScript> {
  return { name, script, files, answers: [await engineAnswers(script, files)] };
}

function callSample({ scheme, script, cases, within }: CallSuite) {
  return async () => {
    const loading = await withLoads(script);
    const made = await sample(`calls-${scheme}`, loading.script, loading.files);
    const loaded = { output: 'loaded', expected: scheme === 'ckks' ? [3.5, -5, 0.75] : [6, -8, 10] };
    const onPaper = [...cases, loaded].map(({ output, expected }) => ({
      name: output,
      values: expected,
      within,
    }));
    return { ...made, answers: [...made.answers, onPaper] };
  };
}

const MAKERS: Record<string, () => Promise<SampleScript>> = {
  ...Object.fromEntries(callSuites.map((suite) => [`calls-${suite.scheme}`, callSample(suite)])),
  'integer-formulas': () => sample('integer-formulas', INTEGER_FORMULAS),
  'real-formulas': () => sample('real-formulas', REAL_FORMULAS),
  'integer-arrays': () => sample('integer-arrays', INTEGER_ARRAYS),
  'real-arrays': () => sample('real-arrays', REAL_ARRAYS),
  irregular: () => sample('irregular', IRREGULAR),
  'few-keys': fewKeysSample,
  'without-batching': () => sample('without-batching', WITHOUT_BATCHING),
  'both-sides': () => sample('both-sides', BOTH_SIDES),
  'awkward-names': () => sample('awkward-names', awkwardScript()),
};

export const SAMPLE_NAMES = Object.keys(MAKERS);

const made = new Map<string, Promise<SampleScript>>();

export function sampleNamed(name: string) {
  if (!made.has(name)) made.set(name, MAKERS[name]());
  return made.get(name)!;
}

export function operationsOf({ script, files }: SampleScript) {
  return new Set(compile(script, files).program!.steps.map(({ op }) => op));
}
