// Schedules that are right for all but two days of the year, or for half of it.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Text } from "../../diagnostics/text.ts";
import { quote } from "../../el/error.ts";
import type { Schedule } from "../../schedule/schedule.ts";
import { wallTime } from "../../time/calendar.ts";
import { modulo } from "../../time/civil.ts";
import { formatWallClock } from "../../time/format.ts";
import { DAY, HOUR, type Instant, MINUTE } from "../../time/instant.ts";
import { findZone } from "../../time/named-zone.ts";
import { clockChanges, PRESENT_RULES, SHORTEST_SEASON } from "../../time/offset-changes.ts";
import { UTC, type Zone } from "../../time/zone.ts";
import type { CoordinatorSubject } from "../subjects.ts";
import { groupBy, instanceSpan, lengthOf, plansFrom, type Sample, type Stride, strides, timeIn } from "./sample.ts";
import { describeRange } from "./windows.ts";
import { filledIn } from "./written.ts";

const MINUTES_IN_DAY = DAY / MINUTE;

function checkpointsFrom(from: Instant): Instant[] {
  return Array.from({ length: 15 }, (_, index) => from + index * SHORTEST_SEASON);
}

/** The offsets that the zone has in the year after `from`. */
export function seasonalOffsets(zone: Zone, from: Instant = PRESENT_RULES): number[] {
  return [...new Set(checkpointsFrom(from).map((time) => zone.offsetAt(time)))];
}

export function lintZoneNames(subject: CoordinatorSubject): Diagnostic[] {
  const { coordinator, schedule } = subject;
  const used = schedule?.inputs.concat(schedule.outputs).map(({ dataset }) => dataset.definition) ?? [];
  return [...new Set([coordinator, ...coordinator.datasets, ...used])].flatMap(({ timezone }) => {
    const id = filledIn(timezone, subject);
    const zone = /^(?!UTC|UCT|GMT)[A-Z]{3}$/.test(id) ? findZone(id) : undefined;
    if (!zone) return [];
    const offsets = seasonalOffsets(zone).map(describeOffset);
    const meaning = offsets.length > 1 ? `shifts between ${offsets.join(" and ")}` : `is ${offsets[0]} all year`;
    return warning("three-letter-timezone", timezone.span, `"${id}" ${meaning}, which its name does not say`, {
      hint: "Name a place, such as America/New_York, to follow its clocks, or write an offset such as GMT-05:00.",
    });
  });
}

function describeOffset(offset: number): string {
  return `GMT${offset < 0 ? "-" : "+"}${formatWallClock(Math.abs(offset), UTC).slice(-5)}`;
}

export function lintDaylightSaving(sample: Sample): Diagnostic[] {
  const { schedule, plans } = sample;
  const { definition, frequency, timeZone, start } = schedule;
  const datasets = new Set(schedule.inputs.concat(schedule.outputs).map(({ dataset }) => dataset));
  const findings = [...datasets].flatMap(({ definition, frequency, timeZone }) =>
    frequency.unit === "MINUTE" ? daysAsMinutes(definition.frequency, frequency.amount, timeZone, start) : [],
  );
  if (frequency.unit === "CRON") return findings;
  if (frequency.unit === "MINUTE")
    return findings.concat(daysAsMinutes(definition.frequency, Number(frequency.text), timeZone, start));
  const changes = [...clockChanges([timeZone], plans[0].nominalTime, plans[0].nominalTime + 15 * SHORTEST_SEASON)];
  return findings.concat(
    unevenDays(sample, changes),
    changes.flatMap((change) => troubledTime(schedule, change)).slice(0, 1),
  );
}

function daysAsMinutes(written: Text, minutes: number, zone: Zone, start: Instant): Diagnostic[] {
  if (minutes % MINUTES_IN_DAY !== 0 || seasonalOffsets(zone, start).length === 1) return [];
  return [
    warning(
      "day-as-minutes",
      written.span,
      `every ${minutes} minutes drifts by an hour when the clocks change in ${zone.id}`,
      {
        hint: `Write \${coord:days(${minutes / MINUTES_IN_DAY})} to keep the local time, or use the timezone UTC.`,
      },
    ),
  ];
}

/** Windows that meet end to end on ordinary days, and overlap or leave a gap around a change. */
function unevenDays({ schedule, plans }: Sample, changes: readonly Instant[]): Diagnostic[] {
  const isHourly = ({ window }: Stride): boolean => lengthOf(window.dataset.frequency) <= HOUR;
  const meets = ({ window, steps }: Stride): boolean => window.count === steps;
  if (changes.length === 0 || !strides(schedule, plans).some(isHourly)) return [];
  const around = changes.slice(0, 2).flatMap((change) => {
    const number = Math.max(plans[0].number, schedule.countBefore(change) - 1);
    return strides(schedule, plansFrom(schedule, schedule.slotNumbered(number), 5)).filter(isHourly);
  });
  return [...groupBy(around, ({ window }) => window.dataset).values()].flatMap((own) => {
    const uneven = own.find(
      ({ window, steps }) => Math.abs(window.count - steps) * lengthOf(window.dataset.frequency) === HOUR,
    );
    if (!uneven || !own.some(meets)) return [];
    const { window, steps, plan } = uneven;

    const effect = window.count < steps ? "is read by no action" : "is read twice";
    const message = `when the clocks change in ${schedule.timeZone.id}, an hour of ${quote(window.dataset.name)} ${effect}`;
    const isPast = window.oldest.time < plan.nominalTime;
    const range = isPast ? describeRange("-coord:hoursInDay(-1)", -1) : describeRange(0, "coord:hoursInDay(0) - 1");
    return warning("fixed-day-length", instanceSpan(window.event.definition, isPast ? "start" : "end"), message, {
      hint: `See the action at ${timeIn(schedule, plan.nominalTime)} and the next. Give the dataset the same timezone and count by the calendar, as in ${range}.`,
    });
  });
}

function troubledTime(schedule: Schedule, change: Instant): Diagnostic[] {
  const { timeZone, definition } = schedule;
  const [first, nearest] = [schedule.firstSlot(), schedule.firstSlot(change - 3 * HOUR)];
  if (!first || !nearest || nearest.nominalTime > change + 3 * HOUR) return [];
  const [before, after] = [timeZone.offsetAt(change - MINUTE), timeZone.offsetAt(change)];
  const troubleBegins = change + Math.min(before, after);
  const into = modulo(wallTime(first.nominalTime, timeZone) - troubleBegins, DAY);
  if (into >= Math.abs(after - before)) return [];
  const [day, time] = formatWallClock(troubleBegins + into, UTC).split("T");
  const message = `the local time ${time} ${after > before ? "does not exist" : "comes twice"} in ${timeZone.id} once a year`;
  return [
    warning("ambiguous-local-time", definition.start.span, message, {
      hint: `On ${day} the action is at ${timeIn(schedule, nearest.nominalTime)}. Start at another time of day, or use the timezone UTC.`,
    }),
  ];
}
