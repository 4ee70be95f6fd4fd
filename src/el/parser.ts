import { type ElError, quote, type Range } from "./error.ts";
import { syntaxError, type Token, tokenize } from "./lexer.ts";
import type { BinaryOperator, Call, Expression, Literal, Part, UnaryOperator } from "./syntax.ts";
import { explainUnexpected } from "./syntax-errors.ts";
import { Double, parseLong } from "./value.ts";

export const MAX_NESTING = 200;

const PRECEDENCE: ReadonlyMap<string, number> = new Map(
  ["||", "&&", "== !=", "< > <= >=", "+=", "+ -", "* / %"].flatMap((operators, level) =>
    operators.split(" ").map((operator) => [operator, level] as const),
  ),
);
const KEYWORD_VALUES: Readonly<Record<string, boolean | null>> = { true: true, false: false, null: null };
const NAME_TAIL = /(?:[.-][\w$]+){0,100}/y;

/** Splits text into literal pieces and parsed expressions. */
export function parseTemplate(text: string): Part[] {
  const parts: Part[] = [];
  const openings = /[$#]\{/g;
  let [literal, position] = ["", 0];
  let sigil: string | undefined;
  for (let match = openings.exec(text); match; match = openings.exec(text)) {
    const start = match.index;
    const escaped = text[start - 1] === "\\";
    literal += text.slice(position, escaped ? start - 1 : start);
    position = start;
    if (escaped) continue;
    sigil ??= text[start];
    if (text[start] !== sigil) {
      const hint = "Use one of them, or put a backslash before the one that is meant as text.";
      throw syntaxError("one text cannot hold both ${...} and #{...}", { start, end: start + 2 }, hint);
    }
    if (literal) parts.push(literal);
    const part = new Parser(text, start).parse();
    parts.push(part);
    literal = "";
    position = openings.lastIndex = part.end;
  }
  literal += text.slice(position);
  return literal ? [...parts, literal] : parts;
}

function literalValue(token: Token): Literal["value"] | undefined {
  if (token.kind === "string") return token.text;
  if (token.kind === "double") return new Double(Number(token.text));
  if (token.kind !== "integer") return KEYWORD_VALUES[token.text];
  const value = parseLong(token.text);
  if (value !== undefined) return value;
  throw syntaxError(`number ${quote(token.text)} does not fit in 64 bits`, token, "Put it in quotes.");
}

class Parser {
  private readonly tokens: readonly Token[];
  private index = 0;
  private nesting = 0;
  private lastCall: Call | undefined;

  constructor(
    private readonly text: string,
    private readonly opening: number,
  ) {
    this.tokens = tokenize(text, opening);
  }

  parse(): Range & { expression: Expression } {
    const expression = this.sequence();
    this.expect("}");
    return { expression, ...this.since(this.opening) };
  }

  private sequence(): Expression {
    let left = this.conditional();
    while (this.accept(";")) {
      left = { kind: "binary", operator: ";", left, right: this.conditional(), ...this.since(left.start) };
    }
    return left;
  }

  private conditional(): Expression {
    if (++this.nesting > MAX_NESTING) {
      throw syntaxError(`expression is nested more than ${MAX_NESTING} deep`, this.peek(), "Simplify it.");
    }
    const { start } = this.peek();
    let node = this.binary(0);
    if (this.accept("?")) {
      const whenTrue = this.conditional();
      this.expect(":");
      node = { kind: "conditional", condition: node, whenTrue, whenFalse: this.conditional(), ...this.since(start) };
    }
    this.nesting--;
    return node;
  }

  private binary(lowest: number): Expression {
    const { start } = this.peek();
    let left = this.unary();
    for (;;) {
      const { kind, text } = this.peek();
      const level = kind === "symbol" ? PRECEDENCE.get(text) : undefined;
      if (level === undefined || level < lowest) return left;
      this.index++;
      const right = this.binary(level + 1);
      left = { kind: "binary", operator: text as BinaryOperator, left, right, ...this.since(start) };
    }
  }

  private unary(): Expression {
    const prefixes: Token[] = [];
    while (this.sees("-") || this.sees("!") || this.sees("empty")) prefixes.push(this.take());
    return prefixes.reduceRight<Expression>(
      (operand, { text, start }) => ({ kind: "unary", operator: text as UnaryOperator, operand, ...this.since(start) }),
      this.members(),
    );
  }

  private members(): Expression {
    const { start } = this.peek();
    let target = this.primary();
    while (this.sees(".") || this.sees("[")) {
      const key = this.take().text === "." ? this.propertyName() : this.enclosed("]");
      if (this.sees("(")) {
        const hint = "Use functions instead, such as concat, trim and replaceAll.";
        throw syntaxError(`method call ${quote(`${this.written(key)}()`)} is not supported`, key, hint);
      }
      target = { kind: "member", target, key, ...this.since(start) };
    }
    return target;
  }

  private propertyName(): Expression {
    if (this.peek().kind !== "name") throw this.unexpected("a name");
    const { text, start, end } = this.take();
    return { kind: "literal", value: text, start, end };
  }

  private primary(): Expression {
    const { kind, start, end } = this.peek();
    if (kind === "name") return this.variableOrCall();
    if (this.accept("(")) return this.enclosed(")");
    if (this.accept("[")) return { kind: "list", items: this.listOf(() => this.sequence(), "]"), ...this.since(start) };
    if (this.accept("{")) return { kind: "map", entries: this.listOf(() => this.entry(), "}"), ...this.since(start) };
    const value = literalValue(this.peek());
    if (value === undefined) throw this.unexpected("a value");
    this.index++;
    return { kind: "literal", value, start, end };
  }

  private variableOrCall(): Expression {
    const { text, start, end } = this.take();
    const prefixed = this.sees(":") && this.peek(1).kind === "name" && this.sees("(", 2);
    if (!prefixed && !this.sees("(")) {
      NAME_TAIL.lastIndex = end;
      return { kind: "variable", name: text, wholeName: text + NAME_TAIL.exec(this.text)?.[0], start, end };
    }
    const name = prefixed ? `${text}${this.take().text}${this.take().text}` : text;
    const nameEnd = this.peek(-1).end;
    this.index++;
    this.lastCall = {
      kind: "call",
      name,
      nameEnd,
      args: this.listOf(() => this.sequence(), ")"),
      ...this.since(start),
    };
    return this.lastCall;
  }

  private entry(): [Expression, Expression] {
    const key = this.sequence();
    this.expect(":");
    return [key, this.sequence()];
  }

  private enclosed(closer: string): Expression {
    const inner = this.sequence();
    this.expect(closer);
    return inner;
  }

  private listOf<T>(item: () => T, closer: string): T[] {
    const items: T[] = [];
    if (this.accept(closer)) return items;
    do items.push(item());
    while (this.accept(","));
    this.expect(closer);
    return items;
  }

  private peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)] as Token;
  }

  private take(): Token {
    return this.tokens[this.index++] as Token;
  }

  private sees(symbol: string, ahead = 0): boolean {
    const { kind, text } = this.peek(ahead);
    return kind === "symbol" && text === symbol;
  }

  private accept(symbol: string): boolean {
    const seen = this.sees(symbol);
    if (seen) this.index++;
    return seen;
  }

  private expect(symbol: string): void {
    if (!this.accept(symbol)) throw this.unexpected(`"${symbol}"`);
  }

  private since(start: number): Range {
    return { start, end: (this.tokens[this.index - 1] as Token).end };
  }

  private written({ start, end }: Range): string {
    return this.text.slice(start, end);
  }

  private unexpected(wanted: string): ElError {
    const { opening, text, tokens, index, lastCall } = this;
    return explainUnexpected({ text, opening, tokens, index, lastCall, wanted });
  }
}
