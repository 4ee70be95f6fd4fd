import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { Bundle, BundledCoordinator } from "../definition/model.ts";
import { type Diagnostic, error, isError } from "../diagnostics/diagnostic.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";
import type { Instant } from "../time/instant.ts";
import { processingZone } from "../time/zone.ts";
import { childProperties, otherUser } from "./child-job.ts";
import { codedAs, type Evaluated, Findings } from "./findings.ts";

export interface ResolvedBundle {
  readonly name: string;
  readonly kickOffTime?: Instant;
  readonly coordinators: readonly ResolvedCoordinator[];
}

export interface ResolvedCoordinator {
  readonly definition: BundledCoordinator;
  readonly name: string;
  readonly critical: boolean;
  readonly enabled: boolean;
  readonly appPath: string;
  /** All that it is submitted with. */
  readonly properties: Map<string, string>;
}

/** Oozie gives this one code to whatever goes wrong in a bundle's submission. */
export const BAD_BUNDLE = "E1310";
const RULE = "invalid-bundle";

/** `properties` already have the defaults of `<parameters>`. It is resolved only if there is no error. */
export function resolveBundle(
  bundle: Bundle,
  properties: Properties,
  site: Site,
): { resolved?: ResolvedBundle; diagnostics: Diagnostic[] } {
  const findings = new Findings(properties, processingZone(site.text("oozie.processing.timezone")));
  const { diagnostics } = findings;
  const name = evaluate(bundle.name, findings)?.value ?? "";
  const kickOff = bundle.kickOffTime && evaluate(bundle.kickOffTime, findings);
  const kickOffTime = kickOff?.value ? findings.date("the kick-off-time", kickOff, BAD_BUNDLE) : undefined;
  const coordinators = bundle.coordinators.map((definition) => resolveCoordinator(definition, findings));

  const names = new Set<string>();
  for (const { name, definition } of coordinators) {
    if (names.has(name) && name !== "") {
      const advice = { hint: "Rename one of them.", oozieCode: BAD_BUNDLE };
      findings.report(RULE, definition.name, `there is already a coordinator named ${quote(name)}`, advice);
    }
    names.add(name);
  }
  if (!diagnostics.some(isError) && !coordinators.some(({ enabled }) => enabled)) {
    const advice = { hint: 'Enable one: any value of enabled but "true" means false.', oozieCode: "E1318" };
    diagnostics.push(error(RULE, bundle.element.span, "no coordinator of the bundle is enabled", advice));
  }
  return diagnostics.some(isError) ? { diagnostics } : { resolved: { name, kickOffTime, coordinators }, diagnostics };
}

function evaluate(text: Text, findings: Findings): Evaluated | undefined {
  const functions = { "bundle:conf": (name: string) => findings.properties.get(name) ?? "" };
  return findings.evaluate(text, "bundle", functions, codedAs(BAD_BUNDLE));
}

function resolveCoordinator(definition: BundledCoordinator, findings: Findings): ResolvedCoordinator {
  const value = (text: Text): string => javaTrim(evaluate(text, findings)?.value ?? "");
  const isTrue = (text: Text): boolean => value(text).toLowerCase() === "true";
  const name = value(definition.name);
  const critical = definition.critical !== undefined && isTrue(definition.critical);
  const enabled = definition.enabled === undefined || isTrue(definition.enabled);
  const appPath = value(definition.appPath);
  // Each value sees the bundle's properties, and not the ones beside it.
  const own = new Map<string, string>();
  for (const entry of definition.configuration) {
    const [key, evaluated] = [value(entry.name), value(entry.value)];
    if (key !== "" && evaluated !== "") own.set(key, evaluated);
    const objection = otherUser(key, evaluated, entry.value, findings.properties, "E1303");
    if (objection) findings.diagnostics.push(objection);
  }
  const properties = childProperties(findings.properties, own, "oozie.coord.application.path", appPath);
  return { definition, name, critical, enabled, appPath, properties };
}
