import type { Properties } from "../config/properties.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { nearestName } from "../diagnostics/near-names.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Bundle, Coordinator, Workflow } from "./model.ts";

/** The properties with the defaults of `<parameters>` added, and a finding for each required one that is not set. */
export function applyParameters(
  definition: Workflow | Coordinator | Bundle,
  given: Properties,
): { properties: Properties; diagnostics: Diagnostic[] } {
  let completed: Map<string, string> | undefined;
  const diagnostics: Diagnostic[] = [];
  for (const { name, value } of definition.parameters) {
    if (name.value === "") diagnostics.push(unnamed(name));
    else if ((completed ?? given).has(name.value)) continue;
    else if (value) completed = (completed ?? new Map(given)).set(name.value, value.value);
    else diagnostics.push(missing(name, definition, given));
  }
  return { properties: completed ?? given, diagnostics };
}

function unnamed(name: Text): Diagnostic {
  const advice = { oozieCode: "E0739", hint: "Give it a name, or remove the <property>." };
  return error("unnamed-parameter", name.span, "a parameter has an empty name", advice);
}

function missing(name: Text, { parameters }: Workflow | Coordinator | Bundle, given: Properties): Diagnostic {
  // A property that is a parameter in its own right is no slip for this one.
  const declared = new Set(parameters.map((parameter) => parameter.name.value));
  const near = nearestName(
    name.value,
    [...given.keys()].filter((key) => !declared.has(key)),
  );
  const remedy = `Set it in the job's properties or with -D ${name.value}=VALUE, or give it a default <value>.`;
  return error("missing-parameter", name.span, `the required parameter "${name.value}" is not set`, {
    oozieCode: "E0738",
    hint: near ? `"${near}" is set: is one of the two misspelt? ${remedy}` : remedy,
  });
}
