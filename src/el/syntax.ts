import type { Range } from "./error.ts";
import type { Double, Long } from "./value.ts";

export type ArithmeticOperator = "+" | "-" | "*" | "/" | "%";
export type ComparisonOperator = "==" | "!=" | "<" | ">" | "<=" | ">=";
/** Operators that have a word too (`div`, `eq`, `and`) are held as their symbol. */
export type BinaryOperator = ArithmeticOperator | ComparisonOperator | "+=" | "&&" | "||" | ";";
export type UnaryOperator = "-" | "!" | "empty";

export interface Literal extends Range {
  readonly kind: "literal";
  readonly value: null | boolean | string | Long | Double;
}

export interface Variable extends Range {
  readonly kind: "variable";
  readonly name: string;
  /** The dotted or hyphenated name that starts here, which is probably what was meant: `a.b-c` for `a`. */
  readonly wholeName: string;
}

/** `target.key` or `target[key]`. */
export interface Member extends Range {
  readonly kind: "member";
  readonly target: Expression;
  readonly key: Expression;
}

export interface Call extends Range {
  readonly kind: "call";
  /** With its prefix: `wf:conf`. */
  readonly name: string;
  readonly nameEnd: number;
  readonly args: readonly Expression[];
}

export interface Unary extends Range {
  readonly kind: "unary";
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

export interface Binary extends Range {
  readonly kind: "binary";
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Conditional extends Range {
  readonly kind: "conditional";
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export interface ListLiteral extends Range {
  readonly kind: "list";
  readonly items: readonly Expression[];
}

export interface MapLiteral extends Range {
  readonly kind: "map";
  readonly entries: readonly (readonly [key: Expression, value: Expression])[];
}

export type Expression = Literal | Variable | Member | Call | Unary | Binary | Conditional | ListLiteral | MapLiteral;

/** A piece of a template: text with its escapes undone, or one `${...}`, whose range takes in the braces. */
export type Part = string | (Range & { readonly expression: Expression });

/** In the order in which they are written. */
export function childrenOf(node: Expression): readonly Expression[] {
  switch (node.kind) {
    case "literal":
    case "variable":
      return [];
    case "member":
      return [node.target, node.key];
    case "call":
      return node.args;
    case "unary":
      return [node.operand];
    case "binary":
      return [node.left, node.right];
    case "conditional":
      return [node.condition, node.whenTrue, node.whenFalse];
    case "list":
      return node.items;
    case "map":
      return node.entries.flat();
  }
}
