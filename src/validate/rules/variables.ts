// The variables of one definition, for one way of reaching it.
import type { Parameter } from "../../definition/model.ts";
import { type Diagnostic, error, warning } from "../../diagnostics/diagnostic.ts";
import { CONSTANTS } from "../../el/catalog.ts";
import { notAVariable, undefinedVariable, type VariableUse } from "../../el/check.ts";
import { type ElError, quote, toDiagnostic } from "../../el/error.ts";
import { BUILD_PLACEHOLDER } from "../../el/name-errors.ts";
import type { Lineage } from "../lineage.ts";
import type { Place } from "../places.ts";
import { evaluateOffline, isKnown, type Reading } from "../values.ts";
import type { Part } from "./expressions.ts";
import { adviseOn } from "./variables-advice.ts";

/** A name that was reported, at its first use. */
interface Report {
  finding: Diagnostic;
  uses: number;
}

export interface VariableFindings {
  readonly diagnostics: Diagnostic[];
  /** The names that were reported, so that the jobs below need not report them again. */
  readonly undefinedNames: string[];
}

export const BUILD_ADVICE =
  'Validate the built file, or set this rule to "off" for the templates in oozie.config.json.';

const WORD = /^[A-Za-z_$]/;

/** `guarded` holds the properties that a decision looks at: a use of one may lie behind a test for it. */
export function checkVariables(
  places: readonly Place[],
  lineage: Lineage,
  guarded: ReadonlySet<string | undefined> = new Set(),
): VariableFindings {
  const { values } = lineage;
  const reports = new Map<string, Report>();
  const failures: Diagnostic[] = [];
  const undefinedNames = new Set<string>();

  // Nearly every part is a lone variable that is set.
  const isSet = ({ name }: VariableUse): boolean => values.properties.has(name);
  const mayFail = ({ computes, variables }: Part): boolean => computes || !variables.every(isSet);

  for (const place of places.filter(({ analysis }) => analysis.parts.some(mayFail))) {
    const { parts, errors } = place.analysis;
    for (const part of parts.filter(mayFail)) {
      const evaluate = (): Reading =>
        evaluateOffline(place.text.value.slice(part.start, part.end), place.scope, values);
      const suspects = suspectsIn(part, lineage);
      for (const use of suspects) {
        const reached = use.certain ? "yes" : isReached(use, part, evaluate());
        if (reached === "no") continue;
        const sure = reached === "yes" && !guarded.has(use.name);
        if (use.wholeName === use.name && !CONSTANTS.has(use.name)) undefinedNames.add(use.name);
        // A file that was not built has one fault, however many placeholders it holds.
        const key = isPlaceholder(use, place, lineage) ? place.text.source.path : use.wholeName;
        const report = reports.get(key);
        if (!report) reports.set(key, { finding: describe(use, place, lineage, sure), uses: 1 });
        else if (report.uses++ && sure && report.finding.severity !== "error") {
          report.finding = describe(use, place, lineage, sure);
        }
      }
      // A coordinator's and a bundle's own submission finds these.
      if (suspects.length > 0 || errors.length > 0 || !part.computes || place.scope !== "workflow") continue;
      const { error: failure, varies } = evaluate();
      if (failure?.kind === "evaluation" && !varies) {
        failures.push(toDiagnostic(failure, place.text.slice(part.start, part.end), place.oozieCode));
      }
    }
  }
  return { diagnostics: [...Array.from(reports.values(), counted), ...failures], undefinedNames: [...undefinedNames] };
}

export function missingParameter({ name }: Parameter, declared: readonly string[], lineage: Lineage): Diagnostic {
  const hint = adviseOn(name.value, lineage, declared);
  const finding = error("missing-parameter", name.span, `the required parameter ${quote(name.value)} is not set`, {
    hint,
    oozieCode: "E0738",
  });
  return softened(finding, lineage);
}

