import { readFileSync } from "node:fs";

export interface Position {
  /** Both count from 1. */
  readonly line: number;
  readonly column: number;
}

/** A range of a source's text; `end` is exclusive. */
export interface Span {
  readonly source: Source;
  readonly start: number;
  readonly end: number;
}

/** A file's text as every parser sees it: no byte order mark, and `\n` for each line end. */
export class Source {
  readonly text: string;
  readonly hadByteOrderMark: boolean;
  private lineStarts: number[] | undefined;

  /** `path` is an absolute local path or a URI. */
  constructor(
    readonly path: string,
    content: string | Buffer,
  ) {
    const text = content.toString();
    this.hadByteOrderMark = text.startsWith("\uFEFF");
    this.text = text.slice(this.hadByteOrderMark ? 1 : 0).replace(/\r\n?/g, "\n");
  }

  static read(path: string): Source {
    return new Source(path, readFileSync(path));
  }

  span(start: number, end: number = start): Span {
    return { source: this, start, end };
  }

  position(offset: number): Position {
    const starts = this.starts();
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
  }

  lineStart(line: number): number {
    return this.starts()[line - 1] ?? this.text.length;
  }

  lineText(line: number): string {
    const start = this.lineStart(line);
    const end = this.text.indexOf("\n", start);
    return this.text.slice(start, end < 0 ? undefined : end);
  }

  private starts(): number[] {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), (match) => match.index + 1)];
    return this.lineStarts;
  }
}
