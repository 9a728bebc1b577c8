import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { functions } from './functions.ts';
import { operations } from './operations.ts';
import { SETTING_NAMES } from './syntax/setting-edits.ts';

const pages = ['script', 'formulas']
  .map((name) => readFileSync(new URL(`../docs/${name}.md`, import.meta.url), 'utf8').replace(/ +/g, ' '))
  .join('\n');

test('the reference has each call and function, with the schemes and the help of its table entry', () => {
  const rows = Object.entries({ ...operations, ...functions }).map(([name, { operands, schemes, help }]) => {
    const names = operands.map((operand) => (operand.type === 'ciphertexts' ? '[a, b, …]' : operand.name));
    return `| \`${name}(${names.join(', ')})\` | ${schemes.length === 3 ? 'all' : schemes.join(', ').toUpperCase()} | ${help} |`;
  });
  expect(rows.filter((row) => !pages.includes(row))).toEqual([]);
});

test('the reference has each setting', () => {
  expect(SETTING_NAMES.filter((name) => !pages.includes(`\`${name}\``))).toEqual([]);
});
