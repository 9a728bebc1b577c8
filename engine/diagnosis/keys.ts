import type { Step } from '../../compiler/program.ts';
import { usesRelin } from '../../compiler/steps/call.ts';
import { quote } from '../../compiler/syntax/print.ts';
import { setSettings } from '../../compiler/syntax/setting-edits.ts';
import { type Diagnostic, type Fix, Problem, type Span, START } from '../../formats/common/diagnostic.ts';
import type { KeyKind } from '../../formats/parameters/model.ts';
import { readKey } from '../../formats/seal/read.ts';
import { MissingKey } from '../keys/keyring.ts';
import { KEY_NAMES, KEY_SETTINGS } from '../keys/sources.ts';
import { at, type Evidence, type Finding, nameOf } from './evidence.ts';

function spanOf({ compilation }: Evidence, kind: KeyKind): Span | undefined {
  const { statements } = compilation.script;
  return statements.find((each) => each.kind === 'setting' && each.name === KEY_SETTINGS[kind])?.span;
}

/** Leaving a key file out is a cure where the secret key is there to make the key from. */
function deriveFixes({ compilation, program }: Evidence, kind: KeyKind): Fix[] {
  if (kind === 'secret' || program.files[kind] === undefined || program.files.secret === undefined) return [];
  const edits = setSettings(compilation.script, { [KEY_SETTINGS[kind]]: null });
  return [{ title: `Make the ${KEY_NAMES[kind]} from the secret key`, edits }];
}

/** A TenSEAL context that is named for one thing often holds the other keys too. */
function namingFixes({ compilation, program }: Evidence, kind: KeyKind): Fix[] {
  const holds = (name: string): boolean => {
    try {
      return Boolean(
        readKey(name, compilation.files.get(name) ?? new Uint8Array(), kind, program.parameters),
      );
    } catch (error) {
      if (error instanceof Problem) return false;
      throw error;
    }
  };
  const name = program.files[kind] === undefined ? Object.values(program.files).find(holds) : undefined;
  if (name === undefined) return [];
  const edits = setSettings(compilation.script, { [KEY_SETTINGS[kind]]: quote(name) });
  return [{ title: `Use the ${KEY_NAMES[kind]} in ${name}`, edits }];
}

export function usesKey(step: Step, kind: KeyKind): boolean {
  if (kind === 'public') return step.op === 'encrypt' || step.op === 'encrypt_zero';
  return kind === 'relin' ? usesRelin(step) : kind === 'galois' && (step.galoisSteps?.length ?? 0) > 0;
}

export function foreignKey(evidence: Evidence, kind: KeyKind): Diagnostic {
  const { files } = evidence.program;
  const named = (each: KeyKind): string =>
    `${KEY_NAMES[each]}${files[each] === undefined ? '' : ` in ${files[each]}`}`;
  const user = evidence.steps.find((step) => usesKey(step, kind));
  const message =
    `The ${named(kind)} and the ${named('secret')} are from different pairs, or one is damaged: a trial with them decrypts to ` +
    'random numbers, and SEAL would say nothing. Use whole keys that were made together.';
  const span = spanOf(evidence, kind) ?? user?.span ?? START;
  return { code: 'wrong-key', severity: 'error', span, message, fixes: deriveFixes(evidence, kind) };
}

/** The compiler reads the files that a script names too, and may have said so already. */
export function unreadableKeys(evidence: Evidence): Diagnostic[] {
  const said = evidence.compilation.diagnostics.filter((each) => each.severity === 'error');
  return [...evidence.unreadable].flatMap(([kind, problem]) => {
    const span = spanOf(evidence, kind);
    return said.some((each) => each.span.line === span?.line) ? [] : [problem.at(span ?? START)];
  });
}

/** The steps that SEAL refused, or that lack a key. */
export function refusals(evidence: Evidence): Diagnostic[] {
  return [...evidence.failures].flatMap(([id, problem]) => {
    const step = evidence.program.steps[id];
    if (!step) return [];
    const message = `${nameOf(evidence.program, step)} cannot be computed: ${problem.message}`;
    const fixes =
      problem instanceof MissingKey
        ? [...deriveFixes(evidence, problem.kind), ...namingFixes(evidence, problem.kind)]
        : [];
    return [{ ...at(step, problem.code, message), ...problem.details, fixes }];
  });
}

/** Noise from another key and noise from a spent budget look the same, so only a new key settles which it is. */
export function loadedNoise({ program, secret }: Evidence, step: Step): Finding {
  const start = `${nameOf(program, step)} is noise under this secret key`;
  if (secret === 'generated') {
    const cure =
      'Name the secret key that it was encrypted for with secret_key, or give only its public_key.';
    const message = `${start}: the key was made here, and ${step.file} was encrypted for another. ${cure}`;
    return { step, diagnostics: [at(step, 'wrong-key', message)] };
  }
  const isReal = program.parameters.scheme === 'ckks';
  const message =
    `${start}. Either ${step.file} was encrypted for another key pair, or ${isReal ? 'its values overflowed the modulus' : 'its noise budget ran out'} ` +
    'before it was saved: the two look the same. To tell, load a fresh encryption from the same sender. If that is noise too, it is the key.';
  const spent = `${step.file} has a noise budget of zero. If the key is the right one, it must be computed again with larger parameters.`;
  return {
    step,
    diagnostics: [at(step, 'wrong-key', message), ...(isReal ? [] : [at(step, 'noise-exhausted', spent)])],
  };
}
