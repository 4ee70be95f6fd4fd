// Why a coordinator action is where it is, in sentences.

import { messageOf } from "../diagnostics/failures.ts";
import { HOLDING_A_SLOT, timeoutOf } from "../engine/coordinator/limits.ts";
import { watchesLateData } from "../engine/status.ts";
import type { Storage } from "../storage/file-system.ts";
import { parentUri } from "../storage/uri.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import { actionHasEnded, jobHasEnded } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { ago, zoneOf } from "./times.ts";

/** One line, from the state alone. */
export function briefly(store: Store, job: CoordinatorJob, action: ActionRow): string {
  const { status, detail } = action;
  if (status === "RUNNING" || status === "SUSPENDED") return whereItIs(store, action.workflow as number);
  if (status === "SUBMITTED") return detail.problem ? `cannot start yet: ${detail.problem}` : "starting";
  if (status === "READY") return heldBack(store, job);
  if (status !== "WAITING") return action.errorMessage ?? "";
  if (job.detail.suspended && !detail.missing) return "the coordinator is suspended";
  if (detail.rerun?.after !== undefined) return `waits for action ${detail.rerun.after} to succeed (--in-order)`;
  if (detail.problem) return `could not check its inputs: ${detail.problem}`;
  const first = detail.absent?.[0]?.flag ?? detail.missing?.[0];
  return first === undefined
    ? "its inputs are being checked"
    : `waits for ${first}${detail.heldBy ? ", which is being rerun" : ""}`;
}

function whereItIs(store: Store, workflow: number): string {
  const { key, revision } = store.jobs.get(workflow);
  const nodes = store.nodes.unfinished(key, revision);
  return nodes.map(({ name, status }) => (status === "RUNNING" ? name : `${name} (${status})`)).join(", ");
}

function heldBack(store: Store, job: CoordinatorJob): string {
  const { suspended, concurrency, execution } = job.detail;
  if (suspended) return "the coordinator is suspended";
  const holders = HOLDING_A_SLOT.flatMap((status) => store.actions.numbersWithStatus(job.key, status));
  if (concurrency < 0 || holders.length < concurrency)
    return `starts in ${execution} order, once those before it are checked`;
  const taken =
    holders.length > 0
      ? `, taken by ${holders
          .slice(0, 5)
          .map((number) => `@${number}`)
          .join(" ")}`
      : "";
  return `held by concurrency ${concurrency}${taken}`;
}

/** All that there is to say of an action that waits or has timed out. It looks at storage as it is now. */
export async function inFull(
  store: Store,
  job: CoordinatorJob,
  action: ActionRow,
  storage: Storage,
  now: Instant,
): Promise<string[]> {
  const { problem, rerun, heldBy, missing } = action.detail;
  if (rerun?.after !== undefined) return [briefly(store, job, action)];
  if (heldBy) {
    const writer = `${store.jobs.get(heldBy.job).id}@${heldBy.number}`;
    const { status } = store.actions.get(heldBy.job, heldBy.number) as ActionRow;
    const outlook = actionHasEnded(status)
      ? `Rerun it, or accept what is there: oozie ignore ${writer}`
      : "This one does not time out meanwhile";
    return [`${missing?.[0]} counts as absent until ${writer} has been rerun`, `that action is ${status}. ${outlook}`];
  }
  const lines = problem ? [] : await missingNow(store, action, storage);
  const result = problem ? `could not check: ${problem}` : "an input was absent";
  lines.push(action.checkedAt === null ? "not checked yet" : `last checked ${ago(action.checkedAt, now)}: ${result}`);
  if (action.status === "TIMEDOUT") {
    const replay = watchesLateData(job);
    return [
      ...lines,
      replay
        ? "it runs when its data arrives (--replay-late)"
        : `once the data is there: oozie rerun ${job.id} --action ${action.number}`,
    ];
  }
  const deadline = timeoutOf(job, action);
  if (job.detail.suspended) lines.push("the coordinator is suspended, so nothing is checked");
  else if (problem) lines.push("it neither starts nor times out until storage answers");
  else
    lines.push(
      deadline === undefined ? "it never times out" : `times out at ${formatInstant(deadline, zoneOf(store, job))}`,
    );
  return lines;
}

const LOOKED_AT = 200;
const SHOWN = 5;

async function missingNow(store: Store, { detail }: ActionRow, storage: Storage): Promise<string[]> {
  const { explainAbsence } = await import("../storage/near-misses.ts");
  const known = detail.missing ?? [];
  // What `latest` and `future` still look for is an expression, not a URI.
  const flags = [
    ...new Set([...(detail.absent ?? []).map(({ flag }) => flag), ...known.filter((each) => !each.includes("${"))]),
  ];
  const lines = known.filter((each) => each.includes("${")).map((each) => `nothing found yet for ${each}`);
  try {
    const statuses = await Promise.all(flags.slice(0, LOOKED_AT).map((flag) => storage.status(flag)));
    const missing = flags.filter((_, index) => !statuses[index]);
    for (const flag of missing.slice(0, SHOWN)) {
      const uri = detail.absent?.find((each) => each.flag === flag)?.uri ?? parentUri(flag);
      const notes = [await explainAbsence(storage, { uri, flag }), writerOf(store, storage.identify(flag))];
      lines.push(`missing ${flag}`, ...notes.flatMap((note) => (note ? `  ${note}` : [])));
    }
    if (missing.length > SHOWN) lines.push(`and ${missing.length - SHOWN} more (--format json lists them)`);
    return flags.length > 0 && missing.length === 0 ? [...lines, "what it lacked is there now"] : lines;
  } catch (thrown) {
    return [
      ...flags.slice(0, SHOWN).map((flag) => `not seen yet: ${flag}`),
      `could not look just now: ${messageOf(thrown)}`,
    ];
  }
}

function writerOf(store: Store, place: string): string | undefined {
  const [output] = store.outputs.covering(place).sort((a, b) => b.job - a.job);
  if (output) {
    const { id, name } = store.jobs.get(output.job);
    return `written by ${name}: ${id}@${output.number} is ${store.actions.get(output.job, output.number)?.status}`;
  }
  const writes = ({ detail }: CoordinatorJob): boolean =>
    detail.outputPatterns.some((each) => new RegExp(`^${each}(/|$)`).test(place));
  const writer = store.jobs.coordinators().find(writes);
  return (
    writer &&
    `its dataset is written by ${writer.name}: ${writer.id} is ${writer.status}, with no action for it${jobHasEnded(writer.status) ? "" : " yet"}`
  );
}
