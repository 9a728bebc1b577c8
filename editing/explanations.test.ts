import { expect, test } from 'vitest';
import { explanations } from './explanations.ts';

const INTRODUCTION = `# Diagnostics

What each code means, as \`ringside explain CODE\` prints it. Many come with [fixes](checks.md#fixes): a button on the
step, a quick fix in the editor, or \`ringside fix\`.

<!-- Made from editing/explanations.ts by \`npx vitest run editing/explanations --update\`. -->
`;

const escaped = (text: string) => text.replace(/[*_]/g, '\\$&');

test('docs/diagnostics.md says what the page says', async () => {
  const groups = Map.groupBy(Object.entries(explanations), ([, { group }]) => group);
  const sections = [...groups].flatMap(([group, entries]) => [
    `## ${group}\n`,
    ...entries.map(
      ([code, { title, what, cure }]) =>
        `### \`${code}\`\n\n**${title}.** ${escaped(what)}\n\n${escaped(cure)}\n`,
    ),
  ]);
  await expect([INTRODUCTION, ...sections].join('\n')).toMatchFileSnapshot('../docs/diagnostics.md');
});
