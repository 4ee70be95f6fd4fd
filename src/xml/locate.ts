// The tree parser gives offsets for elements only. These find the rest, in text that is known to be well-formed.
import type { Span } from "../diagnostics/source.ts";

const ATTRIBUTE = /\s*([^\s=/>]+)\s*=\s*("[^"]*"|'[^']*')/y;
const ENTITIES: Readonly<Record<string, string>> = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };

export function decodeEntities(raw: string): string {
  if (!raw.includes("&")) return raw;
  return raw.replace(/&(#?)([^;]+);/g, (_, numeric: string, name: string) =>
    numeric ? String.fromCodePoint(Number(`0${name}`)) : (ENTITIES[name] ?? ""),
  );
}

export interface StartTag {
  readonly attributes: ReadonlyMap<string, { readonly name: Span; readonly value: Span }>;
  /** The offset after its `>`. */
  readonly end: number;
}

export function locateStartTag({ source, end: afterName }: Span): StartTag {
  const attributes = new Map<string, { name: Span; value: Span }>();
  let position = afterName;
  for (;;) {
    ATTRIBUTE.lastIndex = position;
    const [whole, name, quoted] = ATTRIBUTE.exec(source.text) ?? [];
    if (!whole || !name || !quoted) return { attributes, end: source.text.indexOf(">", position) + 1 };
    const start = position + whole.indexOf(name);
    position += whole.length;
    attributes.set(name, {
      name: source.span(start, start + name.length),
      value: source.span(position - quoted.length + 1, position - 1),
    });
  }
}

/** The offset of each decoded character in `content`, passing over comments, instructions and the `holes`. */
export function locateCharacters({ source, start, end }: Span, holes: readonly Span[] = []): number[] {
  const { text } = source;
  const offsets: number[] = [];
  let [position, afterLast, nextHole] = [start, start, 0];
  while (position < end) {
    if (text.startsWith("<![CDATA[", position)) {
      afterLast = text.indexOf("]]>", position);
      for (let inner = position + "<![CDATA[".length; inner < afterLast; inner++) offsets.push(inner);
      position = afterLast + "]]>".length;
    } else if (text.startsWith("<!--", position)) {
      position = text.indexOf("-->", position + "<!--".length) + "-->".length;
    } else if (text.startsWith("<?", position)) {
      position = text.indexOf("?>", position) + "?>".length;
    } else if (text[position] === "<") {
      position = holes[nextHole++]?.end ?? end;
    } else {
      afterLast = text[position] === "&" ? text.indexOf(";", position) + 1 : position + 1;
      for (const _ of decodeEntities(text.slice(position, afterLast)).split("")) offsets.push(position);
      position = afterLast;
    }
  }
  return [...offsets, afterLast];
}
