// A scenario's commands, through the functions that the command line calls.
import { change, setStatus } from "../jobs/change.ts";
import { ignoreActions, kill, killActions, resume, suspend } from "../jobs/control.ts";
import type { Desk } from "../jobs/desk.ts";
import { requireKind } from "../jobs/lookup.ts";
import { applyActionsRerun, planActionsRerun } from "../jobs/rerun-actions.ts";
import { selectActions, selectsActions } from "../jobs/selection.ts";
import type { BundleJob, CoordinatorJob } from "../store/jobs.ts";
import type { OperatorCommand } from "./scenario.ts";

/** As it would be typed. */
export function commandText({ verb, coordinator, options, values }: OperatorCommand): string {
  const flags = Object.entries(options).flatMap(([key, value]) => {
    const flag = `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    return Array.isArray(value) ? `${flag} ${value.join()}` : value ? flag : [];
  });
  return [verb, coordinator ?? [], flags, values].flat().join(" ");
}

/** Gives how many actions it chose, unless it was for the whole job. Throws what the command would. */
export async function obey(desk: Desk, key: number, command: OperatorCommand): Promise<number | undefined> {
  const { verb, options, values } = command;
  const target = (): CoordinatorJob | BundleJob => desk.store.jobs.get(key);
  if (verb === "rerun") {
    const planned = await planActionsRerun(desk, target(), { ...options, properties: new Map() });
    desk.request((changes) => applyActionsRerun(changes, planned));
    return planned.actions.length;
  }
  return desk.request((changes) => {
    const job = target();
    if (selectsActions(options)) {
      const coordinator = requireKind(job, "coordinator", "choosing actions");
      const act = verb === "kill" ? killActions : ignoreActions;
      return act(changes, coordinator, selectActions(desk.store, coordinator, options)).length;
    }
    if (verb === "change") change(changes, job, values);
    else if (verb === "ignore") setStatus(changes, requireKind(job, "coordinator", "ignore"), "IGNORED");
    else ({ kill, suspend, resume })[verb](changes, job);
    return undefined;
  });
}
