/** The offer to leave the groups of a `group_sum` in the clear. The server then knows them, so it is only advice. */
import type { Compilation } from '../../compiler/compilation.ts';
import { compile } from '../../compiler/compile.ts';
import {
  allExpressions,
  type CallExpression,
  type Expression,
  type Script,
} from '../../compiler/syntax/tree.ts';
import { applyEdits, type Fix, isError } from '../../formats/common/diagnostic.ts';
import { counted, formatCount } from '../../formats/common/words.ts';
import { levelsUsed } from './client.ts';

function isCallOf(name: string, expression: Expression | undefined): expression is CallExpression {
  return expression?.kind === 'call' && expression.name === name;
}

/** The `encrypt` that gives the groups, in the call itself or on a line of its own. */
function encryptedGroups({ statements }: Script): CallExpression | undefined {
  const meant = (group: Expression | undefined): Expression | undefined =>
    group?.kind === 'name'
      ? statements.flatMap((each) =>
          each.kind === 'binding' && each.name === group.name ? each.value : [],
        )[0]
      : group;
  return allExpressions(statements)
    .filter((expression) => isCallOf('group_sum', expression))
    .map(({ args }) => meant(args[1]))
    .find((group) => isCallOf('encrypt', group));
}

export function groupAdvice({
  script,
  files,
  program,
  diagnostics,
}: Compilation): { message: string; fix: Fix } | null {
  const call = encryptedGroups(script);
  const data = call?.args[0]?.span;
  if (!program || !data || diagnostics.some(isError)) return null;
  const edits = [
    { start: call.span.start, end: call.span.end, text: script.text.slice(data.start, data.end) },
  ];
  const clear = compile(applyEdits(script.text, edits), files);
  if (!clear.program?.inputs.length || clear.diagnostics.some(isError)) return null;
  const [before, after] = [program, clear.program];
  if (2 * after.steps.length > before.steps.length) return null;
  const levels =
    levelsUsed(before) > levelsUsed(after)
      ? ` and ${counted(levelsUsed(after), 'level')} in place of ${levelsUsed(before)}`
      : '';
  return {
    message: `Encrypted groups are dear, as every row is compared with every group. With them in the clear, the script would take ${counted(after.steps.length, 'call')} in place of ${formatCount(before.steps.length)}${levels}.`,
    fix: { title: 'Let the server see each row’s group', edits, weakens: true },
  };
}
