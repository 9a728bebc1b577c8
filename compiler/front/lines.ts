import type { Span } from '../../formats/common/diagnostic.ts';
import { LIMITS } from '../../formats/common/limits.ts';
import { type CheckedValue, isClient, type Node } from '../graph/nodes.ts';
import { problem } from './problems.ts';

export type LineHead = Omit<CheckedValue, 'kind' | 'node' | 'uses'>;

/** The named values of a script. A line is numbered when it ends, so those of a function come before its caller. */
export class Lines {
  readonly values: CheckedValue[] = [];
  /** The lines that the one being checked has read. */
  uses = new Set<number>();
  /** Nodes whose line has not ended. */
  private readonly waiting: Node[] = [];
  private depth = 0;

  note(node: Node): void {
    this.waiting.push(node);
  }

  /** What `work` reads is also given apart. */
  reading<Result>(work: () => Result): [Result, number[]] {
    const outer = this.uses;
    this.uses = new Set();
    try {
      return [work(), [...this.uses]];
    } finally {
      this.uses = outer.union(this.uses);
    }
  }

  /** Gives the index of the line. `work` gives its node, or null for a value that is none. */
  add(head: LineHead, work: () => Node | null): number {
    this.refuseTooMany(head.span);
    const [outer, first] = [this.uses, this.depth === 0 ? 0 : this.waiting.length];
    const line: CheckedValue = { ...head, kind: 'broken', node: null, uses: [] };
    this.uses = new Set();
    this.depth += 1;
    try {
      line.node = work();
      line.kind = kindOfLine(line.node, this.waiting.slice(first));
    } finally {
      for (const node of this.waiting.splice(first)) node.value = this.values.length;
      if (line.node?.value === this.values.length) line.node.label = head.name;
      this.values.push(Object.assign(line, { uses: [...this.uses] }));
      this.depth -= 1;
      this.uses = outer;
    }
    return this.values.length - 1;
  }

  addBroken(head: LineHead): number {
    return this.values.push({ ...head, kind: 'broken', node: null, uses: [] }) - 1;
  }

  private refuseTooMany(span: Span): void {
    if (this.values.length >= LIMITS.unrolled)
      throw problem(
        'limit',
        span,
        `With its loops and functions unrolled, the script has over ${LIMITS.unrolled} lines.`,
      );
  }
}

function kindOfLine(node: Node | null, made: readonly Node[]): CheckedValue['kind'] {
  if (!node || node.type === 'data') return 'data';
  if (isClient(node)) return 'client';
  return made.some(({ type }) => type === 'formula') ? 'formula' : 'call';
}
