import { fingerprint } from '../../formats/parameters/facts.ts';
import type { KeyKind, SealParameters } from '../../formats/parameters/model.ts';
import type { EngineClient } from '../../workers/client.ts';
import { blankSet, putSet } from '../key-sets.ts';
import { settingsFor } from '../parameters/actions.ts';
import type { State } from '../state.ts';
import { type NamedKeySet, sameBytes } from '../storage/model.ts';
import { type Fit, withUploaded } from './changes.ts';

type Key = [kind: KeyKind, bytes: Uint8Array];

function trialScript(under: SealParameters): string {
  const settings = Object.entries({ ...settingsFor(under, 128), security: 'none' });
  return `${settings.flatMap(([name, value]) => (value ? [`${name}: ${value}\n`] : [])).join('')}x = encrypt(0)\n`;
}

/** Nothing in a key says which pair it is of, so SEAL tries it against the secret key. */
async function fitOf(
  engine: EngineClient,
  under: SealParameters,
  set: NamedKeySet,
  [kind, key]: Key,
): Promise<Fit> {
  if (sameBytes(set.bytes[kind], key)) return true;
  if (kind === 'secret' && set.bytes.secret) return false;
  const other = kind === 'secret' ? 'public' : 'secret';
  if (!set.bytes[other]) return null;
  const report = await engine.run({
    text: trialScript(under),
    files: new Map(),
    keys: {
      fingerprint: set.fingerprint,
      bytes: { [other]: set.bytes[other], [kind]: key },
      removed: [],
      extra: { relin: false, galois: [] },
    },
  });
  return report?.program ? report.diagnostics.every(({ code }) => code !== 'wrong-key') : null;
}

/** The set that the key belongs to, or else how it stands to the active one. */
async function homeOf(state: State, under: SealParameters, key: Key): Promise<{ id?: string; fit: Fit }> {
  const sets = state.keySets.getState().sets.filter((set) => set.fingerprint === fingerprint(under));
  // A worker of its own leaves the sandbox's run alone.
  const engine = state.workers.engine();
  const fits: Fit[] = [];
  try {
    for (const set of sets) {
      fits.push(await fitOf(engine, under, set, key));
      if (fits.at(-1)) return { id: set.id, fit: true };
    }
  } finally {
    engine.stop();
  }
  return { id: sets[0]?.id, fit: fits[0] ?? null };
}

/** Puts a key into the set of its pair, or into a new one, and makes that set active. */
export async function uploadKey(state: State, under: SealParameters, key: Key): Promise<void> {
  const { id, fit } = await homeOf(state, under, key);
  const home = state.keySets.getState().sets.find((set) => set.id === id);
  putSet(state, withUploaded(home, blankSet(state, fingerprint(under), 'Uploaded keys'), key, fit));
}
