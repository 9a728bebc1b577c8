// A model's description, and its wording, which the page and `ringside inspect` share.
import { counted, listed } from '../../../formats/common/words.ts';
import { type OnnxPort, shownPortShape } from '../../../formats/onnx/model.ts';

export interface LayerSummary {
  name: string;
  operator: string;
  /** Of its result, for the file's own batch or else a batch of one. Null where it cannot be told. */
  shape: readonly number[] | null;
  /** `closes`: encrypted, but for the function that it ends in. */
  runs: 'encrypted' | 'closes' | 'client' | 'no';
  /** Why not, as the rest of a sentence. */
  refusal: string | null;
}

export interface ModelSummary {
  producer: string;
  opset: number;
  inputs: OnnxPort[];
  outputs: OnnxPort[];
  /** The one that `model(…)` gives unless it is told another. */
  output: string;
  weights: number;
  /** The files beside it that hold weights, and those of them that are not there. */
  weightFiles: string[];
  missingFiles: string[];
  /** Why it cannot run whatever its layers, as the rest of a sentence. */
  refusal: string | null;
  /** Those that the usual output needs, without the arithmetic on constants and shapes. */
  layers: LayerSummary[];
}

const LISTED_NODES = 30;

export const LAYER_PLACES: Readonly<Record<LayerSummary['runs'], string>> = {
  encrypted: 'encrypted',
  closes: 'encrypted, but for its closing function',
  client: 'on the client',
  no: 'cannot run',
};

export function modelTitle({ producer, opset, layers, weights }: ModelSummary): string {
  return `an ONNX model of ${counted(layers.length, 'layer')} and ${counted(weights, 'weight')} (${producer && `${producer}, `}opset ${opset})`;
}

export function modelInputs({ inputs }: ModelSummary): string {
  return (
    listed(
      inputs.map((port) => `${port.name} of shape ${shownPortShape(port)}`),
      'and',
      10,
    ) || 'nothing'
  );
}

/** A sentence for the model as a whole, and one for each kind of node that cannot run. */
export function refusals(
  whole: string | null,
  layers: readonly Pick<LayerSummary, 'name' | 'operator' | 'refusal'>[],
): string[] {
  const refused = layers.filter(({ refusal }) => refusal !== null);
  const sentences = Array.from(
    Map.groupBy(refused, ({ operator, refusal }) => `${operator} ${refusal}`).values(),
    (alike) => {
      const names = listed(
        alike.map(({ name }) => `"${name}"`),
        'and',
        LISTED_NODES,
      );
      return `${alike[0]?.operator} (${alike.length > 1 ? 'nodes' : 'node'} ${names}) ${alike[0]?.refusal}.`;
    },
  );
  return whole ? [`It ${whole}.`, ...sentences] : sentences;
}

/** All that keeps it from running. */
export function modelObstacles({ refusal, layers, missingFiles }: ModelSummary): string[] {
  const missing =
    missingFiles.length > 0
      ? [`Its weights are in ${listed(missingFiles, 'and', 5)}, which must be beside it.`]
      : [];
  return [...missing, ...refusals(refusal, layers)];
}
