// `change`: the end time, pause time, concurrency or status of a job that is under way.

import { Refusal } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { actionItem, type Changes, jobItem } from "../engine/changes.ts";
import { liftVerdict } from "../engine/status.ts";
import { countChosen } from "../schedule/choice.ts";
import type { BundleJob, CoordinatorJob, Job } from "../store/jobs.ts";
import { isOneOf } from "../store/statuses.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { wakeCoordinator } from "./control.ts";
import { readTime, zoneOf } from "./times.ts";

interface Change {
  endtime?: Instant;
  /** Null removes it. */
  pausetime?: Instant | null;
  concurrency?: number;
  status?: "RUNNING" | "IGNORED";
}

const RULES = {
  coordinator: { names: ["endtime", "pausetime", "concurrency", "status"], oozieCode: "E1015" },
  bundle: { names: ["endtime", "pausetime"], oozieCode: "E1317" },
} as const;

/** Each of `values` is in Oozie's form: `name=value`, or several joined by `;`. */
export function change(changes: Changes, job: Job, values: readonly string[]): void {
  if (job.kind === "workflow") {
    const hint = "Rerun it with -D to give it other properties.";
    throw new Refusal(`${job.id} is a workflow, which has nothing to change`, { hint, oozieCode: "E1017" });
  }
  const wanted = readChange(values, job.kind, zoneOf(changes.store, job));
  if (job.kind === "bundle") changeBundle(changes, job, wanted);
  else changeCoordinator(changes, job, wanted);
  changes.log(job.key, "", `changed: ${values.join(";")}`);
}

export function readChange(values: readonly string[], kind: keyof typeof RULES, zone: Zone): Change {
  const { names, oozieCode } = RULES[kind];
  const wanted: Change = {};
  for (const item of values.flatMap((value) => value.split(";")).filter((each) => each.trim() !== "")) {
    const [, name = item, value = ""] = /^\s*(.*?)\s*=\s*(.*?)\s*$/s.exec(item) ?? [];
    const refusal = (hint: string): Refusal => new Refusal(`cannot change "${item}"`, { hint, oozieCode });
    if (!isOneOf(name, names) || !item.includes("=")) {
      throw refusal(didYouMean(name, names) ?? `A ${kind} takes ${names.map((each) => `${each}=`).join(", ")}.`);
    }
    if (name in wanted) throw refusal(`Give ${name} once.`);
    if (name === "concurrency") {
      if (!/^-?\d{1,9}$/.test(value)) throw refusal("Give a whole number, or -1 for no limit.");
      wanted.concurrency = Number(value);
    } else if (name === "status") {
      if (!isOneOf(value, ["RUNNING", "IGNORED"])) throw refusal("The status can be made RUNNING or IGNORED.");
      wanted.status = value;
    } else if (name === "pausetime" && value === "") {
      wanted.pausetime = null;
    } else {
      wanted[name] = readTime(value, zone, oozieCode);
    }
  }
  return wanted;
}

function changeBundle(changes: Changes, job: BundleJob, wanted: Change): void {
  const { endtime, pausetime } = wanted;
  const refuse = (message: string): never => {
    throw new Refusal(`cannot change ${job.id}: ${message}`, { oozieCode: "E1317" });
  };
  if (job.status === "KILLED") refuse("it is KILLED");
  if (typeof pausetime === "number" && pausetime < changes.now) refuse("a bundle's pause time cannot be in the past");
  if (endtime !== undefined && endtime < (job.detail.kickOffTime ?? endtime))
    refuse("that end is before its kick-off time");
  for (const coordinator of changes.store.jobs.coordinatorsOf(job)) {
    if (!isOneOf(coordinator.status, ["KILLED", "IGNORED"])) changeCoordinator(changes, coordinator, wanted);
  }
  if (endtime !== undefined) changes.note(job, { end: endtime });
  if (pausetime !== undefined) changes.note(job, { pauseTime: pausetime ?? undefined });
  changes.wake(jobItem(job.key));
}

function changeCoordinator(
  changes: Changes,
  job: CoordinatorJob,
  { endtime, pausetime, concurrency, status }: Change,
): void {
  if (isOneOf(job.status, ["KILLED", "IGNORED"]) && (endtime ?? pausetime ?? concurrency) !== undefined) {
    const hint = `Revive it first: oozie change ${job.id} status=RUNNING`;
    throw new Refusal(`cannot change ${job.id}: it is ${job.status}`, { hint, oozieCode: "E1016" });
  }
  if (status) setStatus(changes, job, status);
  if (endtime !== undefined) {
    withdrawFrom(changes, job, endtime);
    // As in Oozie, a new end has a job that failed, or ended by a rerun, make actions again.
    if (job.detail.stopped && job.detail.verdict !== "KILLED") revive(changes, job);
    changes.note(job, { end: endtime, total: countChosen(changes.library.schedule(job), job.detail.only, endtime) });
  }
  if (typeof pausetime === "number") withdrawFrom(changes, job, pausetime);
  if (pausetime !== undefined) changes.note(job, { pauseTime: pausetime ?? undefined });
  if (concurrency !== undefined) changes.note(job, { concurrency });
  wakeCoordinator(changes, job);
}

export function setStatus(changes: Changes, job: CoordinatorJob, status: "RUNNING" | "IGNORED"): void {
  const from = status === "RUNNING" ? ["FAILED", "KILLED", "IGNORED"] : ["FAILED", "KILLED"];
  if (!from.includes(job.status)) {
    const choose =
      status === "IGNORED" ? " To ignore some of its actions, choose them with --action, --date or --status." : "";
    const hint = `Only a coordinator that is ${from.join(" or ")} can.${choose}`;
    throw new Refusal(`cannot make ${job.id} ${status}: it is ${job.status}`, { hint, oozieCode: "E1015" });
  }
  if (status === "IGNORED") changes.note(job, { verdict: "IGNORED", stopped: true });
  else revive(changes, job);
  wakeCoordinator(changes, job);
}

function revive(changes: Changes, job: CoordinatorJob): void {
  liftVerdict(changes, job);
  changes.note(job, { stopped: false });
}

/** Takes back the actions from `time` on, which must not have started. They are made again if their time comes. */
function withdrawFrom(changes: Changes, job: CoordinatorJob, time: Instant): void {
  const { store } = changes;
  const actions = store.actions.dated(job.key, time);
  const started = actions.findLast(({ status, run }) => run > 0 || !isOneOf(status, ["WAITING", "READY"]));
  if (started) {
    const hint = `Choose a time after ${formatInstant(started.nominalTime, zoneOf(store, job))}.`;
    throw new Refusal(`that would remove ${job.id}@${started.number}, which is ${started.status}`, {
      hint,
      oozieCode: "E1022",
    });
  }
  for (const action of actions) {
    store.actions.remove(action);
    store.outputs.removeOfAction(job.key, action.number);
    changes.wake(actionItem(job.key, action.number));
  }
  const [first] = actions;
  if (first) changes.note(job, { next: { number: first.number, nominalTime: first.nominalTime } });
}
