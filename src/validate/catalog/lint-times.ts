// Clocks, cron and dates.
import { currentRange, HOURLY, property, reader } from "./lint-parts.ts";
import { coordinator, dataset, type Example, type RuleDoc } from "./rule.ts";

const timezone = "America/Los_Angeles";
const having = (attributes: Record<string, string>): Example => coordinator({ attributes });
const localDay = (lastHour: string): Example =>
  reader(currentRange(0, lastHour), {
    attributes: { timezone, start: "2026-01-01T08:00Z" },
    controls: "<timeout>2880</timeout>",
    datasets: dataset("clicks", { ...HOURLY, timezone }),
  });
const formatting = (pattern: string): Example =>
  coordinator({ configuration: property("day", `\${coord:formatTime(coord:nominalTime(), '${pattern}')}`) });
const lastOnlyUntil = (end: string): Example =>
  coordinator({ attributes: { end }, controls: "<execution>LAST_ONLY</execution>" });

export const TIME_LINT_RULES: readonly RuleDoc[] = [
  {
    name: "day-as-minutes",
    severity: "warning",
    summary: "A frequency of 1440 minutes is used where the clocks change",
    explanation:
      "`1440` and `coord:hours(24)` are always 24 hours, so the local time moves by an hour twice a year. `coord:days(1)` follows the calendar of the timezone.",
    bad: having({ frequency: "1440", timezone }),
    good: having({ frequency: "${coord:days(1)}", timezone }),
  },
  {
    name: "fixed-day-length",
    severity: "warning",
    summary: "A window of 24 hours is used for a day that can have 23 or 25",
    explanation:
      "In spring one hour is counted in two days, and in autumn one is counted in none. `coord:hoursInDay` gives the length of a day in the dataset's timezone.",
    bad: localDay("23"),
    good: localDay("coord:hoursInDay(0) - 1"),
  },
  {
    name: "three-letter-timezone",
    severity: "warning",
    summary: "A timezone is an abbreviation",
    explanation:
      "Java gives these meanings of its own: `PST` shifts in summer, `EST` does not, and `BST` is Bangladesh.",
    bad: having({ timezone: "EST" }),
    good: having({ timezone: "America/New_York" }),
  },
  {
    name: "ambiguous-local-time",
    severity: "warning",
    summary: "A job's local time is skipped or repeated when the clocks change",
    explanation:
      "On one day of the year 02:30 does not exist in Los Angeles, and on another 01:30 comes twice. That day's action runs an hour away from where a reader may expect it. The rule looks at the year after the start.",
    bad: having({ start: "2026-01-01T10:30Z", timezone }),
    good: having({ start: "2026-01-01T11:30Z", timezone }),
  },
  {
    name: "cron-ignores-timezone",
    severity: "warning",
    summary: "A cron frequency has a timezone that it does not follow",
    explanation:
      "Cron times are in the processing timezone, which is UTC by default, whatever `timezone` says. In a zone with daylight saving, Apache Oozie also moves some of them by an hour, depending on how many actions it creates at once.",
    bad: having({ frequency: "0 9 * * *", timezone }),
    good: having({ frequency: "0 17 * * *", timezone: "UTC" }),
  },
  {
    name: "numeric-weekday",
    severity: "warning",
    summary: "A cron frequency gives weekdays as numbers",
    explanation:
      "Oozie counts from Sunday as 1, and Unix from Monday, so `1-5` is Sunday to Thursday. `2-6` and `1,7` are taken to be meant.",
    bad: having({ frequency: "0 9 * * 1-5" }),
    good: having({ frequency: "0 9 * * MON-FRI" }),
  },
  {
    name: "date-pattern",
    severity: "warning",
    summary: "A letter in coord:formatTime is in the wrong case",
    explanation:
      "`YYYY` is the year of the week, `DD` the day of the year, `hh` the hour up to 12, `mm` the minute and `MM` the month. The first three agree with `yyyy`, `dd` and `HH` for part of the year or the day, so a trial run can pass.",
    bad: formatting("YYYY-MM-dd"),
    good: formatting("yyyy-MM-dd"),
  },
  {
    name: "skipped-final-action",
    severity: "info",
    summary: "Apache Oozie can skip the final action of a LAST_ONLY job",
    explanation:
      "When `end` is exactly the time of what would be the next action, Apache Oozie skips the final one too once that time has passed. Here it runs.",
    bad: lastOnlyUntil("2026-02-01T00:00Z"),
    good: lastOnlyUntil("2026-01-31T23:59Z"),
  },
];
