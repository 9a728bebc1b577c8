// The data files of a folder. They are the same in every language.
import type { Output, Program } from '../../compiler/program.ts';
import type { Scalar } from '../../formats/common/values.ts';
import { KEY_KINDS } from '../../formats/parameters/keys.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import type { InputRule } from '../plan/inputs.ts';
import { KEY_FILES } from '../plan/keys.ts';
import type { ExportCall, ExportPlan } from '../plan/model.ts';
import { binaryFile } from '../print/code.ts';
import { dataFile, nested } from '../print/json.ts';
import type { ProjectFile } from '../project.ts';
import type { Role } from '../target.ts';
import type { ClientWork } from './client.ts';
import type { Mask } from './masks.ts';
import { messagesOf, mostBytesOf } from './messages.ts';
import { tensorFile } from './tensors.ts';
import type { Weights } from './weights.ts';

export interface ExportData {
  program: Program;
  plan: ExportPlan;
  inputs: InputRule[];
  client: ClientWork;
  masks: (Mask | null)[];
  weights: Record<'server' | 'client', Weights>;
}

/** What one party reads as it starts: its entry in the manifest, and those files. */
function resourcesOf(
  party: 'server' | 'client',
  { plan, weights, client }: ExportData,
): [object, ProjectFile[]] {
  const { encrypt, compute, decrypt } = plan.routines;
  const isServer = party === 'server';
  const nodes: ExportCall[] = isServer ? compute.nodes : [...encrypt.nodes, ...decrypt.nodes];
  const loaded = plan.loaded.filter(({ path }) => nodes.some(({ file }) => file === path));
  const tensors = [...weights[party].tensors, ...(isServer ? [] : client.tensors)];
  const name = isServer ? 'weights.safetensors' : 'constants.safetensors';
  const entry = {
    keys: plan.keysOf[party].map((kind) => KEY_FILES[kind]),
    files: loaded.map(({ path }) => path),
    ...(tensors.length > 0 ? { tensors: name } : {}),
    weights: weights[party].tables,
  };
  const files = loaded.map(({ path, bytes }) => binaryFile(path, bytes));
  return [entry, tensors.length > 0 ? [...files, binaryFile(name, tensorFile(tensors))] : files];
}

function jsonBound(bound: Scalar): Scalar {
  return typeof bound === 'bigint' ? bound : Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, bound));
}

function clientEntries({ plan, inputs, client }: ExportData): object {
  const { packing, unpacking, outputs, sealed } = client;
  const readsSlots = plan.routines.decrypt.nodes.some(({ operands }) =>
    operands.some(({ op }) => op === 'given'),
  );
  return {
    inputs: inputs.map(({ name, shape, low, high }) => ({
      name,
      shape,
      low: low.map(jsonBound),
      high: high.map(jsonBound),
    })),
    outputs,
    sealed,
    needsInputs: readsSlots || unpacking.nodes.some(({ op }) => op === 'input'),
    packing,
    unpacking,
  };
}

/** A value that hangs on too close a comparison is not judged. */
function expectation({ name, expected, blurred, tolerance }: Output): object[] {
  const skipped = new Set(blurred);
  const values = expected?.map((value, index) => (skipped.has(index) ? null : value));
  const isExact = expected?.every((value) => typeof value === 'bigint');
  return values ? [{ name, within: isExact ? 0 : tolerance || 1e-9, values }] : [];
}

function sampleFiles({ program, plan, inputs, client }: ExportData): ProjectFile[] {
  const printed = program.outputs.filter(({ name }) => client.outputs.some((output) => output.name === name));
  return [
    dataFile(
      'inputs.json',
      Object.fromEntries(inputs.map(({ name, sample, shape }) => [name, nested(sample, shape)])),
    ),
    dataFile('expected.json', printed.flatMap(expectation)),
    ...plan.keys.attachments.map(({ path, bytes, secret }) => binaryFile(path, bytes, secret)),
  ];
}

/** The keys that a folder's functions take, or that it sends. */
export function keysOfRole({ keysOf }: ExportPlan, role: Role): KeyKind[] {
  return KEY_KINDS.filter(
    (kind) => keysOf.server.includes(kind) || (role !== 'server' && keysOf.client.includes(kind)),
  );
}

/** Each folder gets only what it reads. */
export function dataFilesOf(role: Role, data: ExportData): ProjectFile[] {
  const [server, serverFiles] = role === 'client' ? [] : resourcesOf('server', data);
  const [client, clientFiles] = role === 'server' ? [] : resourcesOf('client', data);
  const { stages, routes, lists } = data.weights[role === 'client' ? 'client' : 'server'];
  const messages = messagesOf(data.plan, keysOfRole(data.plan, role));
  const manifest = {
    protocol: data.plan.protocol,
    ...(client ? { client, ...clientEntries(data) } : {}),
    ...(server
      ? {
          server,
          masks: data.masks,
          stages: Object.fromEntries(stages),
          routes: Object.fromEntries(routes),
        }
      : {}),
    lists: Object.fromEntries(lists),
    ...(role === 'server' ? { mostBytes: mostBytesOf(messages) } : {}),
    ...messages,
  };
  const files = new Map([...(serverFiles ?? []), ...(clientFiles ?? [])].map((file) => [file.path, file]));
  return [dataFile('manifest.json', manifest), ...(client ? sampleFiles(data) : []), ...files.values()];
}
