import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { applyEdits, Problem } from '../../../formats/common/diagnostic.ts';
import { readModel } from '../../../formats/onnx/read.ts';
import { compile } from '../../compile.ts';
import { count, errorsOf, largestGap, onCleartext } from '../../testing/compiled.ts';
import { describeModel } from './describe.ts';
import { fused } from './fuse.ts';
import { inputsFrom } from './inputs.ts';
import { placeholder, scratchSite } from './lower.ts';
import { OPERATORS } from './operators/index.ts';
import { routeTo } from './route.ts';
import { inTheClear } from './testing/clear.ts';

const FOLDER = join(import.meta.dirname, '../../../formats/onnx/fixtures');
const files = new Map(readdirSync(FOLDER).map((name) => [name, readFileSync(join(FOLDER, name))]));
const expected = JSON.parse(String(files.get('expected.json')));

const compiled = (...lines) => compile(lines.join('\n'), files);
const rowsOf = (name) => `rows = ${JSON.stringify(expected[name].x)}`;
const run = (name, ...lines) =>
  compiled('precision: 0.01', rowsOf(name), 'x = encrypt(rows, samples: rows)', ...lines);

describe.each(Object.keys(expected))('%s, as its library exported it', (name) => {
  const { y, label } = expected[name];

  test("gives that library's answer", () => {
    const { program, diagnostics } = run(name, `output y = model("${name}.onnx", x)`);
    expect(diagnostics).toEqual([]);
    expect(program.outputs[0].shape[0]).toBe(y.length);
    expect(largestGap(program.outputs[0].expected, y.flat())).toBeLessThan(1e-5);
    expect(largestGap(onCleartext(program).y, y.flat())).toBeLessThan(0.01);
  });

  test('keeps all its layers, and knows where each that has calls lies', () => {
    const { program } = run(name, `output y = model("${name}.onnx", x)`);
    const { layers } = describeModel(files.get(`${name}.onnx`), name, files);
    expect(program.layers.map(({ frame }) => frame.name)).toEqual(layers.map((layer) => layer.name));
    for (const { runs, result, foldedInto } of program.layers) {
      if (runs === 'encrypted') expect(result.placement.positions).toHaveLength(result.length);
      if (runs === 'folded') expect(program.layers[foldedInto].runs).toBe('encrypted');
    }
  });

  if (label)
    test('and its labels', () => {
      const { program } = run(name, `output y = model("${name}.onnx", x, output: "label")`);
      expect(onCleartext(program).y).toEqual(label);
    });
});

test('a folded layer finds its neighbour below a model that does not fit', () => {
  const { program, diagnostics } = compiled(
    'degree: 8192',
    'coeff_modulus: [60, 40, 60]',
    rowsOf('mlp-binary'),
    'x = encrypt(rows, samples: rows)',
    'output deep = model("mlp-binary.onnx", x * x * x)',
    'output y = model("logistic.onnx", x / 10)',
  );
  expect(diagnostics.map(({ code }) => code)).toEqual(['too-deep']);
  const [scaler] = program.layers;
  expect(program.layers[scaler.foldedInto].frame.operator).toBe('LinearClassifier');
});

