import { expect, test } from 'vitest';
import { generate, targetNames } from '../codegen/index.ts';
import { compile } from '../compiler/compile.ts';
import { MOST_LINES, serverLines } from './lengths.ts';
import { filesOf, mnist } from './tasks.ts';

const task = mnist();
const files = filesOf(task);
const { program } = compile([`precision: ${task.precision}`, ...task.script].join('\n'), files);

test.each(targetNames)(
  "the MNIST network's %s server is short, and its `compute` fits on a screen",
  (target) => {
    const { source, compute } = serverLines(generate(program!, files, { target, split: true }));
    expect(source).toBeLessThanOrEqual(MOST_LINES.source);
    expect(compute).toBeLessThanOrEqual(MOST_LINES.compute);
  },
);
