/** Some of a ciphertext's slots. */
export interface SlotSet {
  /** Tells sets apart in the key of a term. */
  key: string;
  /** One past its last slot. */
  end: number;
  /** 1 for each slot in it. Null where it is all the slots before `end`. */
  flags: Uint8Array | null;
}

export function leading(end: number): SlotSet {
  return { key: String(end), end, flags: null };
}

export const EVERY_SLOT = leading(Infinity);

export function has({ end, flags }: SlotSet, slot: number): boolean {
  return slot < end && (flags === null || flags[slot] === 1);
}

export function slotSetOf(flags: Uint8Array, key: string): SlotSet {
  const end = flags.lastIndexOf(1) + 1;
  return flags.subarray(0, end).includes(0) ? { key, end, flags } : leading(end);
}

export function isSubset(a: SlotSet, b: SlotSet): boolean {
  if (a.end > b.end) return false;
  if (b.flags === null || a.key === b.key) return true;
  for (let slot = 0; slot < a.end; slot += 1) if (b.flags[slot] === 0 && has(a, slot)) return false;
  return true;
}

export function intersection(a: SlotSet, b: SlotSet): SlotSet {
  if (isSubset(a, b)) return a;
  if (isSubset(b, a)) return b;
  const flags = new Uint8Array(Math.min(a.end, b.end)).map((_, slot) => Number(has(a, slot) && has(b, slot)));
  return slotSetOf(flags, `(${a.key}&${b.key})`);
}