describe('the batch', () => {
  test('costs the same whatever the file was exported for', () => {
    const [one, four, free] = ['dynamo', 'script', 'script-free'].map(
      (kind) => run('pictures-script', `output y = model("pictures-${kind}.onnx", x)`).program,
    );
    expect([one, four].map((program) => count(program, /^square|^multiply$/))).toEqual(
      Array(2).fill(count(free, /^square|^multiply$/)),
    );
  });

  test('may be one row with no axis for it', () => {
    const { shape, values } = inTheClear(`${rowsOf('ridge')}\ny = model("ridge.onnx", rows[0])`, files);
    expect(shape).toEqual([2]);
    expect(largestGap(values, expected.ridge.y[0])).toBeLessThan(1e-5);
  });

  test('with flat pictures is offered their shape', () => {
    const text = 'y = model("pictures-script.onnx", encrypt(fill(0.5, [2, 36])))';
    const [{ code, message, fixes }] = compiled(text).diagnostics;
    expect([code, message]).toEqual(['length-mismatch', expect.stringMatching(/\[1, 6, 6\].*\[2, 36\]/)]);
    expect(errorsOf(compiled(applyEdits(text, fixes[0].edits)))).toEqual([]);
  });

  test("gives a data frame's model its columns by their headers", () => {
    const site = scratchSite();
    const model = { inputs: ['blood_pressure', 'age'].map((name) => ({ name, shape: [null, 1] })) };
    const table = (...columns) =>
      site.scope.data({ kind: 'list', values: [1, 2], origin: { kind: 'table', columns } }, site.span, {
        shape: [1, 2],
      });
    const columnsOf = (x) => inputsFrom(site, model, x).flatMap(({ data }) => data.values);
    expect(columnsOf(table('age', 'blood pressure'))).toEqual([2, 1]);
    expect(columnsOf(table('a', 'b'))).toEqual([1, 2]);
    expect(() => columnsOf(table('age', 'pulse'))).toThrow('["blood_pressure", "age"]');
    site.scope.lines.values.push({ node: table('age', 'blood pressure') });
    expect(() => columnsOf(placeholder(site, [1, 2]))).toThrow('in that order');
    expect(() => columnsOf(placeholder(site, [1, 3]))).toThrow('[1, 3]');
  });
});

describe('a closing function', () => {
  test("is the client's", () => {
    const { program } = run('logistic', 'p = model("logistic.onnx", x)', 'output argmax(p, axis: 1)');
    expect(program.revealed).toMatchObject([{ closing: 'softmax', shape: [5, 3] }]);
    expect(count(program, /^square|^multiply$/)).toBe(0);
  });

  test('stays encrypted where the script goes on in secret', () => {
    const { program } = run('logistic-binary', 'output y = model("logistic-binary.onnx", x)[:, 1] * x[:, 0]');
    const { x, y } = expected['logistic-binary'];
    expect(program.revealed).toEqual([]);
    expect(
      largestGap(
        onCleartext(program).y,
        y.map((p, row) => p[1] * x[row][0]),
      ),
    ).toBeLessThan(0.01);
  });

  test.each([
    [
      'a layer follows',
      [
        ['Sigmoid', 'x'],
        ['Gemm', 'v0'],
      ],
      ['encrypted', 'encrypted'],
    ],
    [
      'it meets its own input',
      [
        ['Sigmoid', 'x'],
        ['Add', 'v0', 'x'],
      ],
      ['encrypted', 'encrypted'],
    ],
    [
      'a later one closes',
      [
        ['Sigmoid', 'x'],
        ['Relu', 'v0'],
        ['Softmax', 'v1'],
        ['Log', 'v2'],
      ],
      ['encrypted', 'encrypted', 'closes', 'client'],
    ],
  ])('stays encrypted where %s', (_, steps, places) => {
    const nodes = steps.map(([operator, ...inputs], at) => ({
      operator,
      inputs,
      outputs: [`v${at}`],
      attributes: new Map(),
    }));
    const { stops } = routeTo(
      { nodes, inputs: [{ name: 'x', type: 'float32' }], outputs: [], constants: new Map() },
      `v${nodes.length - 1}`,
    );
    expect(stops).toMatchObject(places.map((place) => ({ place, refusal: null })));
  });
});

test('a GELU in five nodes is one polynomial', () => {
  const model = readModel(files.get('signals-script.onnx'), 'signals-script.onnx', files);
  const operators = (each) => routeTo(each, each.outputs[0].name).stops.map(({ node }) => node.operator);
  expect(operators(model)).toContain('Erf');
  expect(operators(fused(model)).filter((name) => /Erf|Gelu|Div/.test(name))).toEqual(['Gelu']);
});

