// A message copies a list number by number, and boxes each: a million hold up the page for half a second.
// So long lists travel as typed arrays, and become lists again only when they are read. Most the page only passes on.

import { transfer } from 'comlink';

declare const original: unique symbol;

export interface Packed<Value> {
  readonly [original]: Value;
}

interface PackedList {
  packedList: Float64Array | BigInt64Array;
}

const SHORTEST = 1024;

/** What each unpacked object came as. Messages are never changed, so it can travel on in that form. */
const sources = new WeakMap<object, object>();

function hasParts(value: object): boolean {
  return Array.isArray(value)
    ? typeof value[0] === 'object'
    : Object.getPrototypeOf(value) === Object.prototype;
}

/** Copies only the way to what `replace` changes, and what was one object stays one. A function becomes a getter. */
function replacing(
  root: object,
  replace: (value: object) => object | undefined,
  copied?: typeof sources,
): unknown {
  const changed = new Map<object, object>();
  function withParts(value: object): object {
    let copy: object | undefined;
    for (const key of Object.keys(value)) {
      const part = (value as Record<string, unknown>)[key];
      const own = typeof part === 'object' && part !== null ? visit(part) : part;
      if (Object.is(own, part)) continue;
      copy ??= Object.assign(Array.isArray(value) ? [] : {}, value);
      Object.defineProperty(
        copy,
        key,
        own instanceof Function ? { get: own as () => unknown } : { value: own },
      );
    }
    if (copy) copied?.set(copy, value);
    return copy ?? value;
  }
  function visit(value: object): object {
    const result = changed.get(value) ?? replace(value) ?? (hasParts(value) ? withParts(value) : value);
    if (result !== value) changed.set(value, result);
    return result;
  }
  return visit(root);
}

function packedList(list: object): PackedList | undefined {
  if (!Array.isArray(list) || list.length < SHORTEST) return undefined;
  if (list.every((value) => typeof value === 'number')) return { packedList: new Float64Array(list) };
  const fits = list.every((value) => typeof value === 'bigint' && BigInt.asIntN(64, value) === value);
  return fits ? { packedList: new BigInt64Array(list) } : undefined;
}

/** Unlike `Array.from`, this gives a list of unboxed floats. */
function floatsOf(packed: Float64Array): number[] {
  const list = Array<number>(packed.length);
  for (let index = 0; index < packed.length; index += 1) list[index] = packed[index] ?? 0;
  return list;
}

function readerOf({ packedList: packed }: Partial<PackedList>): (() => object) | undefined {
  let list: object | undefined;
  return packed && (() => (list ??= packed instanceof Float64Array ? floatsOf(packed) : Array.from(packed)));
}

/** For one message: the typed arrays are handed over with it. */
export function pack<Value extends object>(value: Value): Packed<Value> {
  const buffers: Transferable[] = [];
  const packed = replacing(value, (part) => {
    const list = packedList(part);
    if (list) buffers.push(list.packedList.buffer);
    return list ?? sources.get(part);
  });
  return transfer(packed as Packed<Value>, buffers);
}

export function unpack<Value>(packed: Packed<Value>): Value {
  return replacing(packed, readerOf, sources) as Value;
}
