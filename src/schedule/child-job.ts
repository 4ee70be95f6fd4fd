// What a coordinator passes to its workflows, and a bundle to its coordinators.
import type { Properties } from "../config/properties.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Text } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";

export const USER_PROPERTIES: readonly string[] = ["user.name", "mapreduce.job.user.name"];

/** An empty value is passed over, so it does not take away the parent's. */
export function childProperties(
  parent: Properties,
  own: Properties,
  pathKey: string,
  appPath: string,
): Map<string, string> {
  const properties = new Map(parent);
  for (const [name, value] of own) if (value !== "") properties.set(name, value);
  return properties.set(pathKey, appPath);
}

/** The finding for a property that would run the child as someone else. */
export function otherUser(
  name: string,
  value: string,
  written: Text,
  parent: Properties,
  oozieCode: string,
): Diagnostic | undefined {
  const user = parent.get("user.name");
  if (value === "" || user === undefined || value === user || !USER_PROPERTIES.includes(name)) return undefined;
  return error("disallowed-property", written.span, `${name} cannot be ${quote(value)} in a job of ${quote(user)}`, {
    hint: "Remove the property: a job runs as the user of the job that starts it.",
    oozieCode,
  });
}
