// Which actions of a coordinator a command means.
import { Refusal, UsageError } from "../diagnostics/failures.ts";
import { parseNumberRanges } from "../schedule/choice.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob } from "../store/jobs.ts";
import { ACTION_STATUSES, type ActionStatus, isOneOf } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { actionsThereAre, findAction } from "./lookup.ts";
import { readTime, zoneOf } from "./times.ts";

/** An action is chosen when it meets all that are given. */
export interface Selection {
  readonly action?: readonly string[];
  readonly date?: readonly string[];
  readonly status?: readonly string[];
}

export function selectsActions({ action, date, status }: Selection): boolean {
  return action !== undefined || date !== undefined || status !== undefined;
}

export function readStatuses<T extends string>(texts: readonly string[], known: readonly T[]): T[] {
  return texts.map((text) => {
    const status = text.toUpperCase();
    if (isOneOf(status, known)) return status;
    throw new UsageError(`"${text}" is not a status`, { hint: `Choose from ${known.join(", ")}.` });
  });
}

/** In order of number. It may be empty only if `mayBeEmpty`. */
export function selectActions(
  store: Store,
  job: CoordinatorJob,
  selection: Selection,
  mayBeEmpty = false,
): ActionRow[] {
  const { action, date, status } = selection;
  const lists = [
    action && byNumber(store, job, action),
    date?.flatMap((item) => byDate(store, job, item, mayBeEmpty)),
    status && readStatuses(status, ACTION_STATUSES).flatMap((each) => store.actions.withStatus(job.key, each)),
  ].filter((list) => list !== undefined);

  const [first = store.actions.numbered(job.key), ...others] = lists;
  const required = others.map((list) => new Set(list.map(({ number }) => number)));
  const chosen = new Map(
    first.filter(({ number }) => required.every((set) => set.has(number))).map((row) => [row.number, row]),
  );
  if (chosen.size > 0 || mayBeEmpty) return [...chosen.values()].sort((a, b) => a.number - b.number);
  const counts = Object.entries(store.actions.tally(job.key)).map(([name, count]) => `${count} ${name}`);
  const hint = counts.length > 0 ? `It has ${counts.join(", ")}.` : actionsThereAre(store, job);
  throw new Refusal(`no action of ${job.id} matches`, { hint });
}

/** A range may run past the last action, as in Oozie, but must hold at least one. */
function byNumber(store: Store, job: CoordinatorJob, items: readonly string[]): ActionRow[] {
  return parseNumberRanges(items).flatMap(([first, last]) => {
    const actions = store.actions.numbered(job.key, first, last);
    return actions.length > 0 ? actions : findAction(store, job, `${first}`);
  });
}

/** A time, or `EARLIER::LATER`. */
export function readDateRange(item: string, zone: Zone): [from: Instant, to: Instant] {
  const [from, to = from, ...rest] = item.split("::").map((text) => readTime(text, zone, "E0308")) as [
    number,
    ...number[],
  ];
  if (rest.length > 0 || from > to) {
    throw new Refusal(`"${item}" is not a range of times`, { hint: "Write it as EARLIER::LATER.", oozieCode: "E0308" });
  }
  return [from, to];
}

function byDate(store: Store, job: CoordinatorJob, item: string, mayBeEmpty: boolean): ActionRow[] {
  const zone = zoneOf(store, job);
  const [from, to] = readDateRange(item, zone);
  const actions = store.actions.dated(job.key, from, to);
  if (actions.length > 0 || mayBeEmpty) return actions;
  const nearest = store.actions
    .around(job.key, from)
    .map(({ number, nominalTime }) => `${formatInstant(nominalTime, zone)} (action ${number})`);
  const hint =
    nearest.length > 0 ? `The nearest nominal times: ${nearest.join(" and ")}.` : actionsThereAre(store, job);
  throw new Refusal(`${job.id} has no action at ${item}`, { hint, oozieCode: "E0605" });
}

/** Refuses the whole request if any action is in another state, and says which. */
export function requireStatuses(
  job: CoordinatorJob,
  actions: readonly ActionRow[],
  isAllowed: (status: ActionStatus) => boolean,
  refusal: { readonly verb: string; readonly hint: string; readonly oozieCode: string },
): void {
  const wrong = actions.filter(({ status }) => !isAllowed(status));
  if (wrong.length === 0) return;
  const shown = wrong.slice(0, 5).map(({ number, status }) => `action ${number} is ${status}`);
  const more = wrong.length > shown.length ? `, and ${wrong.length - shown.length} more` : "";
  throw new Refusal(`cannot ${refusal.verb} in ${job.id}: ${shown.join(", ")}${more}`, refusal);
}
