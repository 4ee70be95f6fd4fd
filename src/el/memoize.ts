/** In characters of key, with an allowance for each entry. Starting afresh is cheaper than tracking use. */
const CAPACITY = 1_000_000;
const ENTRY_COST = 100;

/** Remembers results in bounded memory. */
export function memoize<T extends object | boolean, Key extends string = string>(
  compute: (key: Key) => T,
): (key: Key) => T {
  const results = new Map<Key, T>();
  let used = 0;
  return (key) => {
    const known = results.get(key);
    if (known !== undefined) return known;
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

/** Remembers a result for as long as the object that it is about lives. */
export function memoizeWeakly<Key extends object, T extends object | string>(
  compute: (key: Key) => T,
): (key: Key) => T {
  const results = new WeakMap<Key, T>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as T;
  };
}
