import { quote } from '../../compiler/syntax/print.ts';
import type { Finding } from '../../workers/files/findings.ts';

interface Source {
  file: string;
  call: string;
  /** The shape of one row. */
  row: readonly number[];
}

function sourcesIn(found: Finding): Source[] {
  const { name: file } = found;
  if (found.kind === 'arrays')
    return found.arrays.map(({ member, shape }) => ({
      file,
      call: `array(${[file, ...(member === null ? [] : [member])].map(quote).join(', ')})`,
      row: shape.slice(1),
    }));
  const [sheet, other] = found.kind === 'table' ? found.sheets : [];
  const isWhole = sheet && !other && sheet.columns.every(({ numbers }) => numbers);
  const width = found.kind === 'numbers' ? found.grid?.[1] : isWhole && sheet.columns.length;
  return width ? [{ file, call: `table(${quote(file)})`, row: [width] }] : [];
}

/** A script that runs a model on data that came with it and has the shape that it takes. */
export function trialOf(
  { name, model }: Finding & { kind: 'model' },
  all: readonly Finding[],
): { data: string; text: string } | null {
  const wanted = model.inputs[0]?.shape?.slice(1).join();
  const source = all.flatMap(sourcesIn).find(({ row }) => row.length > 0 && row.join() === wanted);
  const runs =
    !model.refusal && model.missingFiles.length === 0 && model.layers.every(({ refusal }) => !refusal);
  if (!source || !runs) return null;
  const lines = [
    '# Scale the data here as it was scaled for training.',
    `data = ${source.call}`,
    '# One row is encrypted. All of them show the ranges that the layers reach.',
    'x = encrypt(data[:1], samples: data)',
    `y = model(${quote(name)}, x)`,
    'output y',
  ];
  return { data: source.file, text: `${lines.join('\n')}\n` };
}
