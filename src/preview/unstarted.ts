import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { FileFacts, WorkflowFacts } from "../el/workflow-functions.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { processingZone } from "../time/zone.ts";

/** What expressions see in a workflow in which no node has run. */
export function unstartedWorkflow(
  name: string,
  properties: Properties,
  site: Site,
  now: Instant,
  files: FileFacts,
): WorkflowFacts {
  const zone = processingZone(site.text("oozie.processing.timezone"));
  return {
    id: "0000000-000000000000000-oozie-eval-W",
    name,
    appPath: properties.get("oozie.wf.application.path") ?? "",
    user: properties.get("user.name") as string,
    group: properties.get("oozie.job.acl") ?? properties.get("group.name"),
    run: 0,
    properties,
    files,
    now: () => now,
    formatTime: (time) => formatInstant(time, zone),
    lastErrorNode: () => undefined,
    node: () => undefined,
  };
}
