import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { tool } from '../../scripts/native/toolchain.ts';
import { describeClientAndServer, expectAnswers, expectOwnTest, exportSample } from '../testing/behaviour.ts';
import { cmakeRunner, cppRunner, pythonRunner } from '../testing/native.ts';
import {
  attempt,
  nodeRunner,
  removeFolders,
  runSplit,
  succeeded,
  writeProject,
} from '../testing/projects.ts';
import { modelSample, SAMPLE_NAMES, sampleNamed } from '../testing/samples.ts';

afterAll(removeFolders);

describe.each(SAMPLE_NAMES)('%s', (name) => {
  test('builds without a warning, and runs', async () => {
    const sample = await sampleNamed(name);
    const build = name === 'real-formulas' ? cmakeRunner : cppRunner;
    expectAnswers(succeeded(build(writeProject(exportSample(sample, 'cpp')))()), sample);
  });

  test.each([false, true])('passes clang-format (split: %s)', async (split) => {
    const project = exportSample(await sampleNamed(name), 'cpp', split);
    const sources = project.files.filter(({ language }) => language === 'cpp').map(({ path }) => path);
    expect(attempt(tool('clangFormat'), ['--dry-run', ...sources], writeProject(project)).stderr).toBe('');
  });
});

test.each(['calls-bgv', 'real-formulas'])(
  'a C++ server answers JavaScript and Python clients: %s',
  async (name) => {
    const sample = await sampleNamed(name);
    const side = (target: 'js' | 'python' | 'cpp', role: string) =>
      join(writeProject(exportSample(sample, target, true)), role);
    const server = cppRunner(side('cpp', 'server'));
    expectAnswers(runSplit(nodeRunner(side('js', 'client')), server), sample);
    expectAnswers(runSplit(pythonRunner(side('python', 'client')), server), sample);
  },
);

test('a C++ client and server run a model, and each works with Python', () => {
  const sample = modelSample();
  const [cpp, python] = (['cpp', 'python'] as const).map((target) =>
    writeProject(exportSample(sample, target, true)),
  );
  const [client, server] = [cppRunner(`${cpp}/client`), cppRunner(`${cpp}/server`)];
  expectAnswers(runSplit(client, server), sample);
  expectAnswers(runSplit(client, pythonRunner(`${python}/server`)), sample);
  expectAnswers(runSplit(pythonRunner(`${python}/client`), server), sample);
});

test("the project's own test runs its sample", async () => {
  const folder = writeProject(exportSample(await sampleNamed('without-batching'), 'cpp'));
  expectOwnTest(folder, cppRunner(folder, 'test.cpp'));
});

describeClientAndServer('cpp', cppRunner);
