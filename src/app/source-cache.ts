import type { Source } from "../diagnostics/source.ts";

const MOST_FILES = 2000;

/** Runs `parse` again for a path only when its text has changed. */
export function cachedBySource<T>(parse: (source: Source) => T): (source: Source) => T {
  const cache = new Map<string, { source: Source; result: T }>();
  return (source) => {
    const known = cache.get(source.path);
    if (known?.source.text === source.text && known.source.hadByteOrderMark === source.hadByteOrderMark) {
      return known.result;
    }
    if (cache.size >= MOST_FILES) cache.clear();
    const result = parse(source);
    cache.set(source.path, { source, result });
    return result;
  };
}
