import { Problem } from '../common/diagnostic.ts';

/** A script with chosen parameters may try many; only the latest results are worth their memory. */
const KEPT = 32;

export type Cache<T> = (owner: object, key: string, compute: () => T) => T;

/** Remembers results and problems for as long as their owner (a file's bytes) lives. */
export function createCache<T>(): Cache<T> {
  const owners = new WeakMap<object, Map<string, { value: T } | Problem>>();
  return (owner, key, compute) => {
    const results = owners.get(owner) ?? new Map<string, { value: T } | Problem>();
    owners.set(owner, results);
    const result = results.get(key) ?? attempt(compute);
    results.delete(key);
    results.set(key, result);
    if (results.size > KEPT) results.delete(results.keys().next().value ?? '');
    if (result instanceof Problem) throw result;
    return result.value;
  };
}

function attempt<T>(compute: () => T): { value: T } | Problem {
  try {
    return { value: compute() };
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}
