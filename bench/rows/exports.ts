import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Project } from '../../codegen/index.ts';
import { projectOf, removeFolders, writeProject } from '../../codegen/testing/projects.ts';
import { formatBytes } from '../../formats/common/units.ts';
import { insist, inTurns, timeLine } from '../measure.ts';
import { type Peer, startPeer } from '../python.ts';
import type { Line, Row } from '../row.ts';
import { filesOf, mnist, type Task } from '../tasks.ts';

interface ExportedClient {
  evaluationKeys(): Uint8Array;
  encrypt(inputs: object): Uint8Array;
  decrypt(reply: Uint8Array, inputs: object): { scores: number[][] };
}

const SCREEN_LINES = 40;
/** TenSEAL's parameters leave no margin, so it is only checked for having run the network. */
const PEER_SLACK = 40;

function countLine(what: string, count: number, most: number, format: (count: number) => string): Line {
  return {
    what,
    measured: format(count),
    against: '',
    ratio: '',
    goal: `at most ${format(most)}`,
    holds: count <= most,
  };
}

function sourceLines(language: string, { files }: Project, hasGoal = true): Line[] {
  const sources = files
    .filter(({ path }) => /^server\/.*\.(js|ts|py|h|cpp)$/.test(path))
    .map(({ content }) => String(content));
  const compute =
    /^(def|export function|inline \S+) compute\([^]*?^ +return .*$/m.exec(sources.join(''))?.[0] ?? '';
  const lines = (count: number): string => `${count} lines`;
  return [
    countLine(
      `The exported ${language} server of the MNIST network`,
      sources.join('').split('\n').length - 1,
      600,
      lines,
    ),
    countLine('Its `compute`', compute.split('\n').length, SCREEN_LINES, lines),
  ].map((line) => (hasGoal ? line : { ...line, goal: '', holds: null }));
}

function isClose(values: readonly number[], { expected }: Task, tolerance: number): boolean {
  return expected.every((value, index) => Math.abs(value - (values[index] ?? NaN)) <= tolerance);
}

async function clientOf(project: Project): Promise<ExportedClient> {
  const url = pathToFileURL(join(writeProject(project), 'client/client.js')).href;
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- generated a moment ago
  const { Client } = (await import(url)) as { Client: { create(): Promise<ExportedClient> } };
  return Client.create();
}

/** The JavaScript client asks the Python server. */
export const exported: Row = async ({ rounds }) => {
  const task = mnist();
  const script = [`precision: ${task.precision}`, ...task.script].join('\n');
  const files = filesOf(task);
  const js = projectOf(script, { target: 'js', split: true }, files);
  const python = projectOf(script, { target: 'python', split: true }, files);
  using ours = startPeer('served.py');
  using tutorial = startPeer('served.py');
  using taps = startPeer('served.py');
  const native = (peer: Peer, style: string) => async (): Promise<number> => {
    const { ms, values = [] } = await peer.ask({ style, operands: Object.values(task.arrays) });
    insist(isClose(values, task, PEER_SLACK * task.precision), `TenSEAL (${style}) runs the network`);
    return ms;
  };
  try {
    const client = await clientOf(js);
    const inputs = { x: task.arrays['picture']?.values };
    const [keys, request] = [client.evaluationKeys(), client.encrypt(inputs)];
    const folder = writeProject(python);
    writeFileSync(join(folder, 'keys'), keys);
    writeFileSync(join(folder, 'request'), request);
    const times = await inTurns(rounds, [
      async () => {
        const { ms } = await ours.ask({ style: 'exported', folder });
        const { scores } = client.decrypt(readFileSync(join(folder, 'reply')), inputs);
        insist(isClose(scores.flat(), task, task.precision), 'the exported server is right');
        return ms;
      },
      native(tutorial, 'tutorial'),
      native(taps, 'taps'),
    ]);
    return [
      ...sourceLines('Python', python),
      ...sourceLines('JavaScript', js),
      ...sourceLines('TypeScript', projectOf(script, { target: 'ts', split: true }, files), false),
      ...sourceLines('C++', projectOf(script, { target: 'cpp', split: true }, files), false),
      countLine('A request', request.length, 1e6, formatBytes),
      countLine('The first, with keys', keys.length + request.length, 45e6, formatBytes),
      timeLine("A warm Python server's time for a picture", times, "TenSEAL's tutorial", 0.15),
      timeLine('The same', [times[0], times[2]], 'TenSEAL on 49 ciphertexts', null),
    ];
  } finally {
    removeFolders();
  }
};
