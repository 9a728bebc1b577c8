import fc from 'fast-check';
import { Problem } from '../../common/diagnostic.ts';

export const SEED = 20240607;

/** The problem that a call throws. Anything else, a result too, fails the test. */
export function problemOf(call) {
  try {
    call();
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
  throw new Error('It was accepted.');
}

/** The result, or null for a clear error. A crash fails the test. */
export function resultOrProblem(call) {
  try {
    return call();
  } catch (error) {
    if (
      error instanceof Problem &&
      !/undefined|NaN|\[object/.test(error.message.replace(/".*"|gives NaN/g, ''))
    )
      return null;
    throw error;
  }
}

export function patched(bytes, offset, values) {
  const copy = Uint8Array.from(bytes);
  copy.set(values, offset);
  return copy;
}

export function joined(...parts) {
  return Uint8Array.from(Buffer.concat(parts.map((part) => Buffer.from(part))));
}

/** Cut, changed, lengthened or with a piece missing. Both ends get more than their share: the fields are there. */
export function damagedCopies(bytes) {
  const last = bytes.length - 1;
  const near = Math.min(last, 160);
  const place = fc.oneof(
    fc.nat(near),
    fc.nat(last),
    fc.nat(near).map((back) => last - back),
  );
  const some = fc.uint8Array({ minLength: 1, maxLength: 8 });
  return fc.oneof(
    place.map((at) => bytes.slice(0, at)),
    fc.tuple(place, fc.nat(7)).map(([at, bit]) => patched(bytes, at, [bytes[at] ^ (1 << bit)])),
    fc.tuple(place, some).map(([at, values]) => patched(bytes, at, values.subarray(0, bytes.length - at))),
    fc.tuple(place, fc.constantFrom(0, 255)).map(([at, byte]) => bytes.slice().fill(byte, at, at + 8)),
    fc.tuple(place, some).map(([at, values]) => joined(bytes.subarray(0, at), values, bytes.subarray(at))),
    fc
      .tuple(place, fc.nat(40))
      .map(([at, gap]) => joined(bytes.subarray(0, at), bytes.subarray(at + gap + 1))),
  );
}
