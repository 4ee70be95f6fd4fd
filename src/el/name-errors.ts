import { didYouMean, nearestName } from "../diagnostics/near-names.ts";
import { CONSTANTS, constantIn, FUNCTIONS, functionIn, SCOPES, type Scope, signatureOf } from "./catalog.ts";
import { ElError, quote } from "./error.ts";
import type { Call, Variable } from "./syntax.ts";

export const BUILD_PLACEHOLDER = /^(?:project|pom|maven|env|settings|build|parent|git)\./;

function places(scopes: readonly Scope[]): string {
  return scopes.map((scope) => SCOPES[scope]).join("; in ");
}

/** The function that reads any property in `scope`, whatever its name. */
function confFunction(scope: Scope): string | undefined {
  return ["wf:conf", "coord:conf", "bundle:conf"].find((name) => functionIn(scope, name));
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/** What is wrong with a call that can be told without evaluating it. */
export function callError(call: Call, scope: Scope): ElError | undefined {
  const { name, args } = call;
  const entry = functionIn(scope, name);
  if (!entry) return unknownFunction(call, scope);
  const wanted = entry.parameters.length;
  if (args.length === wanted) return undefined;
  const message = `${name} takes ${wanted || "no"} argument${wanted === 1 ? "" : "s"}, not ${args.length}`;
  const joining = name === "concat" && args.length > 2 ? " To join more, write a += b += c." : "";
  return new ElError("argument-count", message, call, {
    subject: name,
    hint: `Write ${signatureOf(entry)}.${joining}`,
  });
}

function unknownFunction({ name, start, nameEnd }: Call, scope: Scope): ElError {
  const allowed = [...FUNCTIONS.keys()].filter((candidate) => functionIn(scope, candidate));
  const namesake = allowed.find((candidate) => localName(candidate) === localName(name));
  const elsewhere = FUNCTIONS.get(name);
  const report = (message: string, hint: string | undefined): ElError =>
    new ElError("unknown-function", message, { start, end: nameEnd }, { subject: name, hint });
  if (!elsewhere) {
    const near = namesake ?? nearestName(name, allowed) ?? nearestName(name, FUNCTIONS.keys());
    const hint = near ? `Did you mean "${near}"?` : "docs/expressions.md lists the functions.";
    return report(`unknown function ${quote(name)}`, hint);
  }
  let instead = "";
  if (namesake) instead = ` Here, use ${namesake}.`;
  else if (scope === "workflow" && name.startsWith("coord:")) instead = " Pass the value in as a property.";
  else if (name === "concat") instead = " Here, join text with +=.";
  const hint = `It works only in ${places(elsewhere.scopes)}.${instead}`;
  return report(`function "${name}" cannot be used in ${SCOPES[scope]}`, hint);
}

/** `defined` holds the names that do have values, for the hint. */
export function undefinedVariable(
  { name, wholeName, start }: Pick<Variable, "name" | "wholeName" | "start">,
  scope: Scope,
  defined: Iterable<string> = [],
): ElError {
  const names = [...defined];
  // In a-b and a-1 the hyphen may well be a minus, and then only the first name is missing.
  const subtracts = wholeName
    .slice(name.length)
    .split("-")
    .every((term) => /^[\d.]*$/.test(term) || names.includes(term));
  if (wholeName !== name && (!subtracts || names.includes(wholeName)))
    return notAVariable(wholeName, start, scope, names);
  const at = { start, end: start + name.length };
  const hint = variableHint(name, scope, names);
  return new ElError("undefined-variable", `variable ${quote(name)} is not defined`, at, { subject: name, hint });
}

export function notAVariable(wholeName: string, start: number, scope: Scope, defined: readonly string[]): ElError {
  const reading = wholeName.includes(".") ? "a dot reads from a map" : "a hyphen subtracts";
  const at = { start, end: start + wholeName.length };
  const details = { subject: wholeName, hint: wholeNameHint(wholeName, scope, defined) };
  return new ElError("undefined-variable", `${quote(wholeName)} cannot be a variable: ${reading}`, at, details);
}

function wholeNameHint(wholeName: string, scope: Scope, defined: readonly string[]): string {
  if (BUILD_PLACEHOLDER.test(wholeName) && !defined.includes(wholeName)) {
    return "It looks like a placeholder that a build fills in. Use the built file.";
  }
  const conf = confFunction(scope);
  if (conf && wholeName === "user.name" && scope !== "bundle")
    return `Write ${conf.replace("conf", "user")}(), or ${conf}('user.name').`;
  const plain = wholeName.replace(/[.-]/g, "_");
  return conf
    ? `Write ${conf}('${wholeName}'), or rename the property to ${plain}.`
    : `Rename the property to ${plain}.`;
}

function variableHint(name: string, scope: Scope, defined: readonly string[]): string {
  const constants = [...CONSTANTS.keys()].filter((constant) => constantIn(scope, constant) !== undefined);
  const elsewhere = CONSTANTS.get(name);
  const near = didYouMean(name, [...defined.filter((candidate) => /^\w+$/.test(candidate)), ...constants]);
  if (elsewhere) return `${name} is a constant only in ${places(elsewhere.scopes)}.${near ? ` ${near}` : ""}`;
  if (near) return near;
  const dotted = nearestName(name, defined);
  const conf = confFunction(scope);
  if (dotted && conf) return `Did you mean ${conf}('${dotted}')?`;
  const entry = [...FUNCTIONS.values()].find((entry) => localName(entry.name) === name && entry.scopes.includes(scope));
  const call = entry?.parameters.length === 0 ? ` Or did you mean ${signatureOf(entry)}?` : "";
  return `Set it in the job's properties or with -D ${name}=VALUE. An empty value counts as not set.${call}`;
}
