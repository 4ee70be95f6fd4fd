import { BUILT_IN } from "./basic-functions.ts";
import { constantIn, FUNCTIONS, type FunctionEntry, type ParameterType, type Scope } from "./catalog.ts";
import { toBoolean, toInt, toMap, toText } from "./coerce.ts";
import type { Environment } from "./environment.ts";
import { ElError, fail, placed, type Range } from "./error.ts";
import { callError, notAVariable, undefinedVariable } from "./name-errors.ts";
import { BINARY, member, UNARY } from "./operators.ts";
import type { Binary, Call, Expression, Variable } from "./syntax.ts";
import type { Value } from "./value.ts";

export type Evaluator<T = Value> = (environment: Environment) => T;
type Callable = (this: Environment, ...args: Value[]) => Value;

const COERCIONS: Readonly<Record<ParameterType, (value: Value) => Value>> = {
  string: toText,
  int: toInt,
  map: toMap,
  any: (value) => value,
};

/** Throws what Oozie finds before it evaluates anything: a wrong call, even in a branch that is not taken. */
export function compile(node: Expression, scope: Scope): Evaluator {
  const evaluator = compileNode(node, scope);
  const wholeName = nameSpelledBy(node);
  if (wholeName === undefined) return evaluator;
  return (environment) => {
    try {
      return evaluator(environment);
    } catch (thrown) {
      const meantAsName = thrown instanceof ElError && environment.variable(wholeName) !== undefined;
      throw meantAsName ? notAVariable(wholeName, node.start, scope, [wholeName]) : thrown;
    }
  };
}

/** `a.b-c`, if the node is exactly such a run of words. */
function nameSpelledBy(node: Expression): string | undefined {
  let first = node;
  while (first.kind === "member" || first.kind === "binary")
    first = first.kind === "member" ? first.target : first.left;
  const spelled = first !== node && first.kind === "variable" ? first.wholeName : undefined;
  return spelled?.length === node.end - first.start ? spelled : undefined;
}

function compileNode(node: Expression, scope: Scope): Evaluator {
  switch (node.kind) {
    case "literal": {
      const { value } = node;
      return () => value;
    }
    case "variable":
      return compileVariable(node, scope);
    case "member":
      return combine(compile(node.target, scope), compile(node.key, scope), member, node, null);
    case "call":
      return compileCall(node, scope);
    case "unary":
      return convert(node.operand, scope, UNARY[node.operator]);
    case "binary":
      return compileBinary(node, scope);
    case "conditional": {
      const condition = convert(node.condition, scope, toBoolean);
      const [whenTrue, whenFalse] = [compile(node.whenTrue, scope), compile(node.whenFalse, scope)];
      return (environment) => (condition(environment) ? whenTrue(environment) : whenFalse(environment));
    }
    case "list": {
      const items = node.items.map((item) => compile(item, scope));
      return (environment) => items.map((item) => item(environment));
    }
    case "map": {
      const entries = node.entries.map(([key, value]) => [convert(key, scope, toText), compile(value, scope)] as const);
      return (environment) => new Map(entries.map(([key, value]) => [key(environment), value(environment)]));
    }
  }
}

function convert<T>(node: Expression, scope: Scope, conversion: (value: Value) => T): Evaluator<T> {
  const operand = compile(node, scope);
  return (environment) => {
    try {
      return conversion(operand(environment));
    } catch (thrown) {
      throw placed(thrown, node);
    }
  };
}

/** When the left side is null and `ifNull` is given, that is the answer and the right side is not evaluated. */
function combine(
  left: Evaluator,
  right: Evaluator,
  operation: (left: Value, right: Value) => Value,
  at: Range,
  ifNull?: Value,
): Evaluator {
  return (environment) => {
    try {
      const first = left(environment);
      return first === null && ifNull !== undefined ? ifNull : operation(first, right(environment));
    } catch (thrown) {
      throw placed(thrown, at);
    }
  };
}

function compileVariable(node: Variable, scope: Scope): Evaluator {
  const { name } = node;
  const constant = constantIn(scope, name);
  return (environment) => {
    const value = environment.variable(name);
    if (value !== undefined) return value;
    if (constant !== undefined) return constant;
    throw undefinedVariable(node, scope, environment.variableNames?.());
  };
}

function compileBinary(node: Binary, scope: Scope): Evaluator {
  const { operator } = node;
  if (operator === "&&" || operator === "||") {
    const [left, right] = [convert(node.left, scope, toBoolean), convert(node.right, scope, toBoolean)];
    if (operator === "&&") return (environment) => left(environment) && right(environment);
    return (environment) => left(environment) || right(environment);
  }
  const ifNull = operator === "<" || operator === ">" ? false : undefined;
  return combine(compile(node.left, scope), compile(node.right, scope), BINARY[operator], node, ifNull);
}

function compileCall(node: Call, scope: Scope): Evaluator {
  const { name } = node;
  const mistake = callError(node, scope);
  // An unknown name without a prefix could be a variable that holds a function, so Oozie fails only on reaching it.
  if (mistake?.kind === "unknown-function" && !name.includes(":")) {
    for (const argument of node.args) compile(argument, scope);
    return () => {
      throw new ElError(mistake.kind, mistake.message, mistake, mistake);
    };
  }
  if (mistake) throw mistake;
  const { parameters } = FUNCTIONS.get(name) as FunctionEntry;
  const args = parameters.map(({ type }, index) => convert(node.args[index] as Expression, scope, COERCIONS[type]));
  const [first, second, third] = args;
  const builtIn = BUILT_IN[name];
  return (environment) => {
    try {
      const implementation = (environment.functions?.[name] ?? builtIn) as Callable | undefined;
      if (!implementation) return fail(`${name} has no value here`);
      if (!first) return implementation.call(environment);
      if (!second) return implementation.call(environment, first(environment));
      if (!third) return implementation.call(environment, first(environment), second(environment));
      return implementation.call(environment, ...args.map((argument) => argument(environment)));
    } catch (thrown) {
      throw placed(thrown, node);
    }
  };
}
