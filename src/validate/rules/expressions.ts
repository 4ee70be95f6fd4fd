// What is wrong with an expression whatever the properties are.
import type { Diagnostic } from "../../diagnostics/diagnostic.ts";
import type { Scope } from "../../el/catalog.ts";
import { checkTemplate, type VariableUse } from "../../el/check.ts";
import { ElError, type Range, toDiagnostic } from "../../el/error.ts";
import { memoize } from "../../el/memoize.ts";
import { compileTemplate } from "../../el/template.ts";
import type { Place } from "../places.ts";

/** One `${...}`. Its uses have offsets in the whole text. */
export interface Part extends Range {
  readonly variables: readonly VariableUse[];
  /** The properties that it reads through a function. Undefined stands for one whose name is computed. */
  readonly looksUp: readonly (Range & { readonly name: string | undefined })[];
  /** Whether it is more than a lone variable. */
  readonly computes: boolean;
}

export interface Analysis {
  readonly errors: readonly ElError[];
  readonly parts: readonly Part[];
}

const LOOKS_UP = /^(?:wf|coord|bundle):conf$/;
const analysers = new Map<Scope, (text: string) => Analysis>();

export function analyse(text: string, scope: Scope): Analysis {
  const analyser = analysers.get(scope) ?? memoize((value) => analyseText(value, scope));
  analysers.set(scope, analyser);
  return analyser(text);
}

export function isFaulty({ analysis }: Place): boolean {
  return analysis.errors.length > 0;
}

/** Bad syntax, unknown and misplaced functions, and wrong numbers of arguments. */
export function checkExpressions(place: Place): Diagnostic[] {
  return place.analysis.errors.map((mistake) => toDiagnostic(mistake, place.text, place.oozieCode));
}

function analyseText(text: string, scope: Scope): Analysis {
  try {
    const template = compileTemplate(text);
    const { errors, variables, calls } = checkTemplate(template, scope);
    const looksUp = calls.flatMap(({ name, args, start, end }) =>
      LOOKS_UP.test(name) ? [{ name: args[0]?.text, start, end }] : [],
    );
    const parts = template.parts.flatMap((part) => {
      if (typeof part === "string") return [];
      const { start, end, expression } = part;
      const inside = (use: Range): boolean => use.start >= start && use.start < end;
      const computes = expression.kind !== "variable";
      return [{ start, end, variables: variables.filter(inside), looksUp: looksUp.filter(inside), computes }];
    });
    return { errors, parts };
  } catch (thrown) {
    if (thrown instanceof ElError) return { errors: [thrown], parts: [] };
    throw thrown;
  }
}
