/** In characters of key, with an allowance for each entry. Starting afresh is cheaper than tracking use. */
const CAPACITY = 1_000_000;
const ENTRY_COST = 100;

/** Remembers results in bounded memory. */
export function memoize<T extends object>(compute: (key: string) => T): (key: string) => T {
  const results = new Map<string, T>();
  let used = 0;
  return (key) => {
    const known = results.get(key);
    if (known) return known;
    const result = compute(key);
    if (used > CAPACITY) {
      results.clear();
      used = 0;
    }
    used += key.length + ENTRY_COST;
    results.set(key, result);
    return result;
  };
}
