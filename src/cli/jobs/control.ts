// The commands that make one request and return at once.
import { UsageError } from "../../diagnostics/failures.ts";
import type { Changes } from "../../engine/changes.ts";
import { change, setStatus } from "../../jobs/change.ts";
import { ignoreActions, kill, killActions, resume, start, suspend } from "../../jobs/control.ts";
import { Desk } from "../../jobs/desk.ts";
import { findJob, findTarget, requireKind, type Target } from "../../jobs/lookup.ts";
import { summonEngine } from "../../jobs/owner.ts";
import { type Selection, selectActions, selectsActions } from "../../jobs/selection.ts";
import type { ActionRow } from "../../store/actions.ts";
import type { CoordinatorJob, Job } from "../../store/jobs.ts";
import { print, stdoutColour } from "../terminal.ts";
import { actionsTable } from "../views/coordinator.ts";
import { paintStatus } from "../views/layout.ts";
import { printTarget } from "./info.ts";
import type { StateOptions } from "./options.ts";
import { openState } from "./state.ts";

export type SelectingOptions = StateOptions & Selection;

interface Done {
  readonly job: Job;
  readonly actions?: readonly ActionRow[];
}

async function request(options: StateOptions, make: (changes: Changes) => Done): Promise<void> {
  const desk = new Desk(openState(options));
  const { store } = desk;
  const { job, actions } = desk.request(make);
  summonEngine(store);
  if (options.format === "json") return printTarget(store, { job }, options);
  const now = actions?.flatMap(({ number }) => store.actions.get(job.key, number) ?? []);
  print(
    [
      ...(now ? actionsTable(store, job as CoordinatorJob, now) : []),
      `${job.id} ${paintStatus(stdoutColour, job.status)}`,
    ].join("\n"),
  );
}

function onJob(reference: string, options: StateOptions, act: (changes: Changes, job: Job) => void): Promise<void> {
  return request(options, (changes) => {
    const job = findJob(changes.store, reference);
    act(changes, job);
    return { job };
  });
}

/** `JOB@3` is short for `JOB --action 3`. */
export function selectionIn({ job, part }: Target, { action, date, status }: Selection): Selection {
  if (part === undefined) return { action, date, status };
  if (job.kind !== "coordinator")
    throw new UsageError(`this command takes a whole ${job.kind}, not "@${part}" of one`, {
      hint: `Name ${job.id} instead.`,
    });
  if (action) throw new UsageError(`choose actions with "@${part}" or with --action, not both`);
  return { action: [part], date, status };
}

function onJobOrActions(
  reference: string,
  options: SelectingOptions,
  onWhole: (changes: Changes, job: Job) => void,
  onActions: (changes: Changes, job: CoordinatorJob, actions: ActionRow[]) => readonly ActionRow[],
): Promise<void> {
  return request(options, (changes) => {
    const target = findTarget(changes.store, reference);
    const selection = selectionIn(target, options);
    if (!selectsActions(selection)) {
      onWhole(changes, target.job);
      return target;
    }
    const job = requireKind(target.job, "coordinator", "choosing actions");
    return { job, actions: onActions(changes, job, selectActions(changes.store, job, selection)) };
  });
}

export function killCommand(reference: string, options: SelectingOptions): Promise<void> {
  return onJobOrActions(reference, options, kill, killActions);
}

export function ignoreCommand(reference: string, options: SelectingOptions): Promise<void> {
  const ignoreJob = (changes: Changes, job: Job): void =>
    setStatus(changes, requireKind(job, "coordinator", "ignore"), "IGNORED");
  return onJobOrActions(reference, options, ignoreJob, ignoreActions);
}

export function suspendCommand(reference: string, options: StateOptions): Promise<void> {
  return onJob(reference, options, suspend);
}

export function resumeCommand(reference: string, options: StateOptions): Promise<void> {
  return onJob(reference, options, resume);
}

export function startCommand(reference: string, options: StateOptions): Promise<void> {
  return onJob(reference, options, (changes, job) => start(changes, requireKind(job, "bundle", "start")));
}

export function changeCommand(reference: string, values: readonly string[], options: StateOptions): Promise<void> {
  if (values.length === 0)
    throw new UsageError("say what to change", { hint: `For example: oozie change ${reference} concurrency=2` });
  return onJob(reference, options, (changes, job) => change(changes, job, values));
}
