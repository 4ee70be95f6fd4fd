import { fail, quote } from "./error.ts";

/** A position in a Java regular expression, and the inline flags that hold there. */
export class RegexReader {
  flags = "";
  private readonly text: string;
  private position = 0;

  constructor(private readonly pattern: string) {
    this.text = pattern.replace(/\\Q(.*?)(?:\\E|$)|\\./gs, (found, quoted: string | undefined) =>
      quoted === undefined ? found : Array.from(quoted, (character) => `\\x{${hexOf(character)}}`).join(""),
    );
  }

  /** Takes what `expected` matches next, if it does. A RegExp must be sticky. */
  accept(expected: RegExp): RegExpExecArray | null {
    expected.lastIndex = this.position;
    const match = expected.exec(this.text);
    if (match) this.position = expected.lastIndex;
    return match;
  }

  sees(expected: RegExp): boolean {
    expected.lastIndex = this.position;
    return expected.test(this.text);
  }

  character(ifNone: string): string {
    return this.accept(/./suy)?.[0] ?? this.invalid(ifNone);
  }

  has(flag: string): boolean {
    return this.flags.includes(flag);
  }

  skipComments(): void {
    if (this.has("x")) this.accept(/(?:[ \t-\r]|#[^\n\r]*)*/y);
  }

  invalid(reason: string): never {
    const hint = "To match a special character, put two backslashes before it, as in '\\\\['.";
    return fail(`bad regular expression ${quote(this.pattern)}: ${reason}`, hint);
  }

  unsupported(feature: string): never {
    return fail(
      `regular expression ${quote(this.pattern)} uses ${feature}, which is not supported`,
      "Rewrite it without.",
    );
  }
}

export function hexOf(character: string): string {
  return (character.codePointAt(0) as number).toString(16);
}
