// What a model's file tells of the columns of its result. Only skl2onnx writes that down.
import { isDiscrete, type OnnxModel, type OnnxNode } from '../../../formats/onnx/model.ts';
import type { ModelTask } from '../../program.ts';

function labelsIn({ operator, inputs, attributes }: OnnxNode, { constants }: OnnxModel): string[] {
  const lookedUp = operator === 'ArrayFeatureExtractor' ? constants.get(inputs[0] ?? '') : undefined;
  if (lookedUp && isDiscrete(lookedUp.type))
    return [...lookedUp.texts, ...Array.from(lookedUp.values, String)];
  return [...attributes]
    .filter(([name]) => name.startsWith('classlabels_'))
    .flatMap(([, { texts, numbers }]) => [...texts, ...numbers.map(String)]);
}

export function taskOf(model: OnnxModel): ModelTask | null {
  const names = model.nodes.map((node) => labelsIn(node, model)).findLast((labels) => labels.length > 0);
  if (names) return { kind: 'classes', names };
  const hasLabel = model.outputs.some(({ type }) => isDiscrete(type));
  return model.producer === 'skl2onnx' && !hasLabel ? { kind: 'regression' } : null;
}
