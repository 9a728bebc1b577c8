import type { ZodMiniType } from 'zod/mini';
import { create, type StoreApi, type UseBoundStore } from 'zustand';

export interface Stored<Value> {
  use: UseBoundStore<StoreApi<{ value: Value; unsaved: boolean }>>;
  update(change: (value: Value) => Value): void;
}

/**
 * A value in localStorage that lives on in memory where storage is forbidden or full.
 * The version is part of the key, so that an older release never overwrites a newer one's.
 */
export function stored<Value>(
  name: string,
  version: number,
  shape: ZodMiniType<Value>,
  empty: Value,
): Stored<Value> {
  const key = `ringside.${name}.v${version}`;

  function read(): Value | undefined {
    try {
      return shape.safeParse(JSON.parse(localStorage.getItem(key) ?? 'null')).data;
    } catch {
      return undefined;
    }
  }

  function write(value: Value): boolean {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  const use = create(() => ({ value: read() ?? empty, unsaved: false }));
  return {
    use,
    update(change) {
      const held = use.getState();
      // Another tab may have written since this one last looked.
      const value = change(held.unsaved ? held.value : (read() ?? held.value));
      use.setState({ value, unsaved: !write(value) });
    },
  };
}
