import { type Diagnostic, Problem, START } from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import { listed } from '../../formats/common/words.ts';
import { fingerprint } from '../../formats/parameters/facts.ts';
import type { KeySet } from '../../formats/parameters/keys.ts';
import { looksLikeSeal } from '../../formats/seal/describe.ts';
import { describeParameters } from '../../formats/seal/words.ts';
import type { Engine, OutputReport, Report } from '../report.ts';
import { keyIdOf, runToEnd } from './common.ts';
import { missedAim } from '../checks/verdict.ts';
import { type Expectation, judged } from './expectation.ts';
import { conventionSettings, loadCall, pinned } from './lines.ts';
import {
  type ClientOutput,
  filesOfValue,
  type Reply,
  type Request,
  type SentOutput,
  type SentRevealed,
} from './message.ts';

export interface Opened {
  outputs: OutputReport[];
  /** Such as a result that is only noise. Their places mean nothing, and they have no fixes. */
  diagnostics: Diagnostic[];
}

/** Where the owner's secret key may be. */
export interface Candidates {
  keySets: readonly Pick<KeySet, 'bytes'>[];
  /** Any of them that holds a secret key is tried. */
  files?: Files;
}

/** What a request or a reply says of its keys. */
type Keyed = Pick<Reply, 'keyId' | 'parameters'>;

function idOrNull(
  bytes: Uint8Array | undefined,
  kind: 'secret' | 'public',
  { parameters }: Keyed,
): string | null {
  try {
    return bytes ? keyIdOf(bytes, kind, parameters) : null;
  } catch (error) {
    if (error instanceof Problem) return null;
    throw error;
  }
}

function otherKeys(reply: Keyed, ids: string[], secretIsGone: boolean): Problem {
  const made = `This reply was made for other keys (${reply.keyId.slice(0, 8)}).`;
  const cure = 'Open the workspace or key file that the request was made with.';
  if (secretIsGone)
    return new Problem(
      'missing-key',
      `This reply is for a public key that is here, but its secret key is not. ${cure}`,
    );
  const here =
    ids.length > 0
      ? `The secret ${ids.length > 1 ? 'keys here are' : 'key here is'} ${ids.map((id) => id.slice(0, 8)).join(', ')}, and would give random numbers.`
      : `No secret key here is for its parameters: ${describeParameters(reply.parameters)}.`;
  return new Problem('wrong-key', `${made} ${here} ${cure}`);
}

function lookForSecretKey(reply: Keyed, { keySets, files = new Map() }: Candidates): Uint8Array | Problem {
  const sealFiles = [...files.values()].filter(looksLikeSeal);
  const pairs = [
    ...keySets.map(({ bytes }) => bytes),
    ...sealFiles.map((file) => ({ secret: file, public: file })),
  ];
  const known = pairs.map(({ secret, public: open }) => ({
    secret,
    id: idOrNull(secret, 'secret', reply),
    // A request that was made without the secret key is known by its public key.
    isNamed: idOrNull(open, 'public', reply) === reply.keyId,
  }));
  const found = known.find(({ id, isNamed }) => id === reply.keyId || (id !== null && isNamed));
  if (found?.secret) return found.secret;
  const ids = new Set(known.flatMap(({ id }) => id ?? []));
  return otherKeys(
    reply,
    [...ids],
    known.some(({ isNamed }) => isNamed),
  );
}

export function hasSecretKey(message: Keyed, candidates: Candidates): boolean {
  return !(lookForSecretKey(message, candidates) instanceof Problem);
}

function outputLines(output: SentOutput | ClientOutput): string[] {
  const { name } = output;
  if ('computed' in output) return [`output ${name} = ${output.computed}`];
  if (output.array) return [`output ${name} = ${loadCall(output)}`];
  const end = output.from + output.length;
  return [
    `${name} = ${loadCall({ ...output, length: end })}`,
    `output ${name}[${output.from}${output.scalar ? '' : `:${end}`}]`,
  ];
}

