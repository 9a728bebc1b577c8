import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { largestGap } from '../../compiler/testing/compiled.ts';
import { readWorkspace } from '../../formats/archive/workspace.ts';
import { readArray } from '../../formats/numpy/array.ts';
import { writeNpz } from '../../formats/numpy/write.ts';
import { errorsOf, owner, partner, roundTrip, valuesOf } from '../testing/exchange.ts';
import { randomArrays } from '../testing/random-arrays.ts';
import { openReply } from './decrypt.ts';
import { readMessage } from './message.ts';
import { answerRequest } from './reply.ts';
import { makeRequest } from './request.ts';

const SMALL = 'degree: 1024\nsecurity: none\n';
const files = new Map([
  ['staff.csv', strToU8('pay,age,weight\n7311,31,2\n7422,42,3\n7533,53,5\n')],
  [
    'all.npz',
    writeNpz([
      { name: 'w', shape: [2, 2], values: [1n, 2n, 0n, -1n] },
      { name: 'private', shape: [1], values: [987654n] },
    ]),
  ],
]);
const exchange = (text, own?) => roundTrip({ text: SMALL + text, files, keys: null }, own);
const versionOf = (bytes) => JSON.parse(strFromU8(unzipSync(bytes)['ringside.json'])).version;

describe("a request with arrays, blocks and a client's part", async () => {
  const { made, request, reply, replyBytes, opened } = await exchange(`scheme: bfv
rows = table("staff.csv", ["pay", "age"])
X = encrypt(rows, range: [[0, 0], [10000, 100]])
long = encrypt(arange(1500), range: [0, 2000])
def mixed(rows, times=2):
    unused = rows + 5551
    return times * rows @ array("all.npz", "w")
y = X
for i in range(2):
    check = rows * 2
    y = y + i * mixed(X) + len(rows) + rows.size - 3 * rows.shape[1]
output y, last = long[1498:] * 2, pay = y[:, 0]
output oldest = argmax(reveal(X[:, 1]))
`);
  const y = [21939, 29219, 22272, 29652, 22605, 30085];

  test('comes back right, in its shapes', () => {
    expect(opened.outputs.map(({ values, shape, status }) => [values.map(Number), shape, status])).toEqual([
      [y, [3, 2], 'correct'],
      [[2996, 2998], [2], 'correct'],
      [[y[0], y[2], y[4]], [3], 'correct'],
      [[2], [], 'correct'],
    ]);
    expect([made.bytes, replyBytes].map(versionOf)).toEqual([2, 2]);
  });

  test('names what is revealed', () => {
    expect(opened.outputs[3].revealed).toEqual([{ label: 'X[:, 1]', shape: [3], closing: null }]);
    expect(made.notes.join()).toContain('The reply will hold X[:, 1]');
  });

  test('takes along only the lines and the data that are used', () => {
    expect(request.script).not.toMatch(/7311|5551|staff|check/);
    expect(
      request.attached.map(({ file }) => [...readArray(request.files.get(file), file).values].map(Number)),
    ).toEqual([[1, 2, 0, -1]]);
  });

  test('hides the slots that hold no element', async () => {
    const outputs = [{ name: 'all', file: reply.revealed[0].file, from: 0, length: 1024, holds: null }];
    const { all } = valuesOf(await openReply(owner, { ...reply, outputs }, { keySets: [made.keySet] }));
    expect(new Set(all).size).toBeGreaterThan(900);
  });

  test("serves a partner's own script", async () => {
    const { bytes } = await answerRequest(partner, request, {
      text: 'output older = X + [0, 1]',
      files: new Map(),
    });
    expect(valuesOf(await openReply(owner, readMessage('reply', bytes), { keySets: [made.keySet] }))).toEqual(
      {
        older: [7311, 32, 7422, 43, 7533, 54],
      },
    );
  });

  test("keeps a partner's formulas out of the names in the reply", async () => {
    const text = 'output X + 4217, X[0], best = argmax(reveal(long[1498:] + 4217))';
    const { bytes, diagnostics } = await answerRequest(partner, request, { text, files: new Map() });
    expect(errorsOf({ diagnostics })).toEqual([]);
    expect(strFromU8(unzipSync(bytes)['ringside.json'])).not.toMatch(/\b4217|_4217/);
    const { outputs } = await openReply(owner, readMessage('reply', bytes), { keySets: [made.keySet] });
    expect(outputs.map(({ name }) => name)).toEqual(['result_1', 'X', 'best']);
  });

  test.each(['output long', 'output long + 1', 'output sum(long)', 'output long[1497:]'])(
    'does not take the values that were not sent for zeros: %s',
    async (text) => {
      const answer = await answerRequest(partner, request, { text, files: new Map() });
      expect(errorsOf(answer)[0].message).toMatch(/^long\[\d+\] was not sent/);
    },
  );

  test('tells a partner who needs more that only the owner can give it', async () => {
    const answer = await answerRequest(partner, request, {
      text: 'output rotate_rows(X[0], 77)',
      files: new Map(),
    });
    expect(errorsOf(answer)[0].message).toContain('--all-rotations');
  });

  test.each(['security: none', 'k = decrypt(encrypt(1))', 'output revealed_1'])(
    'a reply may not have the client run %j',
    (line) => {
      const changed = zipSync({ ...unzipSync(replyBytes), 'client.he': strToU8(line) }, { level: 0 });
      expect(() => readMessage('reply.zip', changed)).toThrow('more than formulas');
    },
  );
});

