import type { Properties } from "../config/properties.ts";
import { javaTrim } from "../diagnostics/text.ts";
import { APP_PATH_PROPERTY } from "./kinds.ts";

export { USER_PROPERTIES } from "../schedule/child-job.ts";

/**
 * What a sub-workflow is submitted with. The user, the group and every `oozie.` property reach it even without
 * `<propagate-configuration/>`. An empty value in `configuration` is no value, so it hides nothing of the parent's.
 */
export function subWorkflowProperties(
  parent: Properties,
  propagate: boolean,
  configuration: Iterable<readonly [string, string]>,
  appPath: string,
): Map<string, string> {
  const properties = new Map<string, string>();
  parent.forEach((value, name) => {
    if (propagate || name === "user.name" || name.startsWith("oozie.")) properties.set(name, value);
  });
  const group = parent.get("oozie.job.acl") ?? parent.get("group.name");
  if (group !== undefined) properties.set("group.name", group);
  properties.set(APP_PATH_PROPERTY.workflow, appPath);
  for (const [name, value] of configuration) {
    if (javaTrim(value) !== "") properties.set(javaTrim(name), javaTrim(value));
  }
  return properties;
}
