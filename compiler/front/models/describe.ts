// A model's layers, with their shapes and where each runs, for someone who has written no script yet.
import { Problem } from '../../../formats/common/diagnostic.ts';
import { about } from '../../../formats/bytes/problems.ts';
import type { Files } from '../../../formats/common/values.ts';
import { readGraph } from '../../../formats/onnx/graph.ts';
import { type OnnxModel, valueCount } from '../../../formats/onnx/model.ts';
import { readModel, weightFiles } from '../../../formats/onnx/read.ts';
import { fused } from './fuse.ts';
import { inputRefusal } from './inputs.ts';
import { stored } from './layer.ts';
import { Pass, placeholder, scratchSite } from './lower.ts';
import { OPERATORS } from './operators/index.ts';
import { type Route, routeTo, type Stop, usualOutput } from './route.ts';
import type { LayerSummary, ModelSummary } from './summary.ts';
import { whyUnsupported } from './unsupported.ts';

/** Shapes do not hang on the weights that are missing. */
function withOnes(model: OnnxModel): OnnxModel {
  const constants = Array.from(model.constants, ([name, tensor]) => {
    const { external, shape } = tensor;
    return [name, external ? stored(new Float64Array(valueCount(shape)).fill(1), shape) : tensor] as const;
  });
  return { ...model, constants: new Map(constants) };
}

/** Gives what went wrong, if anything did. */
function tried(work: () => void): string | null {
  try {
    work();
    return null;
  } catch (error) {
    if (error instanceof Problem) return `fails: ${error.message.replace(/\.$/, '')}`;
    throw error;
  }
}

function runsOf({ node, place }: Stop): LayerSummary['runs'] {
  if (place !== 'closes') return place === 'client' ? place : 'encrypted';
  return OPERATORS.get(node.operator)?.kind === 'closing' ? 'client' : place;
}

function layersOf(route: Route): LayerSummary[] {
  const site = scratchSite();
  const pass = new Pass(site, route, []);
  for (const { name, shape } of route.model.inputs)
    if (shape && !shape.slice(1).includes(null))
      tried(() =>
        pass.values.set(
          name,
          placeholder(
            site,
            shape.map((size) => size ?? 1),
          ),
        ),
      );
  return route.stops.flatMap((stop) => {
    const { name, operator, inputs, outputs } = stop.node;
    const standIn = stop.refusal === null ? operator : whyUnsupported(operator).shapedAs;
    const isReached = standIn && inputs.every((input) => !input || pass.values.has(input));
    const failure = isReached ? tried(() => pass.lower(stop, standIn)) : null;
    const refusal = stop.refusal ?? failure;
    if (stop.place === 'constant' && refusal === null) return [];
    const shape = pass.values.get(outputs.find((output) => route.needed.has(output)) ?? '')?.shape ?? null;
    return [{ name, operator, shape, runs: refusal === null ? runsOf(stop) : 'no', refusal }];
  });
}

export function describeModel(bytes: Uint8Array, fileName: string, files: Files): ModelSummary {
  const graph = about(fileName, () => readGraph(bytes));
  const beside = weightFiles(bytes, fileName);
  const missingFiles = beside.filter((name) => !files.has(name));
  const model = missingFiles.length > 0 ? withOnes(graph) : readModel(bytes, fileName, files);
  const { producer, opset, inputs, outputs, constants, nodes } = graph;
  const listedWeights = nodes.flatMap(({ attributes }) =>
    ['coefficients', 'intercepts', 'scale', 'offset'].map(
      (name) => attributes.get(name)?.numbers.length ?? 0,
    ),
  );
  const storedWeights = Array.from(constants.values(), ({ type, shape }) =>
    type.includes('float') ? valueCount(shape) : 0,
  );
  const output = usualOutput(model);
  return {
    producer,
    opset,
    inputs,
    outputs,
    output,
    weights: [...listedWeights, ...storedWeights].reduce((sum, count) => sum + count, 0),
    weightFiles: beside,
    missingFiles,
    refusal: inputRefusal(model),
    layers: layersOf(routeTo(fused(model), output)),
  };
}
