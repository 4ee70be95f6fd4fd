// Actions that succeed on less data than was meant, or on older data, and say nothing.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import { quote } from "../../el/error.ts";
import type { ResolvedDataset, Schedule } from "../../schedule/schedule.ts";
import { wallTime } from "../../time/calendar.ts";
import { civilTime } from "../../time/civil.ts";
import { DAY, HOUR, type Instant } from "../../time/instant.ts";
import { isMarker } from "./done-flags.ts";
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
    const { window, steps } = stride;
    const message = `an action waits for ${window.count} of the ${steps} instances of ${quote(window.dataset.name)} in its period`;
    return warning("partial-window", instanceSpan(window.event.definition, "end"), message, {
      hint: `No action waits for the rest. Use <start-instance> and <end-instance> to cover the period, as in ${wholePeriod(stride, schedule)}.`,
    });
  });
}

function leavesGap({ window, steps, plan }: Stride, schedule: Schedule): boolean {
  const { dataset, count, oldest } = window;
  if (count >= steps || isMarker(dataset)) return false;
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

/** A range on the side of the nominal time where the window is now. */
function wholePeriod({ window: { oldest, newest, dataset }, steps, plan }: Stride, { frequency }: Schedule): string {
  const isPast = dataset.series.step(oldest.time, 1) <= plan.nominalTime;
  const perDay = DAY / lengthOf(dataset.frequency);
  if (frequency.unit === "MONTH" && frequency.text === "1" && Number.isInteger(perDay)) {
    const length = `coord:daysInMonth(${isPast ? -1 : 0})${perDay > 1 ? ` * ${perDay}` : ""}`;
    return isPast ? describeRange(`-${length}`, -1) : describeRange(0, `${length} - 1`);
  }
  const last = !isPast ? steps - 1 : newest.time < plan.nominalTime ? -1 : 0;
  return describeRange(last - steps + 1, last);
}

export function describeRange(first: number | string, last: number | string): string {
  return `coord:current(${first}) to coord:current(${last})`;
}

export function lintDroppedInstances({ schedule, first }: Sample): Diagnostic[] {
  const planned = [...first.inputs, ...first.outputs];
  return [...schedule.inputs, ...schedule.outputs].flatMap(({ definition, dataset, name }, index) => {
    const { dropped = 0, instances = [] } = planned[index] ?? {};
    // A coordinator that reads its own earlier output can only begin this way: nothing else would write the first.
    const isOwnOutput = index < schedule.inputs.length && schedule.outputs.some((output) => output.dataset === dataset);
    if (dropped === 0 || isOwnOutput) return [];
    const share =
      instances.length === 0 ? "no instance" : `${instances.length} of the ${instances.length + dropped} instances`;
    const message = `the first action gets ${share} of ${quote(name)}, and runs all the same`;
    return warning("dropped-instances", instanceSpan(definition, "start"), message, {
      hint: `${quote(dataset.name)} begins at ${timeIn(schedule, dataset.series.first)}. Make its initial-instance earlier, or the coordinator's start later.`,
    });
  });
}

export function lintPhase({ schedule, plans }: Sample): Diagnostic[] {
  const [{ nominalTime }, next] = plans;
  const counted = schedule.inputs.concat(schedule.outputs).filter(({ functions }) => functions.has("coord:current"));
  const inStep = groupBy(new Set(counted.map(({ dataset }) => dataset)), phaseOf);
  return [...inStep.values()].flatMap((datasets) => {
    const [dataset, ...others] = datasets as [ResolvedDataset, ...ResolvedDataset[]];
    // A job that runs more often than its dataset meets it at every phase.
    if (lengthOf(dataset.frequency) > (next.nominalTime - nominalTime) * 1.1) return [];
    // Where the two follow different clocks, the phase changes with the season.
    const otherSeason = schedule.firstSlot(nominalTime + 182 * DAY)?.nominalTime ?? nominalTime;
    const time = [nominalTime, otherSeason].find((candidate) => isOutOfPhase(dataset, candidate, schedule));
    if (time === undefined) return [];
    const current = dataset.series.at(dataset.series.indexAt(time));
    const message = `${quote(dataset.name)} is out of phase with ${quote(schedule.definition.name.value)}, which gets an older instance than it seems to`;
    const likewise = others.length > 0 ? ` Likewise for ${others.map(({ name }) => quote(name)).join(", ")}.` : "";
    return warning("out-of-phase", dataset.definition.initialInstance.span, message, {
      hint: `At ${timeIn(schedule, time)}, coord:current(0) is ${timeIn(schedule, current)}. Put initial-instance at the start of a period, or at the coordinator's time and in its timezone.${likewise}`,
    });
  });
}

function phaseOf({ series, frequency, definition }: ResolvedDataset): string {
  return `${series.first} ${frequency.amount} ${frequency.unit} ${frequency.endOf} ${definition.timezone.value}`;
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
