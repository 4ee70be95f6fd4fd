// Comments that silence rules: "oozie-ignore: a, b" for what follows, and "oozie-ignore-file: a, b" for the file.
import type { Source, Span } from "../../diagnostics/source.ts";
import { memoizeWeakly } from "../../el/memoize.ts";

export interface Silencer {
  /** The comment from its keyword on. */
  readonly span: Span;
  readonly rules: readonly { readonly name: string; readonly span: Span }[];
  /** Findings that start in this range of the source are silenced. */
  readonly covers: Range;
}

type Range = readonly [start: number, end: number];

const KEYWORD = "oozie-ignore";
// Whatever follows the names is the author's reason.
const DIRECTIVE = /^(\s*)(oozie-ignore(-file)?(?![\w-])[: \t]*)((?:\w+(?:-\w+)*(?:\s*,\s*)?)*)/;
const MARKUP = /<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<\/?[^\s<>/](?:[^<>"']|"[^"<]*"|'[^'<]*')*>/gs;
// A comment does not continue past a backslash, but a property does.
const LOGICAL_LINE = /^[ \t\f]*(?:[#!](.*)|(?:\\[\s\S]|[^\\\n])+)/gm;

export const silencersOf: (source: Source) => Silencer[] = memoizeWeakly((source) => {
  if (!source.text.includes(KEYWORD)) return [];
  return /^\s*</.test(source.text) ? xmlSilencers(source) : propertiesSilencers(source);
});

export function isSilenced(rule: string, { source, start }: Span): boolean {
  return silencersOf(source).some(
    ({ rules, covers }) => covers[0] <= start && start < covers[1] && rules.some(({ name }) => name === rule),
  );
}

/** A comment covers the next element with all that is in it, or its own line if it stands at the end of one. */
function xmlSilencers(source: Source): Silencer[] {
  const pieces = Array.from(source.text.matchAll(MARKUP));
  return pieces.flatMap(({ 0: piece, index }, at) => {
    if (!piece.startsWith("<!--")) return [];
    return silencer(source, index + "<!--".length, piece.slice(4, -3), () => {
      const { line, column } = source.position(index);
      const around = source.lineText(line);
      const trails = /\S/.test(around.slice(0, column - 1)) && !/\S/.test(around.slice(column - 1 + piece.length));
      return trails ? [source.lineStart(line), index] : [index, endOfElement(pieces.slice(at)) ?? source.text.length];
    });
  });
}

function endOfElement(pieces: readonly RegExpExecArray[]): number | undefined {
  let depth = 0;
  for (const { 0: piece, index } of pieces) {
    if (/^<[!?]/.test(piece)) continue;
    if (piece.startsWith("</")) depth--;
    else if (!piece.endsWith("/>")) depth++;
    if (depth <= 0) return index + piece.length;
  }
  return undefined;
}

/** A comment covers the next property, with its continuation lines. */
function propertiesSilencers(source: Source): Silencer[] {
  const lines = Array.from(source.text.matchAll(LOGICAL_LINE));
  return lines.flatMap(({ 0: line, 1: comment, index }, at) => {
    if (comment === undefined) return [];
    return silencer(source, index + line.length - comment.length, comment, () => {
      const next = lines.slice(at).find((later) => later[1] === undefined && later[0].trim() !== "");
      return [index, next ? next.index + next[0].length + 1 : source.text.length];
    });
  });
}

function silencer(source: Source, offset: number, comment: string, following: () => Range): Silencer[] {
  const match = DIRECTIVE.exec(comment);
  if (!match) return [];
  const [whole, space = "", keyword = "", wholeFile, names = ""] = match;
  const namesAt = offset + space.length + keyword.length;
  const rules = Array.from(names.matchAll(/[\w-]+/g), ({ 0: name, index }) => ({
    name,
    span: source.span(namesAt + index, namesAt + index + name.length),
  }));
  const span = source.span(offset + space.length, offset + whole.trimEnd().length);
  return [{ span, rules, covers: wholeFile ? [0, Number.POSITIVE_INFINITY] : following() }];
}
