const SHOWN_AT_EACH_END = 6;

/** Nodes joined by arrows, with the middle of a long path left out. */
export function pathText(names: readonly string[]): string {
  const hidden = names.length - 2 * SHOWN_AT_EACH_END;
  const shown =
    hidden > 1 ? [...names.slice(0, SHOWN_AT_EACH_END), `(${hidden} more)`, ...names.slice(-SHOWN_AT_EACH_END)] : names;
  return shown.join(" -> ");
}
