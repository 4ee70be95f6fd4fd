/** The value for a key, made and kept if there is none. With a limit, the oldest entry makes room. */
export function entry<K, V>(map: Map<K, V>, key: K, make: () => V, limit = Number.POSITIVE_INFINITY): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    if (map.size >= limit) map.delete(map.keys().next().value as K);
    map.set(key, value);
  }
  return value;
}

/** Sets of values by key, where an empty set takes no room. */
export class Groups<K, V> {
  private readonly sets = new Map<K, Set<V>>();

  add(key: K, value: V): void {
    entry(this.sets, key, () => new Set<V>()).add(value);
  }

  remove(key: K, value: V): void {
    const set = this.sets.get(key);
    if (set?.delete(value) && set.size === 0) this.sets.delete(key);
  }

  get(key: K): V[] {
    return [...(this.sets.get(key) ?? [])];
  }
}

/** Runs at most so many pieces of work at once, and the rest in the order they came. */
export class Limiter {
  private readonly waiting = new Set<() => void>();

  constructor(private free: number) {}

  async run<T>(work: () => Promise<T>): Promise<T> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.waiting.add(resolve));
    try {
      return await work();
    } finally {
      const [next] = this.waiting;
      if (next && this.waiting.delete(next)) next();
      else this.free++;
    }
  }
}
