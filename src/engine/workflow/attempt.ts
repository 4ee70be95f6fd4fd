import type { ActionElement, ActionHost, Attempt } from "../../actions/attempt.ts";
import { messageOf } from "../../diagnostics/failures.ts";
import { parentUri } from "../../storage/uri.ts";
import type { WorkflowJob } from "../../store/jobs.ts";
import type { AttemptRow, NodeRow } from "../../store/nodes.ts";
import { faultOf, isTransient } from "../failure.ts";
import { maskerOf } from "../masking.ts";
import type { Next, Step } from "../step.ts";
import { conclude } from "./outcome.ts";

export function stepAttempt(step: Step, job: WorkflowJob, key: number): Next {
  const { store, services } = step;
  const attempt = store.attempts.get(key);
  if (attempt.status === "ENDING") return killAttempt(step, attempt);
  const node = store.nodes.get(job.key, attempt.run, attempt.node) as NodeRow;
  if (attempt.status === "ENDED" || node.status !== "RUNNING") return "settled";

  const result = step.perform(`run ${node.retries}`, (signal) =>
    services.runner.run(describe(step, job, node, attempt), hostFor(step, job, node, attempt, signal)),
  );
  if (!result) return "in-hand";
  if ("value" in result) conclude(step, job, node, result.value);
  else
    conclude(step, job, node, {
      status: isTransient(result.thrown) ? "TRANSIENT" : "FAILED",
      ...faultOf(result.thrown, "JA009"),
    });
  return "settled";
}

function killAttempt(step: Step, attempt: AttemptRow): Next {
  const { store, services } = step;
  const result = step.perform("kill", () => services.runner.kill(attempt.id, store.folder));
  if (!result) return "in-hand";
  if ("thrown" in result) step.log(attempt.job, attempt.node, `could not be killed: ${messageOf(result.thrown)}`);
  store.attempts.update(attempt, { status: "ENDED", endedAt: attempt.endedAt ?? step.now });
  return "settled";
}

function describe({ library }: Step, job: WorkflowJob, node: NodeRow, attempt: AttemptRow): Attempt {
  const { uri, properties } = library.application(job);
  return {
    id: attempt.id,
    jobId: job.id,
    node: node.name,
    action: node.detail.action as ActionElement,
    appFolder: parentUri(uri),
    properties,
    checkpoint: attempt.checkpoint ?? undefined,
  };
}

function hostFor(step: Step, job: WorkflowJob, node: NodeRow, attempt: AttemptRow, signal: AbortSignal): ActionHost {
  const { library, store, services } = step;
  const { setup, storage, site, files } = library.runtime(job);
  return {
    stateFolder: store.folder,
    storage,
    site,
    user: job.user,
    localRoot: setup.storage.localRoot,
    environment: setup.environment,
    get protectedFolders(): string[] {
      return library.protectedFolders(job);
    },
    signal,
    locate: (reference) => files.locate(reference, parentUri(library.application(job).uri)),
    async saveCheckpoint(checkpoint: string): Promise<void> {
      let killed = false;
      await services.commit(() => {
        const current = store.attempts.get(attempt.key);
        killed = current.status !== "OPEN";
        store.attempts.update(current, { checkpoint });
      });
      if (killed) throw new Error("the attempt was killed");
    },
    log(message: string): void {
      services.commit((changes) => changes.log(job.key, node.name, maskerOf(store, job).text(message)));
    },
  };
}
