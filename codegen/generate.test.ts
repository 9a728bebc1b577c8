import { describe, expect, test } from 'vitest';
import { compile } from '../compiler/compile.ts';
import { generate, type Project, targetNames } from './index.ts';
import { projectOf, textOf } from './testing/projects.ts';
import { INTEGER_FORMULAS, IRREGULAR } from './testing/samples.ts';

const SMALL = 'x = encrypt([1, 2], range: [0, 9])\ny = relinearize(square(x))\noutput y\n';

function allText({ files }: Project, folder = '') {
  return files
    .filter(({ path }) => path.startsWith(folder))
    .map(
      ({ path, content }) =>
        `${path}\n${typeof content === 'string' ? content : new TextDecoder().decode(content)}`,
    )
    .join('\n');
}

describe.each(targetNames)('%s', (target) => {
  test('has only the keys and helpers that the script needs', () => {
    const project = projectOf(SMALL, { target });
    expect(allText(project)).toMatch(/relin_?keys/i);
    expect(allText(project)).not.toMatch(/galois|linear_?map|add_?many|sparse_?product|safetensors"/i);
    expect(project.warnings).toEqual([]);
  });

  test('knows the lines of every step', () => {
    const { program } = compile(INTEGER_FORMULAS, new Map());
    const { files } = generate(program!, new Map(), { target });
    const inHelpers = /weights|babysteps|rotateandadd|addmany|polynomial|sumofproducts/;
    for (const { id, op } of program!.steps) {
      const own = files.flatMap(({ content, steps }) =>
        (steps[id] ?? []).flatMap(([first, last]) =>
          String(content)
            .split('\n')
            .slice(first - 1, last),
        ),
      );
      expect(own.join().toLowerCase().replaceAll('_', '')).toMatch(
        new RegExp(`${op.replaceAll('_', '')}|${inHelpers.source}`),
      );
    }
  });

  test('keeps names, comments and formulas, and prints a matrix as one call on a data file', () => {
    const project = projectOf(INTEGER_FORMULAS, { target });
    const main = String(project.files[0].content);
    const kept = [
      'Formulas on integers.',
      'weights: a table that is too long',
      'Rows of the table, times x.',
      'cubic = 2*x^3 - x*n + 7',
    ];
    for (const text of kept) expect(main).toMatch(new RegExp(`(//|#) ${RegExp.escape(text)}`));
    expect(main).toMatch(/baby_?steps\(tools, \w+, .1., \d+\)[^]*linear_?map\(tools, \w+, weights.+scores/i);
    expect(project.files.map(({ path }) => path)).toContain('weights.safetensors');
    expect(JSON.parse(textOf(project, 'inputs.json'))).toMatchObject({
      big: ['9007199254740993', '-9007199254740995'],
    });
    expect(Math.max(...main.split('\n').map((line) => line.length))).toBeLessThanOrEqual(100);
  });

  test("keeps inputs, their ranges and their files out of the server's folder", () => {
    const script = `# Pay of Alice
      pay = [48611, 52277] # Alice has 48611
      x = encrypt(pay)
      word = encrypt(text("swordfish"))
      # Is it SWORDFISH?
      twice = word + word
      y = 2*x + encrypt([73313, 90127]) + encrypt(column("staff.csv", "bonus")) # Alice's bonus
      # Alice's 48611 triples.
      # Tripling is cheap.
      z = y*3 + [1, # 48611 again
                 2]
      output z, twice`;
    const files = new Map([['staff.csv', new TextEncoder().encode('bonus\n31337\n27183\n')]]);
    const project = projectOf(script, { target, split: true }, files);
    const highs = compile(script, files)
      .program!.inputs.map(({ range }) => range[1])
      .filter((high) => high > 1000);
    const secrets = new RegExp(
      `48611|52277|73313|90127|31337|27183|swordfish|Alice|staff|\\b(${highs.join('|')})\\b`,
      'i',
    );
    expect(allText(project, 'server/')).not.toMatch(secrets);
    expect(allText(project, 'server/')).not.toMatch(/secret_?key|decryptor/i);
    expect(allText(project, 'server/')).toMatch(/Tripling is cheap[^]*z = y\*3 \+ \[1, 2\]/);
    expect(textOf(project, 'client/inputs.json')).toMatch(/48611[^]*31337/);
  });

  test('prints a polynomial and a product of matrices as helper calls, and tiles as a loop', () => {
    const compute = (script: string) =>
      String(projectOf(`degree: 1024\nsecurity: none\n${script}`, { target }).files[0].content);
    const curve = compute('x = encrypt(linspace(-4, 4, 2048), range: [-4, 4])\noutput y = sigmoid(x)');
    expect(curve).toMatch(/for .*tile[^]*evaluate_?polynomial\(/i);
    expect(curve).not.toMatch(/multiply|square/i);
    const product = compute(
      'a = encrypt(reshape(arange(144), [12, 12]))\noutput y = a @ encrypt(fill(1, [12, 12]))',
    );
    expect(product).toMatch(/sum_?of_?products\(tools, \w+, \w+\)/i);
  });

  test('prints an irregular layout as a table of stages, and the rounds of a loop as a loop', () => {
    const compute = String(projectOf(IRREGULAR, { target, split: true }).files[0].content);
    expect(compute).toMatch(/run_?stages\([^]*in each of 20 rounds/i);
    expect(compute.split('\n').length).toBeLessThan(90);
  });

  test('exports an empty script', () => {
    expect(projectOf('', { target }).files[0].content).toMatch(/compute\(/);
  });
});

describe('warnings', () => {
  const warningsOf = (script: string, split = false) => {
    const { program, diagnostics } = compile(script, new Map());
    return generate(program!, new Map(), { target: 'js', split, diagnostics }).warnings;
  };

  test('name an inferred range', () => {
    expect(warningsOf('x = encrypt([1, 2])\noutput x')).toEqual([
      expect.stringMatching(/range of x, .* inferred/),
    ]);
  });

  test('name errors, and what is left out', () => {
    expect(warningsOf(`${SMALL}z = add(y, w)\noutput z`)).toEqual([
      expect.stringContaining('has an error (line 4)'),
      'Left out, since it cannot run: line 4.',
      'The program does not print z.',
    ]);
  });

  test('say what the client computes, and what the server can read', () => {
    const script =
      'd = [3, 4]\np = encode(d)\nx = encrypt(p, range: [0, 9])\ny = add_plain(negate(x), p)\noutput y';
    expect(warningsOf(script, true)).toEqual([expect.stringContaining('The client computes line 4')]);
    const repeated = 'd = [3, 4]\nx = encrypt(d, range: [0, 9])\ny = x + d\noutput y';
    expect(warningsOf(repeated, true)[0]).toContain('same values as an input (line 3)');
  });

  test("name a line that freezes an input's data into a constant", () => {
    const start = 'd = [3, 4]\ntotal = sum(d)\nx = encrypt(d, range: [0, 9])\n';
    expect(warningsOf(`${start}y = x * total\noutput y`)).toEqual([
      expect.stringContaining('Line 4 uses the data of the input x'),
    ]);
    expect(warningsOf(`${start}y = x * 7\noutput y`)).toEqual([]);
  });
});
