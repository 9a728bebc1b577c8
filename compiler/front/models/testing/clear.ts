import type { Files } from '../../../../formats/common/values.ts';
import { valuesOf } from '../../../graph/nodes.ts';
import { prepare } from '../../../plan.ts';
import { parse } from '../../../syntax/parser.ts';

/** The last line of a script that encrypts nothing. */
export function inTheClear(text: string, files: Files): { shape: readonly number[]; values: number[] } {
  const { plan, diagnostics } = prepare(parse(text).script, files);
  const node = plan.checked.values.at(-1)?.node;
  if (node?.type !== 'data') throw new Error(`${diagnostics[0]?.code}: ${diagnostics[0]?.message}`);
  return { shape: node.shape, values: valuesOf(node.data).map(Number) };
}
