// Hadoop's glob syntax: ? * [abc] [a-z] [^a] [!a] {a,b} and \ to quote. Unlike in a shell, * matches a leading dot.
import { StorageError } from "./file-system.ts";

const MAX_BRACE_DEPTH = 20;
const MAX_ALTERNATIVES = 10_000;

type Piece =
  | { readonly kind: "literal"; readonly character: string }
  | { readonly kind: "one"; readonly accepts: (character: string) => boolean }
  | { readonly kind: "any" }
  | { readonly kind: "choice"; readonly options: readonly Piece[][] };

/** One segment of a path: a plain name, or a test for names. */
export type Segment = string | ((name: string) => boolean);

/** The paths that a pattern stands for. There are several when braces hold a `/`. */
export function parseGlob(pattern: string): Segment[][] {
  return spread(new GlobReader(pattern).sequence(0), pattern).map((pieces) => {
    const segments: Piece[][] = [[]];
    for (const piece of pieces) {
      if (isSlash(piece)) segments.push([]);
      else segments.at(-1)?.push(piece);
    }
    return segments.filter((segment) => segment.length > 0).map(toSegment);
  });
}

export function hasGlobSyntax(path: string): boolean {
  return /[*?[{\\]/.test(path);
}

class GlobReader {
  private readonly characters: readonly string[];
  private at = 0;

  constructor(private readonly pattern: string) {
    this.characters = [...pattern];
  }

  /** Inside braces it stops before the next `,` or `}`. */
  sequence(depth: number): Piece[] {
    const pieces: Piece[] = [];
    for (let next = this.characters[this.at]; next !== undefined; next = this.characters[this.at]) {
      if (depth > 0 && (next === "," || next === "}")) break;
      this.at++;
      if (next === "*") pieces.push({ kind: "any" });
      else if (next === "?") pieces.push({ kind: "one", accepts: () => true });
      else if (next === "[") pieces.push(this.characterClass());
      else if (next === "{") pieces.push(this.choice(depth + 1));
      else pieces.push({ kind: "literal", character: this.unquote(next) });
    }
    return pieces;
  }

  private choice(depth: number): Piece {
    if (depth > MAX_BRACE_DEPTH) throw illegal(this.pattern, `braces nest more than ${MAX_BRACE_DEPTH} deep`);
    const options = [this.sequence(depth)];
    while (this.take('a "{" is not closed') === ",") options.push(this.sequence(depth));
    return { kind: "choice", options };
  }

  private characterClass(): Piece {
    const take = (): string => this.take('a "[" is not closed');
    const negated = ["^", "!"].includes(this.characters[this.at] ?? "");
    if (negated) this.at++;
    const ranges: (readonly [string, string])[] = [];
    for (let next = take(); next !== "]" || ranges.length === 0; next = take()) {
      const low = this.unquote(next);
      const isRange = this.characters[this.at] === "-" && this.characters[this.at + 1] !== "]";
      if (isRange) this.at++;
      const high = isRange ? this.unquote(take()) : low;
      if (high < low) throw illegal(this.pattern, `the range "${low}-${high}" runs backwards`);
      ranges.push([low, high]);
    }
    return { kind: "one", accepts: (one) => ranges.some(([low, high]) => low <= one && one <= high) !== negated };
  }

  private unquote(character: string): string {
    return character === "\\" ? this.take('it ends with a "\\"') : character;
  }

  private take(otherwise: string): string {
    const next = this.characters[this.at++];
    if (next === undefined) throw illegal(this.pattern, otherwise);
    return next;
  }
}

function isSlash(piece: Piece): boolean {
  return piece.kind === "literal" && piece.character === "/";
}

function holdsSlash(piece: Piece): boolean {
  return piece.kind === "choice" ? piece.options.flat().some(holdsSlash) : isSlash(piece);
}

/** Only braces with a `/` are multiplied out. Otherwise `a/{,b}` would come to mean `a` itself. */
function spread(pieces: readonly Piece[], pattern: string): Piece[][] {
  let paths: Piece[][] = [[]];
  for (const piece of pieces) {
    if (piece.kind !== "choice" || !holdsSlash(piece)) {
      for (const path of paths) path.push(piece);
      continue;
    }
    const endings = piece.options.flatMap((option) => spread(option, pattern));
    if (paths.length * endings.length > MAX_ALTERNATIVES) {
      throw illegal(pattern, `its braces stand for more than ${MAX_ALTERNATIVES} paths`);
    }
    paths = paths.flatMap((path) => endings.map((ending) => [...path, ...ending]));
  }
  return paths;
}

function toSegment(pieces: readonly Piece[]): Segment {
  if (pieces.every((piece) => piece.kind === "literal")) return pieces.map(({ character }) => character).join("");
  return (name) => {
    const characters = [...name];
    return advance(pieces, characters, [0]).includes(characters.length);
  };
}

/** Every position at which the pieces can end. A regular expression would backtrack without end on `*a*a*a*a*a*b`. */
function advance(pieces: readonly Piece[], name: readonly string[], starts: readonly number[]): readonly number[] {
  let positions = starts;
  for (const piece of pieces) {
    if (positions.length > 0) positions = step(piece, name, positions);
  }
  return positions;
}

function step(piece: Piece, name: readonly string[], positions: readonly number[]): number[] {
  if (piece.kind === "choice") return [...new Set(piece.options.flatMap((each) => advance(each, name, positions)))];
  if (piece.kind === "any") {
    const first = Math.min(...positions);
    return Array.from({ length: name.length - first + 1 }, (_, index) => first + index);
  }
  const fits = (one: string): boolean => (piece.kind === "one" ? piece.accepts(one) : one === piece.character);
  return positions.filter((at) => at < name.length && fits(name[at] as string)).map((at) => at + 1);
}

function illegal(pattern: string, reason: string): StorageError {
  const hint = 'Put a "\\" before a character that is part of the name.';
  return new StorageError("invalid", `"${pattern}" is not a valid glob: ${reason}`, hint, "IOException");
}