describe('samples', () => {
  const withRows = (...lines) =>
    ['precision: 0.05', 'rows = reshape(linspace(0, 1, 80), [20, 4])', ...lines].join('\n');

  test('are asked for by a network, and the fix gives them', () => {
    const text = withRows('x = encrypt(rows[:2], range: [0, 1])', 'output y = model("mlp-binary.onnx", x)');
    const { diagnostics } = compiled(text);
    expect(diagnostics).toMatchObject([
      { code: 'no-samples', severity: 'warning', fixes: [{ weakens: true }] },
    ]);
    expect(compiled(applyEdits(text, diagnostics[0].fixes[0].edits)).diagnostics).toEqual([]);
  });

  test('are not asked for by a linear model', () => {
    expect(compiled(withRows('output y = model("logistic.onnx", encrypt(rows))')).diagnostics).toEqual([]);
  });

  test('that a value inside leaves are reported at its node', () => {
    const text = withRows(
      'x = encrypt([[9, -9, 9, -9]], range: [-9, 9], samples: rows)',
      'output y = model("mlp-binary.onnx", x)',
    );
    expect(compiled(text).diagnostics).toMatchObject([
      { code: 'value-out-of-range', message: expect.stringContaining('node "MatMul" (MatMul)') },
    ]);
  });
});

test.each([
  [
    'model("max-pool.onnx", x)',
    'unsupported-model',
    /MaxPool \(nodes "\S+" and "\S+"\).*average pooling.*Elu \(node/,
  ],
  ['model("tree.onnx", x)', 'unsupported-model', /TreeEnsembleClassifier.*small network/],
  ['model("logistic-binary.onnx", x, output: "label")', 'unsupported-model', /texts as labels.*argmax/],
  ['model("ridge.onnx", x, output: "varible")', 'unknown-name', /It has "variable"/],
  ['model("ridge.onnx", x[:, :3])', 'length-mismatch', /shape \[4\].*\[1, 3\]/],
  ['model("expected.json", x)', 'bad-file', /not an ONNX model/],
])('%s is %s', (call, code, message) => {
  expect(compiled('x = encrypt([[1, 2, 3, 4]])', `y = ${call}`).diagnostics).toMatchObject([
    { code, span: { line: 2 }, message: expect.stringMatching(message) },
  ]);
});

test('a model that is too deep is told what fits, and of squares only if it has another activation', () => {
  const messageOf = (name) =>
    compiled(
      'degree: 4096',
      'precision: 1e-4',
      rowsOf(name),
      'x = encrypt(rows, samples: rows)',
      `output y = model("${name}.onnx", x)`,
    ).diagnostics.find(({ code }) => code === 'too-deep').message;
  expect(messageOf('signals-script')).toMatch(/room for \d levels?.*\(Gelu\).*A square/);
  expect(messageOf('pictures-script')).toMatch(/room for \d levels?.*\(Gemm\) 1\.$/);
});

test('a model with a damaged byte runs, or is told what is wrong', () => {
  const outcomes = new Set();
  for (const name of ['signals-script.onnx', 'mlp-binary.onnx', 'pictures-script-free.onnx']) {
    const whole = files.get(name);
    for (let trial = 0; trial < 200; trial += 1) {
      const bytes = Uint8Array.from(whole);
      bytes[(trial * 7919) % bytes.length] = [0, 1, 3, 127][trial % 4];
      try {
        outcomes.add(describeModel(bytes, name, files).layers.every(({ runs }) => runs !== 'no'));
      } catch (error) {
        if (!(error instanceof Problem)) throw error;
        outcomes.add(error.code);
      }
    }
  }
  expect([...outcomes]).toEqual(expect.arrayContaining([true, false, 'bad-file']));
});

test('the manual lists every operator', () => {
  const words = readFileSync(join(import.meta.dirname, '../../../docs/models.md'), 'utf8').split(/\W+/);
  expect([...OPERATORS.keys()].filter((name) => !words.includes(name))).toEqual([]);
});
