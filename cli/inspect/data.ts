// What `ringside inspect` says of arrays and models.
import {
  LAYER_PLACES,
  modelInputs,
  modelObstacles,
  type ModelSummary,
  modelTitle,
} from '../../compiler/front/models/summary.ts';
import { counted, listed } from '../../formats/common/words.ts';
import { describeArrays, looksLikeNumpy } from '../../formats/numpy/array.ts';
import { looksLikeOnnx } from '../../formats/onnx/recognise.ts';
import { readWeights } from '../load.ts';
import { table } from '../text.ts';
import type { Finding } from './findings.ts';

function indented(rows: string[][]): string[] {
  return table(rows).map((line) => `  ${line}`);
}

function arraysFinding(path: string, bytes: Uint8Array): Finding {
  const arrays = describeArrays(bytes, path);
  const rows = arrays.map(({ member, type, shape, problem }) => [
    ...(member === null ? [] : [member]),
    problem ?? `[${shape.join(', ')}] of ${type}`,
  ]);
  const about = [counted(arrays.length, 'NumPy array'), ...indented(rows)];
  return { path, format: 'numpy', about, facts: { arrays: arrays.map((array) => ({ ...array })) } };
}

function modelFinding(path: string, model: ModelSummary): Finding {
  const { layers, outputs, output, weightFiles, opset, weights } = model;
  const obstacles = modelObstacles(model);
  const facts = [
    ['input', modelInputs(model)],
    [
      'outputs',
      listed(
        outputs.map(({ name }) => (name === output && outputs.length > 1 ? `${name} (the default)` : name)),
      ),
    ],
    ...(weightFiles.length > 0 ? [['weights', `in ${listed(weightFiles, 'and', 5)}`]] : []),
  ];
  const rows = layers.map(({ name, operator, shape, runs }) => [
    name,
    operator,
    shape ? `[${shape.join(', ')}]` : '?',
    LAYER_PLACES[runs],
  ]);
  const verdict = obstacles.length > 0 ? obstacles : ['Every layer can run.'];
  return {
    path,
    format: 'onnx',
    about: [
      modelTitle(model),
      ...indented(facts),
      ...indented([['layer', 'operator', 'shape', 'runs'], ...rows]),
      ...verdict.map((line) => `  ${line}`),
    ],
    facts: {
      opset,
      weights,
      output,
      can_run: obstacles.length === 0,
      layers: layers.map((layer) => ({ ...layer, shape: layer.shape && [...layer.shape] })),
    },
  };
}

/** Null for any other kind of file. The name only helps with a file that is too damaged to tell. */
export async function describeData(path: string, bytes: Uint8Array): Promise<Finding | null> {
  if (/\.onnx[._]data$/i.test(path))
    return { path, format: 'onnx-data', about: ["a model's weights. Inspect the model that is beside them"] };
  if ((looksLikeNumpy(bytes) && !/\.zip$/i.test(path)) || /\.np[yz]$/i.test(path))
    return arraysFinding(path, bytes);
  if (!looksLikeOnnx(bytes) && !/\.onnx$/i.test(path)) return null;
  const { describeModel } = await import('../../compiler/front/models/describe.ts');
  return modelFinding(path, describeModel(bytes, path, await readWeights('.', path, bytes)));
}
