// Makes some of a coordinator's actions as Oozie would, to find what stops it.
import { InvalidInput } from "../diagnostics/failures.ts";
import type { Schedule, Slot } from "../schedule/schedule.ts";
import { formatInstant } from "../time/format.ts";
import { DAY, HOUR } from "../time/instant.ts";
import type { Caller } from "./subjects.ts";
import type { Trail } from "./trail.ts";

export interface TrialAction extends Caller {
  readonly configuration: ReadonlyMap<string, string>;
}

const BRANCHES = /\$\{[^}]*\?/;
const FOLLOWS_CALENDAR = /daysInMonth|hoursInDay|[tT]zOffset/;
/** The calendar moves an end of a range by three days at most, so it cannot turn a longer one round. */
const CALENDAR_SLACK = 4 * DAY;
const IN_A_ROW = 24;
const YEAR = 366 * DAY;

/** The first action, unless it cannot be made. The first that fails is reported. */
export function tryActions(trail: Trail, schedule: Schedule): TrialAction | undefined {
  const slot = schedule.firstSlot();
  const first = slot && attempt(trail, schedule, slot);
  if (!first || !mayFailLater(first)) return first;
  for (const later of spreadAfter(slot, schedule)) if (!attempt(trail, schedule, later)) break;
  return first;
}

function attempt(trail: Trail, schedule: Schedule, slot: Slot): TrialAction | undefined {
  const { number, nominalTime } = slot;
  try {
    const actionId = `0000000-000000000000000-oozie-C@${number}`;
    const plan = schedule.plan(slot, { actualTime: nominalTime, actionId });
    return { schedule, plan, configuration: plan.workflow().configuration };
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
    const which = number > 1 ? `in action ${number}, of ${formatInstant(nominalTime, schedule.processingZone)}: ` : "";
    trail.report(thrown.diagnostics.map((finding) => ({ ...finding, message: which + finding.message })));
    return undefined;
  }
}

/** Most coordinators do the same for every action, and then the first stands for all. */
function mayFailLater({ schedule, plan }: TrialAction): boolean {
  if (schedule.definition.configuration.some(({ value }) => BRANCHES.test(value.value))) return true;
  return schedule.inputs.some(({ definition: { range } }, index) => {
    const ends = `${range?.start.value}${range?.end.value}`;
    if (!FOLLOWS_CALENDAR.test(ends)) return false;
    const instances = plan.inputs[index]?.instances ?? [];
    const length = Math.abs((instances[0]?.time ?? 0) - (instances.at(-1)?.time ?? 0));
    return length < (ends.includes("daysInMonth") ? CALENDAR_SLACK : 2 * HOUR);
  });
}

/** The next few actions, and then one a day for a year. */
function* spreadAfter(first: Slot, schedule: Schedule): Generator<Slot> {
  const end = Math.min(schedule.end, first.nominalTime + YEAR);
  let slot = schedule.nextSlot(first);
  while (slot && slot.nominalTime < end) {
    yield slot;
    slot = slot.number < IN_A_ROW ? schedule.nextSlot(slot) : schedule.firstSlot(slot.nominalTime + DAY - HOUR);
  }
}
