// The border between what the evaluator computes and what the client does.
import type { Span } from '../../formats/common/diagnostic.ts';
import type { Node } from '../graph/nodes.ts';
import { revealsUnder } from '../graph/walks.ts';
import { problem } from './problems.ts';

/** Thrown where a model's result, whose closing function was left to the client, goes on into secret arithmetic. */
export class ClosingMustStaySecret extends Error {
  /** Where the calls of those models start. */
  readonly models: number[];

  constructor(models: number[]) {
    super('A closing function must stay encrypted');
    this.models = models;
  }
}

export function refuseRevealed(node: Node, span: Span, conflict: string): never {
  const reveals = revealsUnder(node);
  if (reveals.every(({ closing }) => closing !== undefined))
    throw new ClosingMustStaySecret(reveals.map((reveal) => reveal.span.start));
  const message = `${node.label} is revealed, and ${conflict}. Only the key's owner has a revealed value, after the reply. Reveal every secret operand here, or none.`;
  throw problem('wrong-type', span, message);
}
