import { literal, readCharacter, readClass, readNamedClass } from "./regex-classes.ts";
import { RegexReader } from "./regex-reader.ts";

/** Keeps the recursion here, and in the JavaScript engine, shallow. */
export const MAX_PATTERN_LENGTH = 1000;

export interface Translation {
  /** Java's group n is the named group `g<n>` here, because the translation adds groups of its own. */
  readonly regex: RegExp;
  readonly groupCount: number;
  readonly groupNumbers: ReadonlyMap<string, number>;
  /** Groups in a loop whose last pass may skip them or be empty. Java and JavaScript give those different texts. */
  readonly unreliable: ReadonlySet<number>;
}

interface Piece {
  readonly source: string;
  readonly canBeEmpty: boolean;
  /** It tries matching nothing before matching something. Java then leaves a loop, and JavaScript goes on. */
  readonly emptyFirst?: boolean;
}

const LINE_BREAKS = "\\n\\r\\x85\\u2028\\u2029";
const WORD = "[\\p{L}\\p{Nd}_]";
const BOUNDARY = `(?<=${WORD})(?!${WORD})|(?<!${WORD})(?=${WORD})`;

export function translateRegex(pattern: string): Translation {
  return new Translator(pattern).translate();
}

class Translator {
  private readonly reader: RegexReader;
  private readonly groupNumbers = new Map<string, number>();
  private readonly unreliable = new Set<number>();
  /** The groups that are sure to have matched by the point reached. */
  private readonly certain = new Set<number>();
  private groupCount = 0;
  private atomicCount = 0;
  private lookbehinds = 0;

  constructor(pattern: string) {
    this.reader = new RegexReader(pattern);
    if (pattern.length > MAX_PATTERN_LENGTH) this.reader.unsupported(`more than ${MAX_PATTERN_LENGTH} characters`);
  }

