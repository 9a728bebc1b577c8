import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format } from 'prettier';
import { afterAll, describe, expect, test } from 'vitest';
import { operationNames, operations } from '../../compiler/operations.ts';
import { describeClientAndServer, expectAnswers, expectOwnTest, exportSample } from '../testing/behaviour.ts';
import {
  attempt,
  NODE_MODULES,
  nodeRunner,
  removeFolders,
  runSplit,
  succeeded,
  temporaryFolder,
  textOf,
  writeProject,
} from '../testing/projects.ts';
import { operationsOf, SAMPLE_NAMES, sampleNamed } from '../testing/samples.ts';
import { describeService } from '../testing/service.ts';

afterAll(removeFolders);

/** Counts the SEAL objects that a program makes and deletes. Every one of them passes through embind's registry. */
const COUNT_HANDLES = `
import { seal, startSeal } from './parameters.js';
await startSeal();
const alive = new Set();
const base = Object.getPrototypeOf(seal.Ciphertext.prototype);
const create = Object.create;
Object.create = (prototype, ...rest) => {
  const made = create(prototype, ...rest);
  if (base.isPrototypeOf(made) && rest[0]?.$$) alive.add(made);
  return made;
};
await import('./main.js');
console.error(JSON.stringify({ made: alive.size, leaked: [...alive].filter((each) => !each.isDeleted()).length }));
`;

test.each(['bfv', 'bgv', 'ckks'] as const)('the samples hold every call of %s', async (scheme) => {
  const wanted = operationNames.filter((name) => operations[name].schemes.includes(scheme));
  expect(operationsOf(await sampleNamed(`calls-${scheme}`))).toEqual(new Set(wanted));
});

describe.each(SAMPLE_NAMES)('%s', (name) => {
  test('runs as JavaScript, and frees every handle', async () => {
    const sample = await sampleNamed(name);
    const folder = writeProject(exportSample(sample, 'js'));
    writeFileSync(join(folder, 'count.js'), COUNT_HANDLES);
    const { stdout, stderr } = nodeRunner(folder, 'count.js')();
    expect(stderr).toMatch(/^{"made":\d\d+,"leaked":0}/);
    expectAnswers(stdout, sample);
  });

  test('runs as a TypeScript client and server', async () => {
    const sample = await sampleNamed(name);
    const folder = writeProject(exportSample(sample, 'ts', true));
    const [client, server] = ['client', 'server'].map((side) => nodeRunner(join(folder, side), 'main.ts'));
    expectAnswers(runSplit(client, server), sample);
  });

  test('is laid out as Prettier would', async () => {
    const sample = await sampleNamed(name);
    const projects = [
      exportSample(sample, 'js'),
      exportSample(sample, 'ts', true),
      exportSample(sample, 'html', true),
    ];
    const style = JSON.parse(textOf(projects[0], '.prettierrc.json'));
    for (const { path, content, language } of projects.flatMap(({ files }) => files)) {
      if (language !== 'plaintext' && !/(manifest|inputs|expected).json$/.test(path))
        expect.soft(content, path).toBe(await format(String(content), { ...style, filepath: path }));
    }
  });
});

test('the TypeScript passes its type check, with nothing unused', async () => {
  const folder = temporaryFolder();
  for (const name of SAMPLE_NAMES) {
    const sample = await sampleNamed(name);
    writeProject(exportSample(sample, 'ts'), join(folder, name));
    writeProject(exportSample(sample, 'ts', true), join(folder, `${name}-split`));
  }
  const typeRoots = [join(NODE_MODULES, '@types')];
  const compilerOptions = { noUnusedLocals: true, noUnusedParameters: true, typeRoots };
  const config = { extends: `./${SAMPLE_NAMES[0]}/tsconfig.json`, compilerOptions, include: ['**/*.ts'] };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  expect(succeeded(attempt(join(NODE_MODULES, '.bin/tsc'), [], folder))).toBe('');
});

test.each([false, true])("the project's own test runs its sample (split: %s)", async (split) => {
  const project = writeProject(exportSample(await sampleNamed('without-batching'), 'js', split));
  const folder = join(project, split ? 'client' : '');
  expectOwnTest(folder, nodeRunner(folder, 'test.js'));
});

describeClientAndServer('js', nodeRunner);

describeService('js', process.execPath, 'main.js');
