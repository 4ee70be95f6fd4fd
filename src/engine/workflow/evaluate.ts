import type { Environment } from "../../el/environment.ts";
import { type NodeFacts, workflowEnvironment } from "../../el/workflow-functions.ts";
import { withFileFacts } from "../../storage/file-facts.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { NodeRow } from "../../store/nodes.ts";
import { formatInstant } from "../../time/format.ts";
import type { Changes } from "../changes.ts";

/** Evaluates in the running job. It needs waiting for only when an `fs:` function is called. */
export function inWorkflow<T>(
  changes: Changes,
  job: WorkflowJob,
  compute: (environment: Environment) => T,
): T | Promise<T> {
  const { library, store, now } = changes;
  const { storage, zone } = library.runtime(job);
  const { properties } = library.application(job);
  return withFileFacts(storage, (files) =>
    compute(
      workflowEnvironment({
        id: job.id,
        name: job.name,
        appPath: job.appPath,
        user: job.user,
        group: properties.get("oozie.job.acl") ?? properties.get("group.name"),
        run: job.revision,
        properties,
        files,
        now: () => now,
        formatTime: (time) => formatInstant(time, zone),
        lastErrorNode: () => job.detail.lastErrorNode,
        node: (name) => factsOf(store.nodes.get(job.key, job.revision, name)),
      }),
    ),
  );
}

function factsOf(node: NodeRow | undefined): NodeFacts | undefined {
  return (
    node && {
      transition: node.transition ?? undefined,
      errorCode: node.errorCode ?? undefined,
      errorMessage: node.errorMessage ?? undefined,
      data: node.detail.data,
      externalId: node.detail.externalId ?? "-",
      externalStatus: node.detail.externalStatus,
      trackerUri: node.child === null ? "-" : "local",
    }
  );
}

/** Names one try at a node, so that the result of an earlier try is never taken for this one's. */
export function tryOf(node: NodeRow): string {
  return `${node.run}.${node.userRetries}.${node.retries}`;
}
