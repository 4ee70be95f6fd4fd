// Cron is put into words from its parsed values, so the words cannot disagree with the times.
import { listed } from "../definition/schema/wording.ts";
import type { Schedule } from "../schedule/schedule.ts";
import { wallTime } from "../time/calendar.ts";
import { civilTime, weekdayOf } from "../time/civil.ts";
import { type CronRule, type DayChoice, parseCron } from "../time/cron-syntax.ts";
import { MONTH_NAMES, WEEKDAY_NAMES } from "../time/date-pattern.ts";
import { twoDigits } from "../time/format.ts";
import { DAY } from "../time/instant.ts";
import { count, duration, runsOf, timeOfDay } from "./wording.ts";

const MINUTES_IN_DAY = 24 * 60;
const MOST_TIMES_LISTED = 4;
const ORDINALS = ["first", "second", "third", "fourth", "fifth"];

const every = (amount: string): string => `every ${amount.replace(/^1 /, "")}`;
const weekdayName = (weekday: number): string => WEEKDAY_NAMES[weekday - 1] ?? "";
const pastTheHour = (minute: number): string => `:${twoDigits(minute)}`;

/** Such as "every day at 02:00 (Europe/Berlin)". */
export function scheduleWords(schedule: Schedule): string {
  const { frequency, timeZone, processingZone } = schedule;
  // Cron ignores the coordinator's zone.
  if (frequency.unit === "CRON") return `${cronWords(parseCron(frequency.text) as CronRule)} (${processingZone.id})`;
  const amount = Number(frequency.text);
  if (frequency.unit === "MINUTE") return every(duration(amount));
  const wall = wallTime(schedule.firstSlot()?.nominalTime ?? schedule.start, timeZone);
  const { day, hour, minute } = civilTime(wall);
  const date =
    frequency.unit === "MONTH"
      ? ` on day ${day}${day > 28 ? ", or the last of a shorter month," : ""}`
      : frequency.unit === "WEEK" || amount % 7 === 0
        ? ` on ${weekdayName(weekdayOf(Math.floor(wall / DAY)) + 1)}`
        : "";
  return `${every(count(amount, frequency.unit.toLowerCase()))}${date} at ${timeOfDay(hour * 60 + minute)} (${timeZone.id})`;
}

function cronWords(rule: CronRule): string {
  const { days, months } = rule;
  const dates = days.length > 0 ? days.map((choice) => `on ${dayWords(choice)}`).join(" and ") : "every day";
  const season = months.length < 12 ? `, in ${ranges(months, (month) => MONTH_NAMES[month - 1] ?? "")}` : "";
  return `${timeWords(rule)}, ${dates}${season}`;
}

function timeWords({ times, minutes, hours }: CronRule): string {
  if (times.length <= MOST_TIMES_LISTED) return `at ${listed(times.map(timeOfDay), "and")}`;
  const [first = 0, second = 0] = times;
  const step = second - first;
  if (times.every((time, index) => time === first + index * step)) {
    const isAllDay = first === 0 && step * times.length === MINUTES_IN_DAY;
    return `${every(duration(step))}${isAllDay ? "" : ` from ${timeOfDay(first)} to ${timeOfDay(times.at(-1) ?? 0)}`}`;
  }
  return `at ${ranges(minutes, pastTheHour)} past ${hours.length === 24 ? "every hour" : `${hours.length > 1 ? "hours" : "hour"} ${ranges(hours, twoDigits)}`}`;
}

function dayWords(choice: DayChoice): string {
  switch (choice.kind) {
    case "dates":
      return `${choice.days.length > 1 ? "days" : "day"} ${ranges(choice.days, String)} of the month`;
    case "near-date":
      return `the weekday nearest day ${choice.day} of the month`;
    case "last":
      return choice.before > 0
        ? `the day that is ${count(choice.before, "day")} before the last of the month`
        : "the last day of the month";
    case "near-last":
      return `the weekday nearest ${dayWords({ kind: "last", before: choice.before })}`;
    case "weekdays":
      return ranges(choice.weekdays, weekdayName);
    case "nth-weekday":
      return `the ${choice.ordinal === "last" ? "last" : ORDINALS[choice.ordinal - 1]} ${weekdayName(choice.weekday)} of the month`;
  }
}

/** "1 to 5, 7 and 8". */
function ranges(ascending: readonly number[], name: (value: number) => string): string {
  const runs = runsOf(ascending, (value, before) => value === before + 1);
  return listed(
    runs.flatMap((run) =>
      run.length > 2 ? `${name(run[0])} to ${name(run.at(-1) ?? 0)}` : run.map((value) => name(value)),
    ),
    "and",
  );
}
