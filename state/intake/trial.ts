// The script that tries a dropped model on sample data.
import type { ModelSummary } from '../../compiler/front/models/summary.ts';
import { elementCount } from '../../compiler/graph/model.ts';
import { quote } from '../../compiler/syntax/print.ts';
import { counted } from '../../formats/common/words.ts';
import { isColumnFor } from '../../formats/onnx/model.ts';
import type { ColumnPreview } from '../../formats/tables/preview.ts';
import {
  type Fitting,
  fittingOf,
  isFeature,
  numericColumns,
  type SampleSource,
  tableCall,
} from './samples.ts';

/** What the user may choose. */
export interface Trial {
  source: SampleSource;
  /** Of a table with a header, in the order that the model takes them. */
  columns: readonly ColumnPreview[];
  divisor: number;
  /** How many are encrypted. */
  rows: number;
  precision: number | null;
}

/** A first answer should come in seconds. */
const FIRST_ROWS = { most: 1000, values: 16_000 };
/** The compiler works out every layer on every sample, at each edit. */
const SAMPLED_VALUES = 2_000_000;
/** Each digit more of these takes a much deeper polynomial, and changes no label. */
const APPROXIMATED = /Relu|Gelu|Swish|Sigmoid|Tanh|Erf|Softplus/;
const PRECISION_OF_LABELS = 0.01;

function wantedRow({ inputs }: ModelSummary): (number | null)[] | null {
  return inputs.length > 1 ? [inputs.length] : (inputs[0]?.shape?.slice(1) ?? null);
}

/** How many values a row of the model's input has, where the file says so. */
export function wantedCount(model: ModelSummary): number | null {
  return elementCount(wantedRow(model)?.map((size) => size ?? NaN) ?? [NaN]) || null;
}

export function fittingFor(
  model: ModelSummary,
  { source, columns }: Pick<Trial, 'source' | 'columns'>,
): Fitting | null {
  const shape = typeof source.read === 'string' ? source.shape : [source.shape[0] ?? 0, columns.length];
  return elementCount(shape) > 0 ? fittingOf(shape, wantedRow(model)) : null;
}

function likelyColumns(all: readonly ColumnPreview[], model: ModelSummary): readonly ColumnPreview[] {
  const count = wantedCount(model);
  const named = model.inputs.flatMap(({ name }) => all.find(({ title }) => isColumnFor(name, title)) ?? []);
  if (named.length === count) return named;
  const features = all.filter(({ title }) => isFeature(title));
  return (features.length >= (count ?? 1) ? features : all).slice(0, count ?? undefined);
}

function firstPrecision({ layers }: ModelSummary): number | null {
  const givesLabels = layers.some(({ operator }) => /Softmax|Classifier|ZipMap|ArgMax/.test(operator));
  const approximates = layers.some(
    ({ operator, runs }) => runs === 'encrypted' && APPROXIMATED.test(operator),
  );
  return givesLabels && approximates ? PRECISION_OF_LABELS : null;
}

export function firstTrial(model: ModelSummary, source: SampleSource): Trial {
  const columns = typeof source.read === 'string' ? [] : likelyColumns(numericColumns(source.read), model);
  const { rows = 1, row = [] } = fittingFor(model, { source, columns }) ?? {};
  const quick = Math.max(
    1,
    Math.floor(FIRST_ROWS.values / Math.max(1, ...layerSizes(model), elementCount(row))),
  );
  const most = Math.min(quick, FIRST_ROWS.most);
  return {
    source,
    columns,
    divisor: source.isPixels && model.inputs[0]?.type !== 'uint8' ? 255 : 1,
    rows: rows <= 2 * most ? rows : Number(most.toPrecision(1)),
    precision: firstPrecision(model),
  };
}

/** The values that each layer gives for one row. */
function layerSizes({ layers }: ModelSummary): number[] {
  return layers.map(({ shape }) => elementCount(shape?.slice(1) ?? []));
}

/** Why the data is not what the model takes. */
export function misfitOf(model: ModelSummary, { source, columns }: Trial): string {
  const count = wantedCount(model);
  if (typeof source.read === 'string')
    return `${source.title} has the shape [${source.shape.join(', ')}], and the model takes rows of the shape [${wantedRow(
      model,
    )
      ?.map((size) => size ?? 'any')
      .join(', ')}].`;
  const width = source.shape[1] ?? 0;
  if (width < (count ?? 1))
    return `${source.title} has ${counted(width, 'column')} of numbers, and the model takes ${count ?? 'some'}.`;
  return `The model takes ${count === null ? 'other columns' : counted(count, 'column')}, and you have picked ${columns.length}.`;
}

function samplesOf(model: ModelSummary, { rows, row }: Fitting, encrypted: string): string {
  const each = layerSizes(model).reduce((total, size) => total + size, elementCount(row));
  const stride = Math.ceil((rows * each) / SAMPLED_VALUES);
  // From all through the file, which may be sorted.
  return stride > 1 && encrypted !== 'data' ? `concat([${encrypted}, data[::${stride}]])` : 'data';
}

export function trialScript(file: string, model: ModelSummary, trial: Trial, fitting: Fitting): string {
  const { source, columns, divisor, rows, precision } = trial;
  const read = typeof source.read === 'string' ? source.read : tableCall(source.file, source.read, columns);
  const encrypted = rows < fitting.rows ? `data[:${rows}]` : 'data';
  const lines = [
    ...(precision === null ? [] : [`precision: ${precision}`, '']),
    '# The data must be scaled as it was for training.',
    `data = ${fitting.wrap(read)}${divisor === 1 ? '' : ` / ${divisor}`}`,
    '# The samples show the ranges that the layers reach. They are never sent.',
    `x = encrypt(${encrypted}, samples: ${samplesOf(model, fitting, encrypted)})`,
    `y = model(${quote(file)}, x)`,
    'output y',
  ];
  return `${lines.join('\n')}\n`;
}
