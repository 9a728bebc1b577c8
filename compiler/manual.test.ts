import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { functions } from './front/functions/index.ts';
import { operations } from './operations.ts';
import { SETTING_NAMES } from './syntax/setting-edits.ts';

const INTRODUCTION = `# Functions

In \`sum(x, axis:)\`, \`axis\` is an option, as in \`sum(x, axis: 0)\`. A \`?\` marks an operand that may be left out. A scheme in
brackets is needed only where an operand is secret. Curves are polynomials over the range of x. Library functions are
scripts themselves: F12 in the editor shows their text.

<!-- Made by \`npx vitest run compiler/manual --update\`. -->
`;

interface Entry {
  operands: readonly { name: string; type: string; optional?: boolean }[];
  options?: readonly string[];
  aliases?: readonly string[];
  schemes: readonly string[];
  help: string;
}

function rowOf([name, { operands, options = [], aliases = [], schemes, help }]: [string, Entry]): string {
  const parts = [
    ...operands.map((each) =>
      each.type === 'ciphertexts' ? '[a, b, …]' : each.name + (each.optional ? '?' : ''),
    ),
    ...options.map((option) => `${option}:`),
  ];
  const names = [`${name}(${parts.join(', ')})`, ...aliases].map((each) => `\`${each}\``);
  const only = schemes.length < 3 ? ` (${schemes.join(', ').toUpperCase()})` : '';
  const brief = help.replace(', as a polynomial over the range of x', '');
  return `| ${names.join(', ')} | ${brief}${only} |`;
}

function sectionOf(title: string, entries: [string, Entry][]): string {
  return [`## ${title}\n`, '| name | result |', '| - | - |', ...entries.map(rowOf), ''].join('\n');
}

test('docs/functions.md has each function and call as its table entry describes it', async () => {
  const { format, resolveConfig } = await import('prettier');
  const groups = Map.groupBy(Object.entries(functions), ([, { group }]) => group);
  // The calls share their options, which script.md lists once.
  const calls = Object.entries(operations).map(([name, entry]): [string, Entry] => [
    name,
    { ...entry, options: [] },
  ]);
  const sections = [...groups, ['SEAL calls', calls] as const].map(([title, entries]) =>
    sectionOf(title, entries),
  );
  const style = { ...(await resolveConfig(import.meta.filename)), parser: 'markdown' };
  await expect(await format([INTRODUCTION, ...sections].join('\n'), style)).toMatchFileSnapshot(
    '../docs/functions.md',
  );
});

test('docs/script.md has each setting', () => {
  const page = readFileSync(new URL('../docs/script.md', import.meta.url), 'utf8');
  expect(SETTING_NAMES.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});