test('samples stay with the owner, and their ranges serve the evaluator', async () => {
  const { made, request, opened } = await exchange(`precision: 0.01
seen = [[0.1234, 0.5], [0.9, 0.4321], [0.3, 0.8]]
x = encrypt([[0.5, 0.6]], samples: seen)
output p = sigmoid(x @ [30, -25])
`);
  expect(opened.outputs[0].values[0]).toBeCloseTo(0.5, 1.7);
  expect(request.script + strFromU8(request.files.get(request.attached[0].file))).not.toMatch(
    /\.1234\b|\.4321\b/,
  );
  expect(made.notes.join()).toContain('The samples stay here');
});

test('where the evaluator would choose a deeper layout, the calls are sent', async () => {
  const { made, opened } = await exchange(`precision: 1e-3
x = encrypt(reshape(linspace(-1, 1, 105), [3, 7, 5]), range: [-1, 1])
unused = avg_pool2d(x, 1)
y = variance(mean(x, axis: 2), axis: 0)
output y, third = y[2]
`);
  expect(made.notes.join()).toContain('sent as SEAL calls');
  expect(opened.outputs.map(({ status }) => status)).toEqual(['correct', 'correct']);
  expect(valuesOf(opened).third[0]).toBeCloseTo((2 / 3) * (70 / 104) ** 2, 3);
});

test('what needs nothing new stays at version 1', async () => {
  const { made, replyBytes, opened } = await exchange(
    'x = encrypt([1, 2, 3])\noutput total = sum(x**2), x[1:3]',
  );
  expect(valuesOf(opened)).toEqual({ total: [14], x: [2, 3] });
  expect([made.bytes, replyBytes].map(versionOf)).toEqual([1, 1]);
});

test.each([
  ['t = table("staff.csv")\nx = encrypt(t)\noutput y = x * column("staff.csv", "weight")', 'give it away'],
  ['d = [1, 2]\nx = encrypt(d)\ndef f(v):\n    return v + d\noutput y = f(x)', 'give it away'],
  [
    'd = [1, 2]\nx = encrypt(d)\nw = 1\nfor i in range(2):\n    x = x * w\n    w = d\noutput x',
    'give it away',
  ],
  [
    's = [[1.5, 2], [3, 4]]\nx = encrypt([1, 3], samples: s)\noutput y = x - mean(s, axis: 0)',
    'give it away',
  ],
  ['def hide(v):\n    return encrypt(v)\noutput y = hide([1, 2]) * 2', 'above the block'],
  [
    'x = encrypt([1, 2, 3])\nfor c in ["age", "pay"]:\n    x = x + column("staff.csv", c)\noutput x',
    'above the block',
  ],
])('no request is made of %j', async (text, why) => {
  const made = await makeRequest(owner, { text: SMALL + text, files, keys: null });
  expect([made.bytes, errorsOf(made)[0].message]).toEqual([null, expect.stringContaining(why)]);
});

test.each([1, 2, 3, 4])('random array program %i comes back right', async (seed) => {
  const { text, outputs } = randomArrays(seed, { declared: true });
  const { opened } = await roundTrip({ text, files: new Map(), keys: null });
  for (const { name, values, shape, tolerance } of opened.outputs) {
    expect(shape).toEqual(outputs[name].shape);
    expect(largestGap(values, outputs[name].data)).toBeLessThanOrEqual(tolerance);
  }
});

test('the stored samples of version 2 are answered and decrypted', async () => {
  const sample = (name) => readFileSync(new URL(`fixtures/${name}-2.zip`, import.meta.url));
  const keySets = readWorkspace('keys', sample('keys')).keySets.map(({ keys }) => keys);
  const { bytes } = await answerRequest(partner, readMessage('request', sample('request')));
  for (const reply of [bytes, sample('reply')])
    expect(valuesOf(await openReply(owner, readMessage('reply', reply), { keySets }))).toEqual({
      y: [2, 6, 6, 12],
      best: [1, 1],
    });
});
