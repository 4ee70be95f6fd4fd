import { CONSTANTS, constantIn, type Scope } from "./catalog.ts";
import { toText } from "./coerce.ts";
import type { ElError, Range } from "./error.ts";
import { callError, notAVariable, undefinedVariable } from "./name-errors.ts";
import { childrenOf, type Expression } from "./syntax.ts";
import type { Template } from "./template.ts";

export { notAVariable, undefinedVariable };

interface Use extends Range {
  readonly name: string;
  /** False in a branch of `?:` and on the right of `and` and `or`, which may never be evaluated. */
  readonly certain: boolean;
}

/** The range is that of `name`. `undefinedVariable(use, scope, names)` words the finding when nothing defines it. */
export interface VariableUse extends Use {
  /** Longer than `name` when a dotted or hyphenated name starts here. */
  readonly wholeName: string;
  /** The later words of a hyphenated name are variables too, but the first one's finding covers them. */
  readonly withinName: boolean;
}

export interface CallUse extends Use {
  /** `text` is there when the argument is a literal, or a negated number. */
  readonly args: readonly (Range & { readonly text?: string })[];
}

export interface TemplateCheck {
  /** Unknown and misplaced functions, and wrong numbers of arguments. */
  readonly errors: readonly ElError[];
  /** Constants of other scopes. Each is a mistake unless a property has the name in its `subject`. */
  readonly misplacedConstants: readonly ElError[];
  /** Every name that needs a property, which takes in misplaced constants but not the scope's own. */
  readonly variables: readonly VariableUse[];
  readonly calls: readonly CallUse[];
}

function literalText(node: Expression): string | undefined {
  if (node.kind === "literal") return toText(node.value);
  const negated = node.kind === "unary" && node.operator === "-" ? literalText(node.operand) : undefined;
  return negated && /^\d/.test(negated) ? `-${negated}` : undefined;
}

function branches(node: Expression): boolean {
  return node.kind === "conditional" || (node.kind === "binary" && (node.operator === "&&" || node.operator === "||"));
}

/** All that can be told about a template without evaluating it, in the order of its text. */
export function checkTemplate(template: Template, scope: Scope): TemplateCheck {
  const errors: ElError[] = [];
  const variables: VariableUse[] = [];
  const calls: CallUse[] = [];
  let nameEnd = 0;
  const visit = (node: Expression, certain: boolean): void => {
    const { start, end } = node;
    if (node.kind === "variable" && constantIn(scope, node.name) === undefined) {
      const { name, wholeName } = node;
      variables.push({ name, wholeName, withinName: start < nameEnd, certain, start, end });
      nameEnd = Math.max(nameEnd, start + wholeName.length);
    } else if (node.kind === "call") {
      const mistake = callError(node, scope);
      if (mistake) errors.push(mistake);
      const args = node.args.map((argument) => ({
        start: argument.start,
        end: argument.end,
        text: literalText(argument),
      }));
      calls.push({ name: node.name, args, certain, start, end });
    }
    for (const [index, child] of childrenOf(node).entries()) visit(child, certain && (index === 0 || !branches(node)));
  };
  for (const expression of template.expressions) visit(expression, true);
  const misplaced = variables.filter(({ name }) => CONSTANTS.has(name));
  return { errors, misplacedConstants: misplaced.map((use) => undefinedVariable(use, scope)), variables, calls };
}
