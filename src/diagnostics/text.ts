import type { Source, Span } from "./source.ts";

/**
 * A value read from a file, which can say where each of its characters was written. Escapes, CDATA and continuation
 * lines make that more than an addition, so it is worked out only when a finding needs it.
 */
export class Text {
  private knownOffsets: readonly number[] | undefined;

  /** `findOffsets` gives the source offset of each character of `value`, and then one for its end. */
  constructor(
    readonly value: string,
    readonly source: Source,
    private readonly findOffsets: () => readonly number[],
  ) {}

  /** A value that stands in the source exactly as it is. */
  static verbatim(source: Source, start: number, end: number): Text {
    const offsets = (): number[] => Array.from({ length: end - start + 1 }, (_, index) => start + index);
    return new Text(source.text.slice(start, end), source, offsets);
  }

  get span(): Span {
    return this.spanOf(0, this.value.length);
  }

  /** Where `value.slice(from, to)` was written. */
  spanOf(from: number, to: number): Span {
    const offsets = this.offsets();
    const at = (index: number): number => offsets[Math.min(index, offsets.length - 1)] ?? 0;
    return this.source.span(at(from), at(to));
  }

  slice(from: number, to: number): Text {
    return new Text(this.value.slice(from, to), this.source, () => this.offsets().slice(from, to + 1));
  }

  trim(): Text {
    const trimmed = javaTrim(this.value);
    if (trimmed.length === this.value.length) return this;
    const from = this.value.indexOf(trimmed);
    return this.slice(from, from + trimmed.length);
  }

  private offsets(): readonly number[] {
    this.knownOffsets ??= this.findOffsets();
    return this.knownOffsets;
  }
}

/** Java's `trim`, which Oozie uses everywhere: it keeps no-break and other Unicode spaces. */
export function javaTrim(value: string): string {
  let [from, to] = [0, value.length];
  while (from < to && value.charCodeAt(from) <= 32) from++;
  while (to > from && value.charCodeAt(to - 1) <= 32) to--;
  return value.slice(from, to);
}