/** The script that reads a message. An evaluator's labels stay out of it, and name the values afterwards. */
function readingLines(message: Request | Reply): string[] {
  if (message.kind === 'request')
    return message.inputs.flatMap(({ name, file, length, holds, array }) =>
      outputLines({ name, file, length, holds: array ? null : holds, array, from: 0 }),
    );
  return [
    ...message.revealed.map((value) => `${value.name} = reveal(${loadCall(value)})`),
    message.clientScript,
    ...message.outputs.flatMap(outputLines),
  ];
}

/** Gives what is revealed the names that it has in the evaluator's script. */
function withLabels(message: Request | Reply, { program, outputs }: Report): OutputReport[] {
  if (message.kind === 'request' || !program) return outputs;
  const sentAs = (index: number): SentRevealed | undefined => {
    const [step = -1] = program.revealed[index]?.placement.steps ?? [];
    return message.revealed.find((value) => filesOfValue(value).includes(program.steps[step]?.file ?? ''));
  };
  return outputs.map((output, index) => ({
    ...output,
    revealed: (program.outputs[index]?.revealed ?? [])
      .flatMap((each) => sentAs(each) ?? [])
      .map(({ label, closing, array }) => ({ label, closing, shape: array?.shape ?? [] })),
  }));
}

async function decrypt(engine: Engine, message: Request | Reply, keys: KeySet | null): Promise<Opened> {
  const lines = readingLines(message);
  const text = pinned(`${lines.join('\n')}\n`, [], conventionSettings(message.conventions));
  const report = await runToEnd(engine, { text, files: message.files, keys });
  return {
    outputs: withLabels(message, report),
    diagnostics: report.diagnostics.map((diagnostic) => ({ ...diagnostic, fixes: [] })),
  };
}

function withVerdicts({ outputs, diagnostics }: Opened, expectation: Expectation): Opened {
  const results = judged(outputs, expectation.outputs);
  const right = (name: string): boolean =>
    results.some((result) => result.name === name && result.status !== 'wrong');
  const wrong = expectation.outputs.map(({ name }) => name).filter((name) => !right(name));
  const message = `The reply does not hold what the script gives for ${listed(wrong)}. The script was tried before it was sent, so the evaluator computed something else, or the reply was changed.`;
  const warnings = results.flatMap((result): Diagnostic[] => {
    const facts = result.status === 'correct' ? missedAim(result) : null;
    if (facts === null) return [];
    const advice = `${facts} Set a precision and send the request again: the evaluator cannot know the size of the results.`;
    return [{ code: 'thin-margin', severity: 'warning', span: START, message: advice, fixes: [] }];
  });
  const errors = wrong.length > 0 ? [new Problem('bad-file', message).at(START)] : [];
  return { outputs: results, diagnostics: [...diagnostics, ...errors, ...warnings] };
}

/**
 * Decrypts a reply with the secret key that its request was made with, and throws `wrong-key` where that is not here.
 * The outputs are judged only if the reply is to the expectation's request, by the request's own script.
 */
export async function openReply(
  engine: Engine,
  reply: Reply,
  candidates: Candidates,
  expectation: Expectation | null = null,
): Promise<Opened> {
  const secret = lookForSecretKey(reply, candidates);
  if (secret instanceof Problem) throw secret;
  const keys: KeySet = {
    fingerprint: fingerprint(reply.parameters),
    bytes: { secret },
    removed: [],
    extra: { relin: false, galois: [] },
  };
  const opened = await decrypt(engine, reply, keys);
  return expectation?.requestId === reply.requestId && !reply.ownScript
    ? withVerdicts(opened, expectation)
    : opened;
}

/** What an evaluator gets who decrypts a request's inputs, or a reply's outputs, with a secret key of their own. */
export function tryToDecrypt(engine: Engine, message: Request | Reply): Promise<Opened> {
  return decrypt(engine, message, null);
}
