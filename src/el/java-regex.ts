import { fail, quote } from "./error.ts";
import { memoize } from "./memoize.ts";
import { type Translation, translateRegex } from "./regex-translate.ts";

/** Nested calls can square the length of a text each time. */
export const MAX_RESULT_LENGTH = 10_000_000;

const translated = memoize(translateRegex);

function checkLength(length: number): void {
  if (length > MAX_RESULT_LENGTH) fail(`the result is longer than ${MAX_RESULT_LENGTH} characters`);
}

function* matches(text: string, regex: RegExp): Generator<RegExpExecArray> {
  try {
    yield* text.matchAll(regex);
  } catch {
    fail(`the regular expression is too complex for a text of ${text.length} characters`, "Simplify it.");
  }
}

/** Java's `String.replaceAll`. As there, a bad replacement is noticed only when something matches. */
export function replaceAll(text: string, pattern: string, replacement: string): string {
  const translation = translated(pattern);
  let pieces: (string | number)[] | undefined;
  let [result, position] = ["", 0];
  for (const match of matches(text, translation.regex)) {
    pieces ??= parseReplacement(replacement, translation);
    result += text.slice(position, match.index);
    for (const piece of pieces) {
      result += typeof piece === "string" ? piece : piece === 0 ? match[0] : (match.groups?.[`g${piece}`] ?? "");
      checkLength(result.length);
    }
    position = match.index + match[0].length;
  }
  return result + text.slice(position);
}

/** Literal texts and group numbers. */
function parseReplacement(replacement: string, translation: Translation): (string | number)[] {
  const { groupCount, groupNumbers, unreliable } = translation;
  const refuse = (reason: string, hint = "For a dollar sign write \\\\$, and for a backslash \\\\\\\\."): never =>
    fail(`bad replacement ${quote(replacement)}: ${reason}`, hint);
  const reference = (group: number | undefined, written: string): number => {
    if (group === undefined || group > groupCount) return refuse(`there is no group ${written}`);
    if (!unreliable.has(group)) return group;
    return refuse(
      `group ${written} is repeated and may be skipped or empty, which is not supported`,
      "Capture the whole repetition instead.",
    );
  };
  const tokens = replacement.matchAll(/\\(.)|\$(\d+)|\$\{(\w+)\}|[^\\$]+|./gs);
  return [...tokens].flatMap(([found, escaped, digits, name]): (string | number)[] => {
    if (found === "\\") return refuse("it ends in a backslash");
    if (found === "$") return refuse("a $ must be followed by a group");
    if (name) return [reference(groupNumbers.get(name), name)];
    if (!digits) return [escaped ?? found];
    // The number is as long as there are groups for: with one group, $10 is group 1 and then a zero.
    let length = 1;
    while (length < digits.length && Number(digits.slice(0, length + 1)) <= groupCount) length++;
    return [reference(Number(digits.slice(0, length)), digits.slice(0, length)), digits.slice(length)];
  });
}

/** Java's `String.split`, which drops empty parts at the end, and a first one that an empty match would make. */
function split(text: string, pattern: string): string[] {
  const parts: string[] = [];
  let position = 0;
  for (const match of matches(text, translated(pattern).regex)) {
    if (match.index + match[0].length === 0) continue;
    parts.push(text.slice(position, match.index));
    position = match.index + match[0].length;
  }
  if (parts.length === 0) return [text];
  parts.push(text.slice(position));
  return parts.slice(0, parts.findLastIndex((part) => part !== "") + 1);
}

/** The delimiter is a regular expression for splitting, and plain text for joining again. */
export function appendAll(text: string, suffix: string, delimiter: string): string {
  const parts = split(text, delimiter);
  checkLength(text.length + parts.length * (suffix.length + delimiter.length));
  const leading = text.startsWith(delimiter) && parts[0] ? suffix : "";
  return leading + parts.map((part) => part + suffix).join(delimiter);
}
