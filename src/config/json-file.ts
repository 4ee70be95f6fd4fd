import { error } from "../diagnostics/diagnostic.ts";
import { InvalidInput, messageOf } from "../diagnostics/failures.ts";
import type { Source, Span } from "../diagnostics/source.ts";

export function parseJson(source: Source): unknown {
  try {
    return JSON.parse(source.text);
  } catch (thrown) {
    const [, reason = "", position] = /^(.*?)(?: in JSON at position (\d+).*|, (?:\.\.\.)?".*)?$/s.exec(
      messageOf(thrown),
    ) as RegExpExecArray;
    const hint = "JSON takes double quotes, and has no comments and no comma after the last item.";
    const span = source.span(Number(position ?? 0));
    throw new InvalidInput([error("settings", span, `malformed JSON: ${reason}`, { hint })]);
  }
}

/** JSON.parse keeps no positions, so each key is looked for after the one that holds it. */
export function locate(source: Source, path: readonly string[]): Span {
  return path.reduce((outer, key) => {
    const written = JSON.stringify(key);
    const at = source.text.indexOf(written, outer.end);
    return at < 0 ? outer : source.span(at, at + written.length);
  }, source.span(0));
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
