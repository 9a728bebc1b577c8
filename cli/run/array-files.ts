import { runsOfPositions } from '../../compiler/expansion/positions.ts';
import type { Output, Program, Revealed } from '../../compiler/program.ts';
import type { OutputReport } from '../../engine/report.ts';
import { writeNpy } from '../../formats/numpy/write.ts';
import { slotCount } from '../../formats/parameters/facts.ts';
import { arrayToCsv } from '../../formats/tables/results.ts';
import type { FileToWrite } from '../write.ts';

/** The decrypted values, in their shape. */
export function valueFiles({ name, shape, values }: OutputReport): FileToWrite[] {
  if (!values) return [];
  return [
    { path: `outputs/${name}.npy`, content: () => writeNpy({ shape, values }) },
    { path: `outputs/${name}.csv`, content: () => arrayToCsv(shape, values) },
  ];
}

/** An array's ciphertexts, and the layout file that says where its elements lie. Of the client's results, those of what is revealed. */
export function arrayFiles(
  { parameters, revealed }: Program,
  output: Output,
  report: OutputReport,
  ciphertext: (stem: string, step: number) => FileToWrite,
): FileToWrite[] {
  const filesOf = (
    stem: string,
    { label, shape, placement }: Pick<Revealed, 'label' | 'shape' | 'placement'>,
  ): FileToWrite[] => {
    const { steps, positions } = placement;
    const tiles = steps.map((step, index) =>
      ciphertext(`outputs/${stem}${steps.length > 1 ? `.${index}` : ''}`, step),
    );
    const layout = {
      format: 'ringside-layout',
      version: 1,
      name: label,
      shape,
      slots: slotCount(parameters),
      ciphertexts: tiles.map(({ path }) => path.slice('outputs/'.length)),
      runs: runsOfPositions(positions, shape),
    };
    return [...tiles, { path: `outputs/${stem}.layout.json`, content: () => `${JSON.stringify(layout)}\n` }];
  };
  const { name, shape, placement } = output;
  const sealed = placement
    ? filesOf(name, { label: name, shape, placement })
    : output.revealed
        .flatMap((index) => revealed[index] ?? [])
        .flatMap((each, index) => filesOf(`${name}.revealed-${index + 1}`, each));
  return [...sealed, ...valueFiles(report)];
}
