import { describe, expect, it } from 'vitest';
import { blankSet } from '../key-sets.ts';
import { freshState } from '../testing/state.ts';
import { type Fit, withGenerated, withoutKey, withUploaded } from './changes.ts';
import { readSteps } from './galois.ts';

const key = (mark: number) => Uint8Array.of(mark);
const generated = { ...blankSet(freshState(), 'p'), bytes: { secret: key(1), public: key(2) } };
const upload = (set, kind, mark, fit: Fit = null) =>
  withUploaded(set, blankSet(freshState(), 'p'), [kind, key(mark)], fit);

describe('an uploaded key', () => {
  it.each([
    ['secret', 'public'],
    ['public', 'secret'],
  ])('%s first, starts a set that its %s key completes', (first, second) => {
    const half = upload(generated, first, 3);
    expect(half.id).not.toBe(generated.id);
    expect(half.bytes).toEqual({ [first]: key(3) });
    expect(upload(half, second, 4, true)).toMatchObject({
      id: half.id,
      kept: true,
      bytes: { [first]: key(3), [second]: key(4) },
    });
  });

  it('never pushes out another secret key', () => {
    const first = upload(undefined, 'secret', 3);
    expect(upload(first, 'secret', 4).id).not.toBe(first.id);
    expect(upload(first, 'secret', 3, true).id).toBe(first.id);
  });

  it('takes along the evaluation keys that came ahead of it', () => {
    expect(upload(upload(generated, 'relin', 5), 'public', 6).bytes).toEqual({
      relin: key(5),
      public: key(6),
    });
  });

  it('goes back where it was removed, and rescued keys give way to it', () => {
    const without = withoutKey(generated, 'secret', { galois: key(9) });
    expect(without).toMatchObject({ removed: ['secret'], bytes: { public: key(2), galois: key(9) } });
    const back = upload(without, 'secret', 1, true);
    expect([back.id, back.removed, back.bytes]).toEqual([generated.id, [], generated.bytes]);
  });
});

it('generates a key again that was removed or uploaded', () => {
  const again = withGenerated(withoutKey(upload(generated, 'galois', 5), 'relin'), 'relin');
  expect(again).toMatchObject({ removed: [], extra: { relin: true } });
  expect(withGenerated(again, 'galois', 'all')).toMatchObject({ uploaded: [], extra: { galois: 'all' } });
  expect(withGenerated(again, 'galois', 'all').bytes).toEqual(generated.bytes);
});

it('reads Galois steps, each turn once', () => {
  expect(readSteps('[1, −2; 0 511 -1]', 1024)).toEqual({ steps: [1, -2, 0, -1], error: null });
  expect(readSteps('1, two', 1024).error).toContain('“two”');
  expect(readSteps('512', 1024).error).toContain('-511 to 511');
});
