import type { Scalar } from '../../../formats/common/values.ts';
import { counted, shown } from '../../../formats/common/words.ts';
import { type Node, valuesOf } from '../../graph/nodes.ts';
import { asInteger, asNode } from '../arguments.ts';
import type { Argument } from '../scope.ts';

/** The values of data, or of an input as it was encrypted. None for what is computed or loaded. */
function givenValues(node: Node | undefined): Scalar[] {
  if (!node || node.type === 'formula') return [];
  if (node.type === 'data') return valuesOf(node.data);
  if (!['encode', 'encrypt', 'encrypt_symmetric'].includes(node.op)) return [];
  return node.data ? valuesOf(node.data) : givenValues(node.operands[0]);
}

/** Groups that are numbered from 1 lose their last, and the cleartext that judges the run loses it too. */
export function noteStrayGroups([, group, count]: readonly Argument[]): void {
  if (!group || !count) return;
  const last = Number(asInteger(count)) - 1;
  const stray = givenValues(asNode(group))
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
