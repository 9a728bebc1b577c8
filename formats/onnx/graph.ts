// Bytes to a graph. The numbers of the fields are those of onnx.proto.
import { createCache } from '../bytes/cache.ts';
import { badFile, cutShort, damaged } from '../bytes/problems.ts';
import { ProtoMessage } from '../bytes/protobuf.ts';
import { Problem } from '../common/diagnostic.ts';
import { FILE_LIMITS } from '../common/file-limits.ts';
import { LIMITS } from '../common/limits.ts';
import { excerpt, formatCount, formatLimit } from '../common/words.ts';
import {
  type OnnxAttribute,
  type OnnxModel,
  type OnnxNode,
  type OnnxPort,
  type OnnxTensor,
  onnxType,
} from './model.ts';
import { looksLikeOnnx, whyNotOnnx } from './recognise.ts';
import { tensorName, TensorReader } from './tensor.ts';

const MODEL = { producer: 2, graph: 7, opsets: 8 } as const;
const GRAPH = { nodes: 1, initializers: 5, inputs: 11, outputs: 12, sparse: 15 } as const;
const NODE = { inputs: 1, outputs: 2, name: 3, operator: 4, attributes: 5, domain: 7 } as const;
const ATTRIBUTE = {
  name: 1,
  float: 2,
  integer: 3,
  text: 4,
  tensor: 5,
  floats: 7,
  integers: 8,
  texts: 9,
  type: 20,
} as const;

const OWN_DOMAINS = new Set(['', 'ai.onnx', 'ai.onnx.ml']);

/** Names from the file go into messages, and into the comments of exported code. */
function showable(name: string): string {
  return name.slice(0, 80).replace(/[^\p{L}\p{N}_./:-]+/gu, '_');
}

function readAttribute(message: ProtoMessage, tensors: TensorReader): [string, OnnxAttribute] {
  const numbers = [
    message.floats(ATTRIBUTE.float),
    message.integers(ATTRIBUTE.integer),
    message.floats(ATTRIBUTE.floats),
    message.integers(ATTRIBUTE.integers),
  ].flat();
  // A writer of proto3 leaves out a single number that is zero.
  if (numbers.length === 0 && [1, 2].includes(message.integer(ATTRIBUTE.type))) numbers.push(0);
  tensors.count(numbers.length);
  const texts = [...message.strings(ATTRIBUTE.text), ...message.strings(ATTRIBUTE.texts)];
  const tensor = message.has(ATTRIBUTE.tensor) ? tensors.read(message.message(ATTRIBUTE.tensor)) : null;
  return [message.string(ATTRIBUTE.name), { numbers, texts, tensor }];
}

function readNode(message: ProtoMessage, tensors: TensorReader): OnnxNode {
  const [domain, operator, outputs] = [
    message.string(NODE.domain),
    message.string(NODE.operator),
    message.strings(NODE.outputs),
  ];
  return {
    name: showable(message.string(NODE.name) || (outputs[0] ?? operator)),
    operator: showable(OWN_DOMAINS.has(domain) ? operator : `${domain}.${operator}`),
    inputs: message.strings(NODE.inputs),
    outputs,
    attributes: new Map(
      message.messages(NODE.attributes).map((attribute) => readAttribute(attribute, tensors)),
    ),
  };
}

function readPort(message: ProtoMessage): OnnxPort {
  const tensor = message.message(2).message(1);
  const axes = tensor.message(2).messages(1);
  // Some writers give a free axis the size 0 or -1.
  const shape = axes.map((axis) => (axis.integer(1) > 0 ? axis.integer(1) : null));
  return { name: message.string(1), type: onnxType(tensor.integer(1)), shape: tensor.has(2) ? shape : null };
}

function constantOf({ operator, attributes }: OnnxNode): OnnxTensor | null {
  const [name = '', value] = attributes.entries().next().value ?? [];
  if (operator !== 'Constant' || !value || !name.startsWith('value')) return null;
  const { numbers, texts, tensor } = value;
  const type = name.includes('int') ? 'int64' : name.includes('string') ? 'string' : 'float32';
  const shape = name.endsWith('s') ? [numbers.length + texts.length] : [];
  return tensor ?? { type, shape, values: Float64Array.from(numbers), texts, external: null };
}

function checkOrder({ inputs, outputs, nodes, constants }: OnnxModel): void {
  const known = new Set([...inputs.map(({ name }) => name), ...constants.keys()]);
  const require = (name: string): void => {
    if (!known.has(name)) throw damaged(`its value ${excerpt(name)} is read before anything gives it`);
  };
  for (const node of nodes) {
    node.inputs.filter(Boolean).forEach(require);
    for (const name of node.outputs.filter(Boolean)) {
      if (known.has(name)) throw damaged(`it gives the value ${excerpt(name)} twice`);
      known.add(name);
    }
  }
  for (const { name } of outputs) require(name);
  if (outputs.length === 0) throw damaged('it has no output');
}

function readParts(graph: ProtoMessage): Omit<OnnxModel, 'producer' | 'opset'> {
  if (
    graph.count(GRAPH.nodes) > FILE_LIMITS.modelNodes ||
    graph.count(GRAPH.initializers) > 10 * FILE_LIMITS.modelNodes
  )
    throw new Problem('limit', `has more than ${formatCount(FILE_LIMITS.modelNodes)} nodes.`);
  if (graph.has(GRAPH.sparse))
    throw badFile('has sparse weights, which are not read. Export it with dense ones.');
  const tensors = new TensorReader();
  const constants = new Map(
    graph.messages(GRAPH.initializers).map((each) => [tensorName(each), tensors.read(each)]),
  );
  const nodes: OnnxNode[] = [];
  for (const message of graph.messages(GRAPH.nodes)) {
    const node = readNode(message, tensors);
    const constant = constantOf(node);
    if (constant) constants.set(node.outputs[0] ?? '', constant);
    else nodes.push(node);
  }
  // Older files list their weights as inputs too.
  const inputs = graph
    .messages(GRAPH.inputs)
    .map(readPort)
    .filter(({ name }) => !constants.has(name));
  return { inputs, outputs: graph.messages(GRAPH.outputs).map(readPort), nodes, constants };
}

function readOnce(bytes: Uint8Array): OnnxModel {
  if (!looksLikeOnnx(bytes)) throw badFile(whyNotOnnx(bytes));
  if (bytes.length > LIMITS.dataFileBytes)
    throw new Problem(
      'limit',
      `has ${formatCount(bytes.length)} bytes, and a model may have ${formatLimit(LIMITS.dataFileBytes)}.`,
    );
  const message = new ProtoMessage(bytes, 'ONNX data');
  if (!message.has(MODEL.graph) || !message.has(MODEL.opsets))
    throw cutShort('it lacks its graph or its opset');
  const own = message.messages(MODEL.opsets).find((opset) => ['', 'ai.onnx'].includes(opset.string(1)));
  const model = {
    producer: showable(message.string(MODEL.producer)),
    opset: own?.integer(2) ?? 0,
    ...readParts(message.message(MODEL.graph)),
  };
  checkOrder(model);
  return model;
}

const cache = createCache<OnnxModel>();

/** Without the weights that lie in other files. It is shared with a cache, so it is never changed. */
export function readGraph(bytes: Uint8Array): OnnxModel {
  return cache(bytes, '', () => readOnce(bytes));
}
