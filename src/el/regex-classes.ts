import { hexOf, type RegexReader } from "./regex-reader.ts";

// Everything here gives JavaScript syntax for the `v` flag, under which classes nest and intersect as Java's do.

const SHORTHANDS: Readonly<Record<string, string>> = {
  d: "0-9",
  w: "a-zA-Z0-9_",
  s: " \\t-\\r",
  h: " \\t\\xa0\\u1680\\u180e\\u2000-\\u200a\\u202f\\u205f\\u3000",
  v: "\\n-\\r\\x85\\u2028\\u2029",
};

const CONTROLS: Readonly<Record<string, string>> = { t: "\t", n: "\n", r: "\r", f: "\f", a: "\x07", e: "\x1b" };

const NAMED_CLASSES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    Lower: "a-z",
    Upper: "A-Z",
    ASCII: "\\x00-\\x7f",
    Alpha: "a-zA-Z",
    Digit: "0-9",
    Alnum: "a-zA-Z0-9",
    Punct: "\\x21-\\x2f\\x3a-\\x40\\x5b-\\x60\\x7b-\\x7e",
    Graph: "\\x21-\\x7e",
    Print: "\\x20-\\x7e",
    Blank: " \\t",
    Cntrl: "\\x00-\\x1f\\x7f",
    XDigit: "0-9a-fA-F",
    Space: " \\t-\\r",
    javaLowerCase: "\\p{Lowercase}",
    javaUpperCase: "\\p{Uppercase}",
    javaDigit: "\\p{Nd}",
    javaLetter: "\\p{L}",
    javaLetterOrDigit: "\\p{L}\\p{Nd}",
    javaWhitespace: "\\t-\\r\\x1c-\\x1f[\\p{Z}--[\\xa0\\u2007\\u202f]]",
    IsAlphabetic: "\\p{Alphabetic}",
    IsIdeographic: "\\p{Ideographic}",
    IsLetter: "\\p{L}",
    IsLowercase: "\\p{Lowercase}",
    IsUppercase: "\\p{Uppercase}",
    IsPunctuation: "\\p{P}",
    IsControl: "\\p{Cc}",
    IsWhite_Space: "\\p{White_Space}",
    IsWhiteSpace: "\\p{White_Space}",
    IsDigit: "\\p{Nd}",
  }),
);

const escaped = (character: string): string => `\\u{${hexOf(character)}}`;

/** Case is folded here and not by the `i` flag, since Java's can cover part of a pattern and is ASCII unless told. */
function characterRange(reader: RegexReader, first: string, last: string): string {
  const [from, to] = [first.codePointAt(0) as number, last.codePointAt(0) as number];
  if (from > to) reader.invalid(`the range ${first}-${last} runs backwards`);
  let members = from === to ? escaped(first) : `${escaped(first)}-${escaped(last)}`;
  const lastCased = !reader.has("i") ? -1 : reader.has("u") ? 0xffff : 0x7f;
  for (let code = from; code <= Math.min(to, lastCased); code++) {
    const character = String.fromCodePoint(code);
    for (const other of [character.toLowerCase(), character.toUpperCase()]) {
      if (other !== character && other.length === 1) members += escaped(other);
    }
  }
  return members;
}

export function literal(reader: RegexReader, character: string): string {
  return `[${characterRange(reader, character, character)}]`;
}

/** `\d`, `\p{Alpha}` and the like, if one comes next. */
export function readNamedClass(reader: RegexReader): string | undefined {
  const [, shorthand, sign, braced, letter] =
    reader.accept(/\\(?:([dDwWsShHvV])|([pP])(?:\{(\w[\w=]*)\}|(\w)))/y) ?? [];
  const marker = shorthand ?? sign;
  if (!marker) return undefined;
  const members = SHORTHANDS[marker.toLowerCase()] ?? propertyMembers(reader, (braced ?? letter) as string);
  return `[${marker === marker.toUpperCase() ? "^" : ""}${members}]`;
}

function propertyMembers(reader: RegexReader, name: string): string {
  if (reader.has("i") && /Lower|Upper|L[lut]$/.test(name)) reader.unsupported(`\\p{${name}} under (?i)`);
  const category = /^(?:Is|gc=|general_category=)?([CLMNPSZ][a-z]?)$/.exec(name)?.[1];
  const script = /^(?:Is|sc=|script=)(\w+)$/.exec(name)?.[1];
  const members = NAMED_CLASSES.get(name) ?? (category ? `\\p{gc=${category}}` : `\\p{sc=${script}}`);
  try {
    new RegExp(`[${members}]`, "v");
    return members;
  } catch {
    return reader.unsupported(`the property \\p{${name}}`);
  }
}

/** One character, plain or escaped. */
export function readCharacter(reader: RegexReader): string {
  if (!reader.accept(/\\/y)) return reader.character("a [ is never closed");
  const pair = reader.accept(/u(d[89ab][\da-f]{2})\\u(d[c-f][\da-f]{2})/iy);
  if (pair) return String.fromCharCode(...pair.slice(1).map((half) => Number.parseInt(half, 16)));
  const hex = reader.accept(/(?:x[\da-fA-F]{2}|u[\da-fA-F]{4}|x\{0*(?:10|[\da-fA-F])?[\da-fA-F]{1,4}\})/y);
  if (hex) return String.fromCodePoint(Number.parseInt(hex[0].replace(/^[xu]\{?/, ""), 16));
  const octal = reader.accept(/0(?:[0-3][0-7]{2}|[0-7]{1,2})/y);
  if (octal) return String.fromCharCode(Number.parseInt(octal[0], 8));
  const control = reader.accept(/c./sy);
  if (control) return String.fromCharCode(control[0].charCodeAt(1) ^ 64);
  const character = reader.character("it ends in a backslash");
  return CONTROLS[character] ?? (/[a-z\d]/i.test(character) ? reader.invalid(`bad escape \\${character}`) : character);
}

/** The rest of a class whose `[` has been read. */
export function readClass(reader: RegexReader): string {
  const negated = reader.accept(/\^/y) ? "^" : "";
  const operands: string[] = [];
  let members = "";
  for (reader.skipComments(); (!members && operands.length === 0) || !reader.accept(/\]/y); reader.skipComments()) {
    // Java 8 and 9 disagree about how much a ^ negates.
    if (negated && reader.sees(/\[|&&/y)) reader.unsupported("a class or && inside [^...]");
    if (reader.accept(/&&/y)) {
      operands.push(members);
      members = "";
    } else members += reader.accept(/\[/y) ? readClass(reader) : (readNamedClass(reader) ?? readRange(reader));
  }
  if (operands.length === 0) return `[${negated}${members}]`;
  operands.push(members);
  if (operands.includes("")) reader.unsupported("&& with nothing on one side");
  return `[[${operands.join("]&&[")}]]`;
}

function readRange(reader: RegexReader): string {
  const first = readCharacter(reader);
  return characterRange(reader, first, reader.accept(/-(?![[\]])/y) ? readCharacter(reader) : first);
}
