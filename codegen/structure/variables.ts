import { type OperationName, operations } from '../../compiler/operations.ts';
import type { ExportCall } from '../plan/model.ts';
import { type Batch, type Batches, type CodeBlock, isLadder, madeBy, readBy, takesList } from './loops.ts';

export interface Lifetimes {
  /** For each value that the blocks leave, the first of those that share its variable. */
  owners: Map<Batch, Batch>;
  /** What to name each variable after, by its owner. */
  namesakes: Map<Batch, Batch>;
  /** The owners that nothing needs after a block. */
  deaths: Map<CodeBlock, Batch[]>;
}

function isOperation(op: string): op is OperationName {
  return Object.hasOwn(operations, op);
}

function hasInPlaceForm(node: ExportCall): boolean {
  if (!isOperation(node.op) || takesList(node)) return false;
  const { group } = operations[node.op];
  return group !== 'Inputs' && group !== 'Reading';
}

/** Overwriting a value must not lose a name of the user's, nor carry one over to another line. */
function continues(operand: ExportCall, node: ExportCall): boolean {
  return (
    (operand.name !== null && operand.name === node.name) || (!operand.named && operand.value === node.value)
  );
}

/** As in handwritten SEAL code, a call works in place where its first operand dies. */
function overwritten(
  { first, members }: Batch,
  dying: readonly Batch[],
  { places }: Batches,
): Batch | undefined {
  const [operand, ...others] = first.operands.map((each) => places.get(each)?.batch);
  if (!operand || !dying.includes(operand) || others.includes(operand)) return undefined;
  const isWhole = operand.members.length === members.length && !isLadder(operand.first);
  return isWhole && hasInPlaceForm(first) && continues(operand.first, first) ? operand : undefined;
}

/** The variables of a function's or a loop's body. `kept` are the values that outlive it. */
export function lifetimesOf(
  blocks: readonly CodeBlock[],
  kept: ReadonlySet<Batch>,
  batches: Batches,
): Lifetimes {
  const lastReader = new Map<Batch, CodeBlock>();
  for (const block of blocks) for (const batch of readBy(block)) lastReader.set(batch, block);
  const lifetimes: Lifetimes = { owners: new Map(), namesakes: new Map(), deaths: new Map() };
  const { owners, namesakes, deaths } = lifetimes;

  for (const block of blocks) {
    const ends = (batch: Batch): boolean =>
      owners.has(batch) && !batch.given && !kept.has(batch) && (lastReader.get(batch) ?? block) === block;
    const dying = readBy(block).filter(ends);
    const reused = block.kind === 'call' ? overwritten(block.batch, dying, batches) : undefined;
    const left = madeBy(block).filter(
      (batch) => block.kind === 'call' || lastReader.has(batch) || kept.has(batch),
    );
    for (const batch of left) {
      const owner = (reused && owners.get(reused)) ?? batch;
      owners.set(batch, owner);
      if (owner === batch || batch.first.name !== null) namesakes.set(owner, batch);
    }
    const dead = [...dying.filter((batch) => batch !== reused), ...left.filter(ends)];
    deaths.set(
      block,
      dead.map((batch) => owners.get(batch) ?? batch),
    );
  }
  return lifetimes;
}
