// Actions that succeed on less data than was meant, or on older data, and say nothing.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { quote } from "../../el/error.ts";
import type { ResolvedDataset, Schedule } from "../../schedule/schedule.ts";
import { wallTime } from "../../time/calendar.ts";
import { civilTime } from "../../time/civil.ts";
import { DAY, HOUR, type Instant } from "../../time/instant.ts";
import { groupBy, instanceSpan, lengthOf, type Sample, type Stride, strides, timeIn } from "./sample.ts";

export function lintPartialWindows({ schedule, plans }: Sample): Diagnostic[] {
  // These orders skip actions, so only the newest data matters.
  if (schedule.controls.execution === "LAST_ONLY" || schedule.controls.execution === "NONE") return [];
  const all = strides(schedule, plans);
  const readsWholePeriod = all.some(({ window, steps }) => window.count > 1 && window.count >= steps);
  return [...groupBy(all, ({ window }) => window.dataset).values()].flatMap((own) => {
    const short = own.filter((stride) => leavesGap(stride, schedule));
    // A cron job that rests at night or at the weekend is not meant to catch up.
    const [stride] = schedule.frequency.unit === "CRON" && short.length < own.length ? [] : short;
    if (!stride || (readsWholePeriod && isClosingSnapshot(stride))) return [];
    const { window, steps, plan } = stride;
    const message = `the action at ${timeIn(schedule, plan.nominalTime)} waits for ${window.count} of the ${steps} instances of ${quote(window.dataset.name)} in its period`;
    return warning("partial-window", instanceSpan(window.event.definition, "end"), message, {
      hint: `No action waits for the rest. Use <start-instance> and <end-instance> to cover the period, as in ${wholePeriod(stride, schedule)}.`,
    });
  });
}

function leavesGap({ window, steps, plan }: Stride, schedule: Schedule): boolean {
  const { dataset, count, oldest } = window;
  if (count >= steps) return false;
  // Instances that share one folder are one instance.
  if (dataset.instanceAt(dataset.series.step(oldest.time, count)).uri === window.newest.uri) return false;
  // The extra hour of a long day has a rule of its own.
  const next = schedule.nextSlot(plan)?.nominalTime ?? plan.nominalTime;
  const extra = schedule.timeZone.offsetAt(plan.nominalTime) - schedule.timeZone.offsetAt(next);
  return (steps - count) * lengthOf(dataset.frequency) > extra;
}

/** The last instance of a period, beside an input that covers all of it, is a lookup table. */
function isClosingSnapshot({ window: { count, dataset, newest }, steps, plan }: Stride): boolean {
  const position = dataset.series.indexAt(newest.time) - dataset.series.indexAt(plan.nominalTime);
  return count === 1 && (position === -1 || position === steps - 1);
}

function wholePeriod({ window: { oldest, dataset }, steps, plan }: Stride, { frequency }: Schedule): string {
  const isPast = dataset.series.step(oldest.time, 1) <= plan.nominalTime;
  const perDay = DAY / lengthOf(dataset.frequency);
  const isMonth = frequency.unit === "MONTH" && frequency.text === "1" && Number.isInteger(perDay);
  if (isMonth && isPast) return "coord:offset(-1, 'MONTH') to coord:offset(-1, 'MINUTE')";
  if (isMonth) return `coord:current(0) to coord:current(coord:daysInMonth(0)${perDay > 1 ? ` * ${perDay}` : ""} - 1)`;
  return isPast ? `coord:current(-${steps}) to coord:current(-1)` : `coord:current(0) to coord:current(${steps - 1})`;
}

export function lintDroppedInstances({ schedule, first }: Sample): Diagnostic[] {
  const planned = [...first.inputs, ...first.outputs];
  return [...schedule.inputs, ...schedule.outputs].flatMap(({ definition, dataset, name }, index) => {
    const { dropped = 0, instances = [] } = planned[index] ?? {};
    if (dropped === 0) return [];
    const share =
      instances.length === 0 ? "no instance" : `${instances.length} of the ${instances.length + dropped} instances`;
    const message = `the first action, at ${timeIn(schedule, first.nominalTime)}, gets ${share} of ${quote(name)}, because the dataset begins at ${timeIn(schedule, dataset.series.first)}`;
    return warning("dropped-instances", instanceSpan(definition, "start"), message, {
      hint: `It runs all the same. Make the initial-instance of ${quote(dataset.name)} earlier, or the coordinator's start later.`,
    });
  });
}

export function lintPhase({ schedule, plans }: Sample): Diagnostic[] {
  const [{ nominalTime }, next] = plans;
  const counted = schedule.inputs.concat(schedule.outputs).filter(({ functions }) => functions.has("coord:current"));
  return [...new Set(counted.map(({ dataset }) => dataset))].flatMap((dataset) => {
    // A job that runs more often than its dataset meets it at every phase.
    if (lengthOf(dataset.frequency) > (next.nominalTime - nominalTime) * 1.1) return [];
    // Where the two follow different clocks, the phase changes with the season.
    const otherSeason = schedule.firstSlot(nominalTime + 182 * DAY)?.nominalTime ?? nominalTime;
    const time = [nominalTime, otherSeason].find((candidate) => isOutOfPhase(dataset, candidate, schedule));
    if (time === undefined) return [];
    const current = dataset.series.at(dataset.series.indexAt(time));
    const message = `${quote(dataset.name)} is out of phase with ${quote(schedule.name)}: for the action at ${timeIn(schedule, time)}, coord:current(0) is the instance of ${timeIn(schedule, current)}`;
    return warning("out-of-phase", dataset.definition.initialInstance.span, message, {
      hint: "Instances are counted from initial-instance. Put it at the start of a period, or at the coordinator's own time and in its timezone.",
    });
  });
}

/** Whether the instance in force is most of a period old, and is named for an earlier hour, day or month. */
function isOutOfPhase(dataset: ResolvedDataset, time: Instant, { processingZone }: Schedule): boolean {
  const { series, frequency } = dataset;
  const [current, length] = [series.at(series.indexAt(time)), lengthOf(frequency)];
  if (time - current < length / 2) return false;
  const [then, now] = [wallTime(current, processingZone), wallTime(time, processingZone)];
  if (frequency.unit === "MONTH") return civilTime(then).month !== civilTime(now).month;
  // Instances on round times are plainly those of the period that holds the action.
  if (length <= DAY && then % length === 0) return false;
  const unit = length < DAY ? HOUR : DAY;
  return Math.floor(then / unit) !== Math.floor(now / unit);
}
