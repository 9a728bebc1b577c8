import { writeNpz } from '../../formats/numpy/write.ts';
import { seeded } from './random.ts';

const PEOPLE = 1000;
const FEATURES = 64;
const CALLER = 417;

function ofLengthOne(vector: number[]): number[] {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}

/** Invented voiceprints, as .npz: the `known` ones, and a `caller`'s, which is one of them over a bad line. */
export function inventVoices(): Uint8Array {
  const random = seeded(1876);
  const voice = (): number[] => ofLengthOne(Array.from({ length: FEATURES }, () => random() - 0.5));
  const known = Array.from({ length: PEOPLE }, voice);
  const caller = ofLengthOne(voice().map((noise, index) => 0.6 * noise + (known[CALLER]?.[index] ?? 0)));
  return writeNpz([
    { name: 'known', shape: [PEOPLE, FEATURES], values: known.flat() },
    { name: 'caller', shape: [FEATURES], values: caller },
  ]);
}
