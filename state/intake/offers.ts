import { fingerprint } from '../../formats/parameters/facts.ts';
import type { Finding, SealContents } from '../../workers/files/findings.ts';
import { attachFile } from '../files.ts';
import { KEY_NAMES } from '../keys/rows.ts';
import type { State } from '../state.ts';
import { openWorkspaceFile } from '../workspace-file.ts';
import {
  addImage,
  addStep,
  adoptSealFile,
  currentParameters,
  openScript,
  standingOf,
  supply,
} from './use.ts';

/** The one thing that a file is most likely wanted for. */
export interface Offer {
  label: string;
  /** What else it would change. */
  note?: string;
  /** `length` is how many of a value's slots are in use, where the user has said so. */
  take: (length?: number) => Promise<void> | void;
  /** Where "Use all" gets to it: parameters, then keys, then what needs them. Null where it leaves the workspace. */
  order: number | null;
}

const KEY_ORDER = { secret: 1, public: 2, relin: 3, galois: 3 };

function sealOffer(state: State, found: Finding<SealContents>): Offer | null {
  const { under, keys, value } = found;
  if (!under) return null;
  const current = currentParameters(state);
  const moves = !current || fingerprint(current) !== fingerprint(under);
  const take = (length?: number): Promise<void> => adoptSealFile(state, found, length);
  const [kind] = keys[0] ?? [];
  if (!kind && !value) return { label: 'Use these parameters', take, order: 0 };
  const offer = { take, ...(moves && { note: "Using it sets the script's parameters to these." }) };
  if (!kind) return { ...offer, label: 'Add as a step', order: 4 };
  return {
    ...offer,
    label: keys.length > 1 ? 'Use these keys' : `Use as ${KEY_NAMES[kind]}`,
    order: KEY_ORDER[kind],
  };
}

function isAttachable({ kind }: Finding): boolean {
  return ['seal', 'table', 'numbers', 'image', 'arrays', 'model', 'weights'].includes(kind);
}

function suppliedOffer(state: State, found: Finding): Offer | null {
  const standing = isAttachable(found) ? standingOf(state, found) : 'new';
  const offer = { take: () => supply(state, found), order: 0 };
  if (standing === 'missing') return { ...offer, label: 'Attach', note: 'The script asks for this file.' };
  if (standing === 'changed')
    return { ...offer, label: 'Replace', note: 'The script uses another file of this name.' };
  return null;
}

function attachOffer(state: State, found: Finding): Offer | null {
  const take = (): void => void attachFile(state, found.name, found.bytes);
  return standingOf(state, found) === 'new' ? { label: 'Attach only', take, order: 4 } : null;
}

/** Whether a model's card leads to a run. A script that came with it says itself what is to be done. */
export function offersTrial(found: Finding, all: readonly Finding[]): found is Finding & { kind: 'model' } {
  if (found.kind !== 'model' || all.some(({ kind }) => kind === 'script')) return false;
  return !found.model.refusal && found.model.layers.every(({ refusal }) => !refusal);
}

function freshOffer(state: State, found: Finding, all: readonly Finding[]): Offer | null {
  switch (found.kind) {
    case 'seal':
      return sealOffer(state, found);
    case 'image':
      return { label: 'Add as an input', take: () => addImage(state, found), order: 4 };
    case 'numbers':
      if (found.list === null) return null;
      return {
        label: 'Add as an input',
        take: () => void addStep(state, 'data', `encrypt(${found.list})`),
        order: 4,
      };
    case 'script': {
      const others = all.filter(isAttachable);
      const label = others.length > 0 ? 'Open with these files' : 'Open';
      return {
        label,
        note: 'It opens as a workspace of its own.',
        take: () => openScript(state, found.name, found.text, others),
        order: null,
      };
    }
    case 'lesson': {
      const file = new File([found.text], found.name);
      return {
        label: 'Open as a lesson',
        take: async () => (await import('../course/opening.ts')).openLessonFile(state, file),
        order: null,
      };
    }
    case 'request':
    case 'reply':
      return {
        label: 'Open in Two parties',
        take: async () => (await import('../parties.ts')).openMessageFile(state, found.name, found.bytes),
        order: null,
      };
    case 'workspace':
      return found.locked
        ? null
        : { label: 'Open', take: () => openWorkspaceFile(state, found.name, found.bytes, null), order: null };
    default:
      return isAttachable(found) ? attachOffer(state, found) : null;
  }
}

export function offerFor(state: State, found: Finding, all: readonly Finding[]): Offer | null {
  return suppliedOffer(state, found) ?? freshOffer(state, found, all);
}
