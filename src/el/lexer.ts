import { ElError, quote, type Range } from "./error.ts";

export interface Token extends Range {
  readonly kind: "name" | "integer" | "double" | "string" | "symbol" | "end";
  /** For a string, its value. For a word such as `div`, its symbol. */
  readonly text: string;
}

/** Bounds the height of a tree, and so the stack that anything needs to walk it. */
export const MAX_TOKENS = 2000;

const WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({ and: "&&", or: "||", not: "!", eq: "==", ne: "!=", lt: "<", gt: ">", le: "<=", ge: ">=" })
    .concat(Object.entries({ div: "/", mod: "%" }))
    .concat(["empty", "instanceof", "true", "false", "null"].map((word) => [word, word])),
);

const SPACE = /[ \t\r\n]*/y;
const ASCII_NAME = /[A-Za-z_$#][\w$#]*/y;
const NUMBER = /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?/y;
const SYMBOL = /->|\+=|[=!<>]=|&&|\|\||[-+*/%<>!?:;.,=()[\]{}]/y;
const STRING_STOP = /['"\\]/g;

/** Unicode classes are slow to build, so the pattern is made only for text that needs it. */
function unicodeName(): RegExp {
  return /[\p{L}\p{Sc}\p{Pc}#][\p{L}\p{Sc}\p{Pc}\p{Nd}#]*/uy;
}

export function isReservedWord(name: string): boolean {
  return WORDS.has(name);
}

export function syntaxError(message: string, at: Range, hint?: string): ElError {
  return new ElError("syntax", message, at, { hint });
}

function matchAt(pattern: RegExp, text: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

/** The tokens after the `${` at `opening`, up to its own `}` or else an end token. */
export function tokenize(text: string, opening: number): Token[] {
  const tokens: Token[] = [];
  let position = opening + 2;
  for (let braces = 1; braces > 0; ) {
    const token = readToken(text, position + matchAt(SPACE, text, position).length);
    if (tokens.push(token) > MAX_TOKENS) {
      const at = { start: opening, end: opening + 2 };
      throw syntaxError(`expression has more than ${MAX_TOKENS} tokens`, at, "Split it into several expressions.");
    }
    if (token.kind === "end") break;
    if (token.kind === "symbol") braces += Number(token.text === "{") - Number(token.text === "}");
    position = token.end;
  }
  return tokens;
}

function readToken(text: string, start: number): Token {
  const token = (kind: Token["kind"], written: string, value: string = written): Token => ({
    kind,
    text: value,
    start,
    end: start + written.length,
  });
  if (start >= text.length) return token("end", "");
  if (text[start] === "'" || text[start] === '"') return readString(text, start);
  let name = matchAt(ASCII_NAME, text, start);
  if (text.charCodeAt(start + name.length) > 127) name = matchAt(unicodeName(), text, start);
  if (name) return WORDS.has(name) ? token("symbol", name, WORDS.get(name)) : token("name", name);
  const number = matchAt(NUMBER, text, start);
  if (number) return token(/\D/.test(number) ? "double" : "integer", number);
  const symbol = matchAt(SYMBOL, text, start);
  if (symbol) return token("symbol", symbol);
  throw strayCharacter(text, start);
}

function readString(text: string, start: number): Token {
  let value = "";
  let from = start + 1;
  STRING_STOP.lastIndex = from;
  for (let stop = STRING_STOP.exec(text); stop; stop = STRING_STOP.exec(text)) {
    const { index } = stop;
    if (stop[0] === text[start])
      return { kind: "string", text: value + text.slice(from, index), start, end: index + 1 };
    if (stop[0] !== "\\" || index + 1 === text.length) continue;
    const escaped = text.charAt(index + 1);
    if (!"\\'\"".includes(escaped)) {
      const hint = `Only quotes and backslashes can be escaped. For a backslash, write two: \\\\${escaped}`;
      throw syntaxError(`unknown escape "\\${escaped}" in a string`, { start: index, end: index + 2 }, hint);
    }
    value += text.slice(from, index) + escaped;
    from = STRING_STOP.lastIndex = index + 2;
  }
  throw syntaxError("string is never closed", { start, end: start + 1 }, `End it with ${text[start]}.`);
}

function strayCharacter(text: string, start: number): ElError {
  const code = text.codePointAt(start) as number;
  const character = String.fromCodePoint(code);
  const shown = code > 32 && code < 127 ? quote(character) : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  let hint = "Put text in quotes, or outside the braces.";
  if ("‘’“”`´".includes(character)) hint = "Use straight quotes: ' or \".";
  else if (character === "&") hint = 'Write "and".';
  else if (character === "|") hint = 'Write "or".';
  else if (/\s/.test(character)) hint = "Replace it with an ordinary space.";
  return syntaxError(`unexpected character ${shown} in an expression`, { start, end: start + character.length }, hint);
}
