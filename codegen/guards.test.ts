import { afterAll, describe, expect, test } from 'vitest';
import type { Project } from './index.ts';
import { librariesOf } from './testing/libraries.ts';
import { projectOf, removeFolders, textOf } from './testing/projects.ts';
import { modelSample } from './testing/samples.ts';

afterAll(removeFolders);

const SMALL = 'degree: 1024\nsecurity: none\n';
const INTEGERS = `${SMALL}plain_modulus: 12289\n`;

const exported = (script: string, split = false) => projectOf(script, { target: 'js', split });

/** Text, and binary files as the doubles that they may have. */
function everythingIn({ files }: Project, folder = '') {
  const read = (content: string | Uint8Array) =>
    typeof content === 'string' ? content : new Float64Array(content.slice().buffer).join();
  return files.flatMap(({ path, content }) => (path.startsWith(folder) ? read(content) : [])).join('\n');
}

test.each([
  {
    guards: 'a sampled range inside the computation',
    script: `${SMALL}x = encrypt([1, 1.0], range: [0, 9], samples: [[1, 1], [5, 5.5], [8, 7.5]])\noutput y = (x[0] - x[1])^2`,
    good: [[4, 4.5], [0.25]],
    bad: [[9, 0], 'its samples had, and results would be wrong outside it (line 4)'],
  },
  {
    guards: 'a value that follows from an input which is declared far wider than its samples',
    script: `${SMALL}x = encrypt([0.5], range: [-1000, 1000], samples: [[-1], [0.5], [1]])\noutput y = (x + 0.5)^4`,
    good: [[-1.5], [1]],
    bad: [[900], 'its samples had, and results would be wrong outside it (line 4)'],
  },
  {
    guards: "a column's own range, by its place",
    script: `${SMALL}x = encrypt([[1, 10], [2, 20]], range: [[0, 0], [3, 30]])\noutput y = sum(x, axis: 0)`,
    good: [
      [
        [3, 30],
        [0, 1],
      ],
      [3, 31],
    ],
    bad: [
      [
        [3, 30],
        [4, 1],
      ],
      'x[1][0] is 4',
    ],
  },
  {
    guards: 'an assumption on a residue',
    script: `${INTEGERS}integers: modular\nx = encrypt([111], range: [0, 999])\noutput y = assume(x^2, range: [0, 99]) + 1`,
    good: [[111], [33]],
    bad: [[112], 'is 255, outside [0, 99]'],
  },
  {
    guards: 'a result that wraps, and not one that is meant to',
    script: `${INTEGERS}x = encrypt([2], range: [0, 9])\noutput y = x * residue([9000]), z = x * 1000`,
    good: [[6], [4844]],
    bad: [[7], 'z[0] is 7000'],
  },
  {
    guards: 'an equality that the plain modulus would fake',
    script: `${INTEGERS}x = encrypt([2], range: [0, 5000])\noutput y = 3 * x == 2`,
    good: [[4096], [0]],
    bad: [[4097], 'would make these equal'],
  },
  {
    guards: 'a revealed value that the modulus has no room for',
    script: `${SMALL}coeff_modulus: [40, 30, 40]\nscale: 2^30\nprecision: 0.1\nx = encrypt(3.0, range: [0, 100])\noutput y = sqrt(1 + abs(reveal(x * x)))`,
    good: [[0], [1]],
    bad: [[35], /y\[0\]|x \* x/],
  },
])('the client guards $guards', async ({ script, good: [x, y], bad: [other, why] }) => {
  using libraries = await librariesOf(exported(script));
  expect(libraries.run({ x })['y'].map(Number)).toEqual(y.map((value) => expect.closeTo(value, 2)));
  expect(() => libraries.run({ x: other })).toThrow(why);
});

test('a split client needs no weights to check an assumption on what it decrypts', async () => {
  const project = exported(
    `x = encrypt([1, 1.0], range: [0, 9], samples: [[1, 1], [5, 5.5], [8, 7.5]])\noutput y = [[1, -1], [-2, 2]] @ x + [1, 2]`,
    true,
  );
  using libraries = await librariesOf(project);
  expect(project.warnings).toEqual([]);
  expect(libraries.run({ x: [4, 4] })['y']).toEqual([expect.closeTo(1, 2), expect.closeTo(2, 2)]);
  expect(() => libraries.run({ x: [1, 9] })).toThrow(/y\[0\] is .* outside/);
});

test('an export names the near tie that a label may hang on', () => {
  const project = exported(
    `${SMALL}x = encrypt([1.0, 2], range: [0, 9])\noutput best = argmax(reveal(2 * x))`,
  );
  expect(project.warnings).toContainEqual(expect.stringMatching(/finds best by comparing.*near tie/));
  expect(textOf(project, 'README.md')).not.toContain('error of best');
});

test.each([false, true])('samples are in no file, nor inputs in a server (split: %s)', (split) => {
  const script = `${SMALL}def hidden(data, others):
    sent = encrypt(data, samples: others)
    return sent * sent
past = [[0.31415, 2], [1, 0.27182]]
a = 3 * encrypt([1, 2], samples: [[0.16180, 3], [2, 0]])
b = hidden([0.57721, 1], [[0.14142, 3], [2, 0]]) * 1.5
output y = a + b + hidden([1, 1], past)`;
  const project = exported(script, split);
  expect(everythingIn(project)).not.toMatch(/31415|27182|1618|14142/);
  expect(everythingIn(project, 'server/')).not.toContain('57721');
  expect(textOf(project, split ? 'client/inputs.json' : 'inputs.json')).toContain('0.57721');
});

describe('a model', () => {
  const { script, files, answers } = modelSample();
  const project = projectOf(script, { target: 'js', split: true }, files);

  test('runs as a client and a server', async () => {
    using libraries = await librariesOf(project);
    const { y } = libraries.run(JSON.parse(textOf(project, 'client/inputs.json')));
    expect(y).toEqual(answers[0][0].values.map((value) => expect.closeTo(Number(value), 1.7)));
  });

  test('is printed layer by layer, and only the server has its weights', () => {
    const compute = textOf(project, 'server/compute.js');
    expect(compute).toMatch(/\(Conv\)[^]*linearMap\([^]*\(Gemm\)/);
    expect(compute.split('\n').length).toBeLessThan(60);
    const sizeOf = (side: string) =>
      project.files.find(({ path }) => path.match(`^${side}/.*safetensors`))!.content.length;
    expect([sizeOf('client') < 500, sizeOf('server') > 8 * 18 * 16]).toEqual([true, true]);
    expect(project.warnings).toEqual([expect.stringContaining('cannot check')]);
  });

  test('in one program, refuses an input that takes a layer out of its sampled range', async () => {
    using libraries = await librariesOf(projectOf(script, { target: 'js' }, files));
    const stripes = Array.from({ length: 108 }, (_, at) => at % 2);
    expect(() => libraries.run({ x: stripes })).toThrow('the range that its samples had');
  });
});
