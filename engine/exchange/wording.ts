import { nameMaker } from '../../compiler/expansion/pieces.ts';
import type { Program } from '../../compiler/program.ts';
import { isName } from '../../compiler/syntax/lexer.ts';
import type { Script } from '../../compiler/syntax/tree.ts';

/** A formula with no name is named for its text, as in `x_times_42`. That would tell the owner an evaluator's weights. */
export function withoutFormulaTexts({ statements }: Script, program: Program): Program {
  const items = statements.flatMap((line) => (line.kind === 'output' ? line.items : []));
  const made = new Set(
    items
      .filter(
        ({ binds, nameSpan, value }) => !binds && value.kind !== 'name' && nameSpan.end === value.span.end,
      )
      .map(({ name }) => name),
  );
  const freshName = nameMaker(program.outputs.map(({ name }) => name));
  return {
    ...program,
    outputs: program.outputs.map((output) =>
      made.has(output.name) ? { ...output, name: freshName('result') } : output,
    ),
    revealed: program.revealed.map((each) =>
      isName(each.label) && !made.has(each.label) ? each : { ...each, label: freshName('value') },
    ),
  };
}
