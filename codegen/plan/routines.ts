import type { ExportCall, ExportRoutine, ExportStage } from './model.ts';
import { ancestry, readersOf, type Staging } from './stages.ts';

type Cut = Pick<ExportRoutine, 'stage' | 'nodes' | 'given' | 'results'>;

/** Only ciphertexts cross. A side that needs a plaintext or numbers of another stage makes them again. */
function cut(
  stage: ExportStage,
  all: readonly ExportCall[],
  roots: ExportCall[],
  { stages }: Staging,
): [ExportCall[], ExportCall[]] {
  const foreign = (node: ExportCall): boolean =>
    node.result.kind === 'ciphertext' && stages.get(node) !== stage;
  const needed = ancestry(all, roots, foreign);
  return [needed.filter((node) => !foreign(node) && node.op !== 'given'), needed.filter(foreign)];
}

/** Cuts the calls into the three functions, and finds the values that pass between them. */
export function cutRoutines(
  all: ExportCall[],
  staging: Staging,
  readings: Set<ExportCall>,
): Record<ExportStage, Cut> {
  const { stages } = staging;
  const readers = readersOf(all);
  const unread = (node: ExportCall): boolean => readers.get(node)?.length === 0 && !readings.has(node);
  const own = (stage: ExportStage): ExportCall[] =>
    all.filter(
      (node) =>
        (stages.get(node) ?? 'compute') === stage && (node.result.kind === 'ciphertext' || unread(node)),
    );
  const slots = all.filter(({ op }) => op === 'given');

  const [decrypt, reply] = cut('decrypt', all, [...own('decrypt'), ...readings], staging);
  const [compute, sent] = cut('compute', all, [...own('compute'), ...reply], staging);
  const [encrypt] = cut('encrypt', all, own('encrypt'), staging);
  const handedOn = new Set(sent);
  const request = encrypt.filter(
    (node) => handedOn.has(node) || (node.result.kind === 'ciphertext' && unread(node)),
  );

  return {
    encrypt: { stage: 'encrypt', nodes: encrypt, given: { slots }, results: request },
    compute: { stage: 'compute', nodes: compute, given: { inputs: request }, results: reply },
    decrypt: {
      stage: 'decrypt',
      nodes: decrypt,
      given: { outputs: reply, slots },
      results: [...readings].filter(({ op }) => op !== 'keep'),
    },
  };
}