/** Whether a text has a mistake, or reads a property whose value is not known. */
export function isUnsettled(place: Place, { values: { properties, open } }: Lineage): boolean {
  const { parts, errors } = place.analysis;
  const isUnknown = (name: string | undefined): boolean =>
    name !== undefined && properties.has(name) ? !isKnown(properties.get(name)) : open;
  return (
    errors.length > 0 ||
    parts.some(
      ({ variables, looksUp }) =>
        variables.some((use) => isDotted(use) || !isKnown(properties.get(use.name))) ||
        looksUp.some(({ name }) => isUnknown(name)),
    )
  );
}

/** Every variable is text, so a dot after one fails whatever the properties are. */
function isDotted({ wholeName }: VariableUse): boolean {
  return wholeName.includes(".") && wholeName.split("-").some((term) => WORD.test(term) && term.includes("."));
}

/** Maven fills in any dotted name in a project's resources. */
function isPlaceholder(use: VariableUse, { text }: Place, { values }: Lineage): boolean {
  if (!isDotted(use) || values.properties.has(use.wholeName)) return false;
  return BUILD_PLACEHOLDER.test(use.wholeName) || text.source.path.includes("/src/main/resources/");
}

function suspectsIn({ variables }: Part, { values: { properties, open } }: Lineage): VariableUse[] {
  let covered = false;
  return variables.filter((use) => {
    if (use.withinName && covered) return false;
    const { name, wholeName } = use;
    const words = wholeName === name ? [name] : wholeName.split("-").filter((term) => WORD.test(term));
    const isSet = (word: string): boolean => properties.has(word);
    if (isDotted(use)) covered = true;
    else if (open) covered = words.length > 1 && !words.some(isSet);
    else covered = !isSet(name) || (isSet(wholeName) && !words.every(isSet));
    return covered;
  });
}

function isReached(use: VariableUse, part: Part, { value, error, varies }: Reading): "yes" | "no" | "maybe" {
  if (error && error.start + part.start === use.start) return "yes";
  return value !== undefined && !varies ? "no" : "maybe";
}

function describe(use: VariableUse, place: Place, lineage: Lineage, sure: boolean): Diagnostic {
  const { properties, open } = lineage.values;
  const names = [...properties.keys()];
  const isName = isDotted(use) || open || properties.has(use.name);
  const mistake: ElError = isName
    ? notAVariable(use.wholeName, use.start, place.scope, names)
    : undefinedVariable(use, place.scope, names);
  const { span, message, hint, oozieCode } = toDiagnostic(mistake, place.text, place.oozieCode);
  if (isPlaceholder(use, place, lineage)) {
    const problem = `${quote(use.wholeName)} looks like a placeholder that a build fills in`;
    return (sure ? error : warning)("build-placeholder", span, problem, {
      hint: `${BUILD_ADVICE} Otherwise: ${message}.`,
      oozieCode,
    });
  }
  if (mistake.subject !== use.name) {
    const isCertain = sure && (isDotted(use) || !open);
    return (isCertain ? error : warning)("dotted-name", span, message, { hint, oozieCode });
  }
  // Only the last resort of the evaluator's hints knows less than the chain does.
  const advice = adviseOn(use.name, lineage, [], hint?.startsWith("Set it") ? undefined : hint);
  if (sure) return softened(error("undefined-variable", span, message, { hint: advice, oozieCode }), lineage);
  return warning("undefined-variable", span, `${message}, which fails if this branch is taken`, { hint: advice });
}

/** Where the entry point's properties are unknown, variables are never errors. */
function softened(finding: Diagnostic, { parent, values }: Lineage): Diagnostic {
  if (values.open) return { ...finding, severity: "warning" };
  return parent ? softened(finding, parent) : finding;
}

function counted({ finding, uses }: Report): Diagnostic {
  const more = `There ${uses === 2 ? "is 1 more" : `are ${uses - 1} more`} like it.`;
  return uses === 1 ? finding : { ...finding, hint: `${more} ${finding.hint}` };
}
