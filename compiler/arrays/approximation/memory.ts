const MOST_ENTRIES = 200;

/** Remembers fits by what they were asked for. Every edit compiles again, and a fit takes milliseconds. */
export function remembering<Result>(): (key: string, work: () => Result) => Result {
  const known = new Map<string, { result: Result }>();
  return (key, work) => {
    if (known.size >= MOST_ENTRIES) known.clear();
    const entry = known.get(key) ?? { result: work() };
    known.set(key, entry);
    return entry.result;
  };
}