  translate(): Translation {
    const { source } = this.alternatives();
    if (this.reader.sees(/\)/y)) this.reader.invalid("a ) closes nothing");
    const { groupCount, groupNumbers, unreliable } = this;
    return { regex: new RegExp(source, "gv"), groupCount, groupNumbers, unreliable };
  }

  private alternatives(): Piece {
    const before = this.groupCount;
    const branches = [this.sequence()];
    while (this.reader.accept(/\|/y)) {
      this.doubtGroupsAfter(before);
      branches.push(this.sequence());
      this.doubtGroupsAfter(before);
    }
    const source = branches.map((branch) => branch.source).join("|");
    const emptyFirst = branches.some(
      (branch) => branch.emptyFirst || (branch.canBeEmpty && branch !== branches.at(-1)),
    );
    return { source, canBeEmpty: branches.some((branch) => branch.canBeEmpty), emptyFirst };
  }

  private sequence(): Piece {
    const { reader } = this;
    const pieces: Piece[] = [];
    for (reader.skipComments(); !reader.sees(/[|)]|$/y); reader.skipComments()) {
      if (this.acceptFlags(/\(\?([a-zA-Z]*)(?:-([a-zA-Z]*))?\)/y)) continue;
      const before = this.groupCount;
      pieces.push(this.quantified(this.atom(), before));
    }
    const source = pieces.map((piece) => piece.source).join("");
    const canBeEmpty = pieces.every((piece) => piece.canBeEmpty);
    return { source, canBeEmpty, emptyFirst: canBeEmpty && pieces.some((piece) => piece.emptyFirst) };
  }

  private quantified(atom: Piece, groupsBefore: number): Piece {
    this.reader.skipComments();
    const [, quantifier, least, most, manner] = this.reader.accept(/([*+?]|\{(\d+)(?:,(\d*))?\})([?+]?)/y) ?? [];
    if (!quantifier) return atom;
    if (atom.emptyFirst) this.reader.unsupported(`${quantifier} on a group that prefers to match nothing`);
    if (Number(most || least) < Number(least)) this.reader.invalid(`${quantifier} runs backwards`);
    if (Number(most || least) >= 2 ** 31) this.reader.invalid(`${quantifier} is too large`);
    for (let group = groupsBefore + 1; quantifier !== "?" && group <= this.groupCount; group++) {
      if (atom.canBeEmpty || !this.certain.has(group)) this.unreliable.add(group);
    }
    const optional = quantifier === "*" || quantifier === "?" || Number(least) === 0;
    if (optional) this.doubtGroupsAfter(groupsBefore);
    const repeated = `(?:${atom.source})${quantifier}`;
    const source = manner === "+" ? this.atomic(repeated) : repeated + manner;
    const canBeEmpty = optional || atom.canBeEmpty;
    return { source, canBeEmpty, emptyFirst: canBeEmpty && manner === "?" };
  }

  private atom(): Piece {
    const { reader } = this;
    if (reader.sees(/\(/y)) return this.group();
    // Java lets a count repeat nothing, as after another quantifier.
    if (reader.sees(/\{\d+(?:,\d*)?\}/y)) return { source: "", canBeEmpty: true };
    if (reader.sees(/[*+?{]/y)) reader.invalid(`"${reader.character("")}" has nothing to repeat`);
    const assertion = this.anchor() ?? this.backReference();
    return { source: assertion ?? this.consumer(), canBeEmpty: assertion !== undefined };
  }

  private consumer(): string {
    const { reader } = this;
    if (reader.accept(/\[/y)) return readClass(reader);
    if (reader.accept(/\./y)) return reader.has("s") ? "[\\s\\S]" : `[^${reader.has("d") ? "\\n" : LINE_BREAKS}]`;
    if (reader.accept(/\\R/y)) return `(?:\\r\\n|(?!\\r\\n)[\\v\\f${LINE_BREAKS}])`;
    if (reader.accept(/\\G/y)) reader.unsupported("\\G");
    return readNamedClass(reader) ?? literal(reader, readCharacter(reader));
  }

  private anchor(): string | undefined {
    const { reader } = this;
    const anchor = reader.accept(/[$^]|\\[AzZbB]/y)?.[0];
    if (!anchor) return undefined;
    if (anchor === "\\b" || anchor === "\\B") return `(?${anchor === "\\b" ? "=" : "!"}${BOUNDARY})`;
    if (anchor === "\\A" || (anchor === "^" && !reader.has("m"))) return "^";
    if (anchor === "\\z") return "$";
    const lineBreak = reader.has("d") ? "\\n" : `(?:\\r\\n|(?!\\r\\n)[${LINE_BREAKS}])`;
    const notInsideBreak = reader.has("d") ? "" : "(?!(?<=\\r)\\n)";
    if (anchor === "^") return `(?<=^|${lineBreak})${notInsideBreak}(?!$)`;
    return notInsideBreak + (anchor === "$" && reader.has("m") ? `(?=${lineBreak}|$)` : `(?=${lineBreak}?$)`);
  }

  private backReference(): string | undefined {
    const { reader } = this;
    const [, digit, name] = reader.accept(/\\(?:([1-9])|k<(\w+)>)/y) ?? [];
    if (!digit && !name) return undefined;
    let group = name ? (this.groupNumbers.get(name) ?? reader.invalid(`no group is named "${name}"`)) : Number(digit);
    // Another digit belongs to the number only if there is such a group.
    while (digit && group * 10 <= this.groupCount) {
      const next = reader.accept(new RegExp(`[0-${Math.min(9, this.groupCount - group * 10)}]`, "y"));
      if (!next) break;
      group = group * 10 + Number(next[0]);
    }
    if (reader.has("i") || this.lookbehinds > 0) reader.unsupported("a back reference under (?i) or in a look-behind");
    if (!this.certain.has(group) || this.unreliable.has(group)) {
      reader.unsupported("a back reference to a group that may not have matched");
    }
    return `\\k<g${group}>`;
  }

  private group(): Piece {
    const { reader } = this;
    const { flags } = reader;
    const before = this.groupCount;
    const [opening = "(?:", name] = this.acceptFlags(/\(\?([a-zA-Z]*)(?:-([a-zA-Z]*))?:/y)
      ? []
      : (reader.accept(/\((?:\?(?:<?[=!]|>|<([a-zA-Z][a-zA-Z\d]*)>)|(?!\?))/y) ?? reader.invalid("unknown kind of (?"));
    const number = opening === "(" || name ? ++this.groupCount : undefined;
    if (name && this.groupNumbers.has(name)) reader.invalid(`two groups are named "${name}"`);
    if (name) this.groupNumbers.set(name, this.groupCount);
    const behind = Number(opening === "(?<=" || opening === "(?<!");
    this.lookbehinds += behind;
    const { source, canBeEmpty, emptyFirst } = this.alternatives();
    this.lookbehinds -= behind;
    if (!reader.accept(/\)/y)) reader.invalid("a ( is never closed");
    reader.flags = flags;
    if (opening.endsWith("!")) this.doubtGroupsAfter(before);
    if (number) this.certain.add(number);
    if (opening === "(?>") return { source: this.atomic(source), canBeEmpty };
    if (/[=!]/.test(opening)) return { source: `${opening}${source})`, canBeEmpty: true };
    return { source: `${number ? `(?<g${number}>` : opening}${source})`, canBeEmpty, emptyFirst };
  }

  /** A look-ahead never gives back what it took, so matching its text again is an atomic group. */
  private atomic(source: string): string {
    if (this.lookbehinds > 0) this.reader.unsupported("a possessive or atomic match in a look-behind");
    const name = `a${++this.atomicCount}`;
    return `(?=(?<${name}>${source}))\\k<${name}>`;
  }

  private acceptFlags(syntax: RegExp): boolean {
    const { reader } = this;
    const [found, on = "", off = ""] = reader.accept(syntax) ?? [];
    if (!found) return false;
    if (/[^idmsuxU]/.test(on + off)) reader.invalid(`unknown flag in ${found}`);
    if (on.includes("U")) reader.unsupported("the flag (?U)");
    reader.flags = [...new Set(reader.flags + on)].filter((flag) => !off.includes(flag)).join("");
    return true;
  }

  private doubtGroupsAfter(last: number): void {
    for (let group = last + 1; group <= this.groupCount; group++) this.certain.delete(group);
  }
}
