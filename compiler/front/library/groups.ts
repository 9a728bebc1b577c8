import { counted, shown } from '../../../formats/common/words.ts';
import { type Node, valuesOf } from '../../graph/nodes.ts';
import type { Data } from '../../program.ts';
import { asInteger, asNode } from '../arguments.ts';
import type { Argument, Value } from '../scope.ts';

/** Data, or an input as it was encrypted. None for what is computed or loaded. */
function givenData(node: Node | undefined): Data | undefined {
  if (!node || node.type === 'formula') return undefined;
  if (node.type === 'data') return node.data;
  if (!['encode', 'encrypt', 'encrypt_symmetric'].includes(node.op)) return undefined;
  return node.data ?? givenData(node.operands[0]);
}

/** Groups that are numbered from 1 lose their last, and the cleartext that judges the run loses it too. */
function noteStrayGroups(group: Argument, data: Data, last: number): void {
  const stray = valuesOf(data)
    .map(Number)
    .filter((value) => value < 0 || value > last || !Number.isInteger(value));
  if (stray[0] === undefined) return;
  group.scope.diagnostics.push({
    code: 'bad-data',
    severity: 'warning',
    span: group.span,
    message: `The totals leave out ${counted(stray.length, 'row')} whose group, such as ${shown(stray[0])}, is not a whole number from 0 to ${last}. Raise the count, or subtract 1 from groups that start at 1.`,
    fixes: [],
  });
}

export function reviewGroups([, group, count]: readonly Argument[], totals: Value): void {
  const data = group && givenData(asNode(group));
  if (!data || !count) return;
  noteStrayGroups(group, data, Number(asInteger(count)) - 1);
  const names = data.kind === 'list' && data.origin?.kind === 'column' && data.origin.categories;
  if (names && 'view' in totals) totals.view = { kind: 'groups', names };
}
