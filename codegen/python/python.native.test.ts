import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { tool } from '../../scripts/native/toolchain.ts';
import { describeClientAndServer, expectAnswers, expectOwnTest, exportSample } from '../testing/behaviour.ts';
import { pythonRunner } from '../testing/native.ts';
import {
  attempt,
  nodeRunner,
  removeFolders,
  runSplit,
  succeeded,
  temporaryFolder,
  writeProject,
} from '../testing/projects.ts';
import { SAMPLE_NAMES, sampleNamed } from '../testing/samples.ts';
import { describeService } from '../testing/service.ts';

afterAll(removeFolders);

describe.each(SAMPLE_NAMES)('%s', (name) => {
  test('runs in Python', async () => {
    const sample = await sampleNamed(name);
    expectAnswers(succeeded(pythonRunner(writeProject(exportSample(sample, 'python')))()), sample);
  });

  test('runs with a JavaScript client and a Python server, and the other way round', async () => {
    const sample = await sampleNamed(name);
    const [js, python] = (['js', 'python'] as const).map((target) =>
      writeProject(exportSample(sample, target, true)),
    );
    expectAnswers(runSplit(nodeRunner(`${js}/client`), pythonRunner(`${python}/server`)), sample);
    expectAnswers(runSplit(pythonRunner(`${python}/client`), nodeRunner(`${js}/server`)), sample);
  });

  test("passes ruff's formatter and linter", async () => {
    const sample = await sampleNamed(name);
    const folder = writeProject(exportSample(sample, 'python'));
    writeProject(exportSample(sample, 'python', true), join(folder, 'split'));
    expect(attempt(tool('ruff'), ['format', '--diff', '--quiet'], folder)).toEqual({
      status: 0,
      stdout: '',
      stderr: '',
    });
    succeeded(attempt(tool('ruff'), ['check', '--quiet', '--select', 'E4,E9,F,W'], folder));
  });
});

describe('mypy --strict', () => {
  const cache = temporaryFolder();
  const check = (folder: string, env = {}) =>
    succeeded(attempt(tool('mypy'), ['--cache-dir', cache, '.'], folder, env));

  test('passes as the project sets it up', async () => {
    expect(check(writeProject(exportSample(await sampleNamed('real-formulas'), 'python')))).toContain(
      'Success',
    );
  });

  test.each(['calls-bgv', 'calls-ckks', 'awkward-names'])(
    "passes on %s with seal-python's stubs",
    async (name) => {
      const stubs = temporaryFolder();
      const module = succeeded(attempt(tool('python'), ['-c', 'import seal; print(seal.__file__)'], stubs));
      // The stubs give the members of their enums as `bfv: int`, which mypy does not take for members.
      const stub = readFileSync(join(module.trim(), '../seal.pyi'), 'utf8');
      const mended = stub.replace(/^class \w+\(\w*Enum\):[^]*?(?=^class )/gm, (text) =>
        text.replaceAll(': int', ' = ...'),
      );
      writeFileSync(join(stubs, 'seal.pyi'), mended);
      const folder = writeProject(exportSample(await sampleNamed(name), 'python', true));
      for (const side of ['client', 'server'])
        expect(check(join(folder, side), { MYPYPATH: stubs })).toContain('Success');
    },
  );
});

test.each([false, true])("the project's own test runs its sample (split: %s)", async (split) => {
  const project = writeProject(exportSample(await sampleNamed('without-batching'), 'python', split));
  const folder = join(project, split ? 'client' : '');
  expectOwnTest(folder, () => attempt(tool('python'), ['-m', 'unittest'], folder));
});

describeClientAndServer('python', pythonRunner);

describeService('python', tool('python'), 'main.py');
