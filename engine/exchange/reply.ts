import type { Program } from '../../compiler/program.ts';
import { parse } from '../../compiler/syntax/parser.ts';
import { lineBreakOf, lineStart } from '../../compiler/syntax/setting-edits.ts';
import {
  applyEdits,
  type Diagnostic,
  type DiagnosticCode,
  isError,
  Problem,
  START,
} from '../../formats/common/diagnostic.ts';
import type { Files } from '../../formats/common/values.ts';
import type { Engine } from '../report.ts';
import { type Listener, runToEnd, SENT_FORM } from './common.ts';
import { conventionSettings, loadCall, pinned } from './lines.ts';
import { PARAMETERS_FILE, type Request, writeReply } from './message.ts';
import { sentOutputs } from './outputs.ts';
import { withoutFormulaTexts } from './wording.ts';

export interface Answer {
  /** Null where a diagnostic is an error. */
  bytes: Uint8Array | null;
  /** What was run. The diagnostics are about this text. */
  script: string;
  diagnostics: Diagnostic[];
}

/** A partner may write just the computation: the inputs that their script does not load itself are put before it. */
function withInputs({ inputs }: Request, text: string): string {
  const { statements } = parse(text).script;
  const missing = inputs.filter(({ file }) => !text.includes(`"${file}"`));
  const first = statements.find(({ kind }) => kind !== 'setting');
  if (!first) return text;
  const place = lineStart(text, first.span.start);
  const lines = missing.map((input) => `${input.name} = ${loadCall(input)}${lineBreakOf(text)}`);
  return applyEdits(text, [{ start: place, end: place, text: lines.join('') }]);
}

function scriptFor(request: Request, own: string | undefined): string {
  const text = own === undefined ? request.script : withInputs(request, own);
  return pinned(text, request.keys, conventionSettings(request.conventions));
}

function notEncrypted(program: Program): Diagnostic[] {
  if (program.outputs.length === 0)
    return [
      new Problem(
        'syntax',
        'The script has no output, so there is nothing to send back. Add a line such as "output y".',
      ).at(START),
    ];
  const open = program.outputs.filter(({ step }) => program.steps[step ?? -1]?.result.kind !== 'ciphertext');
  return open.map(({ name, span }) =>
    new Problem(
      'wrong-type',
      `${name} is not a ciphertext, and a reply holds only those. Encrypt it, or leave it out.`,
    ).at(span),
  );
}

const LARGER = "The parameters are the owner's: ask for a new request with larger ones.";
const OWNERS_CURES: Partial<Record<DiagnosticCode, string>> = {
  'too-deep': LARGER,
  'chain-exhausted': LARGER,
  'scale-out-of-bounds': LARGER,
  'missing-key':
    'A request has keys for every rotation only where its owner asks for that, as with --all-rotations.',
};

function withOwnersCure(diagnostic: Diagnostic): Diagnostic {
  const { code, message } = diagnostic;
  const cure = code !== 'missing-key' || message.includes('Galois') ? OWNERS_CURES[code] : undefined;
  return cure ? { ...diagnostic, message: `${message} ${cure}` } : diagnostic;
}

async function pack(
  engine: Engine,
  request: Request,
  program: Program,
  ownScript: boolean,
): Promise<Uint8Array> {
  const files = new Map([[PARAMETERS_FILE, await engine.save({ kind: 'parameters' }, SENT_FORM)]]);
  const { saves, ...sent } = sentOutputs(program);
  for (const [file, what] of saves) files.set(file, await engine.save(what, SENT_FORM));
  return writeReply({
    requestId: request.id,
    keyId: request.keyId,
    conventions: request.conventions,
    ownScript,
    ...sent,
    files,
  });
}

/** Runs the request's script, or the partner's own, on the request's ciphertexts. The partner's script is not sent back. */
export async function answerRequest(
  engine: Engine,
  request: Request,
  own?: { text: string; files: Files },
  listen?: Listener,
): Promise<Answer> {
  const script = scriptFor(request, own?.text);
  const attached = request.attached.map(
    ({ name, file }) => [name, request.files.get(file) ?? new Uint8Array()] as const,
  );
  // A partner's own model or data comes before the request's of the same name.
  const files = new Map([...attached, ...(own?.files ?? []), ...request.files]);
  const { program, diagnostics } = await runToEnd(engine, { text: script, files, keys: null }, listen);
  if (!program || diagnostics.some(isError))
    return { bytes: null, script, diagnostics: diagnostics.map(withOwnersCure) };
  const errors = notEncrypted(program);
  if (errors.length > 0) return { bytes: null, script, diagnostics: [...diagnostics, ...errors] };
  const isOwn = script !== scriptFor(request, undefined);
  return {
    bytes: await pack(
      engine,
      request,
      isOwn ? withoutFormulaTexts(parse(script).script, program) : program,
      isOwn,
    ),
    script,
    diagnostics,
  };
}
