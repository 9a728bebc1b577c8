import { formatCount } from '../../formats/common/words.ts';
import { type CostRow, totalMs } from './results.ts';

/** From how many numbers on batched BFV beats Paillier. Null where it does not within what was measured. */
export interface Crossover {
  time: number | null;
  bytes: number | null;
  bytesWithKeys: number | null;
}

function timeCrossover(batched: readonly CostRow[], paillier: readonly CostRow[]): number | null {
  let from: number | null = null;
  for (const row of batched) {
    const rival = paillier.find((other) => other.count === row.count);
    if (rival) from = totalMs(row) < totalMs(rival) ? (from ?? row.count) : null;
  }
  return from;
}

/**
 * Each Paillier ciphertext has the same size, so its bytes are known exactly for any count. Fewer numbers than
 * a row's never take BFV more bytes than that row did.
 */
function bytesCrossover(batched: readonly CostRow[], paillier: CostRow, withKeys: boolean): number | null {
  for (const row of batched) {
    const keys = withKeys ? row.keyBytes - paillier.keyBytes : 0;
    const from = Math.floor((row.bytes + keys) / (paillier.bytes / paillier.count)) + 1;
    if (from <= row.count) return from;
  }
  return null;
}

export function crossover(rows: readonly CostRow[]): Crossover | null {
  const batched = rows.filter((row) => row.contender === 'bfv-batched');
  const paillier = rows.filter((row) => row.contender === 'paillier');
  const [first] = paillier;
  if (!first || batched.length === 0) return null;
  return {
    time: timeCrossover(batched, paillier),
    bytes: bytesCrossover(batched, first, false),
    bytesWithKeys: bytesCrossover(batched, first, true),
  };
}

export function describeCrossover({ time, bytes, bytesWithKeys }: Crossover): string {
  const faster =
    time === null
      ? 'Batched BFV was not faster than Paillier at the sizes that both ran.'
      : `Batched BFV is faster than Paillier from ${time === 1 ? 'the first number' : `${formatCount(time)} numbers`} on.`;
  if (bytes === null) return `${faster} Its ciphertexts are larger at every size that was run.`;
  const withKeys =
    bytesWithKeys === null ? '' : `, and by ${formatCount(bytesWithKeys)} if its keys are counted`;
  return `${faster} It takes fewer bytes from ${formatCount(bytes)} numbers on${withKeys}.`;
}
