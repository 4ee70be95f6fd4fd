import { findAction, findNode, findTarget, requireKind, type Target } from "../../jobs/lookup.ts";
import { hasOwner } from "../../store/ownership.ts";
import { jobHasEnded } from "../../store/statuses.ts";
import type { Store } from "../../store/store.ts";
import { systemClock } from "../../time/clock.ts";
import { note, print, printJson } from "../terminal.ts";
import { actionText, bundleText, coordinatorText } from "../views/coordinator.ts";
import { nodeText, workflowText } from "../views/workflow.ts";
import type { StateOptions } from "./options.ts";
import { openState, stateFlag } from "./state.ts";

export interface InfoOptions extends StateOptions {
  readonly all?: boolean;
}

export async function info(reference: string, options: InfoOptions): Promise<void> {
  const store = openState(options);
  const target = findTarget(store, reference);
  await printTarget(store, target, options);
  if (!jobHasEnded(target.job.status) && !store.agenda.isEmpty() && !hasOwner(store.folder)) {
    note(`No engine is running, so nothing moves. To start one: oozie engine --detach${stateFlag(options)}`);
  }
}

export async function printTarget(
  store: Store,
  { job: { key }, part }: Target,
  { format, all = false }: InfoOptions,
): Promise<void> {
  if (format === "json") {
    const { targetJson } = await import("../../jobs/json.ts");
    printJson(store.read(() => targetJson(store, { job: store.jobs.get(key), part })));
  } else {
    print(await targetText(store, { job: store.jobs.get(key), part }, all));
  }
}

async function targetText(store: Store, { job, part }: Target, all: boolean): Promise<string> {
  const now = systemClock.now();
  if (job.kind === "workflow") {
    return part === undefined ? workflowText(store, job, now) : nodeText(store, job, findNode(store, job, part), now);
  }
  if (part === undefined) return job.kind === "bundle" ? bundleText(store, job) : coordinatorText(store, job, now, all);
  const coordinator = requireKind(job, "coordinator", `"@${part}"`);
  return actionText(store, coordinator, findAction(store, coordinator, part), now);
}
