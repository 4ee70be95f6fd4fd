import { expect, test } from "vitest";
import { current, currentRange, HOURLY, property, reader } from "../../../src/validate/catalog/lint-parts.ts";
import { coordinator, dataset, properties, together } from "../../../src/validate/catalog/rule.ts";
import { hits, marked } from "./lint.ts";

const timezone = "America/Los_Angeles";

test.each([
  ["yyyy-MM-dd HH:mm:ss", []],
  ["YYYY-MM-DD", ["YYYY", "DD"]],
  ["yyyymmdd", ["mm"]],
  ["dd/mm/yyyy", ["mm"]],
  ["yyyyMMddhh", ["hh"]],
  ["yyyy-MM-dd HH:MM", ["MM"]],
  ["HH:mm dd.MM.yyyy", []],
  ["HH MM/dd", []],
  ["hh:mm a", []],
  ["YYYY-ww", []],
  ["yyyyDDD", []],
  ["mm", []],
  ["'YYYY' YYYY", ["YYYY"]],
  ["'hh'", []],
])("date-pattern in %s marks %j", async (pattern, expected) => {
  const configuration = property("time", `\${coord:formatTime(coord:nominalTime(), "${pattern}")}`);
  expect(await marked("date-pattern", coordinator({ configuration }))).toEqual(expected);
});

test("a lone field is judged by its property and by the other patterns", async () => {
  const formats = (fields) =>
    coordinator({
      configuration: Object.entries(fields)
        .map(([name, pattern]) => property(name, `\${coord:formatTime(coord:nominalTime(), '${pattern}')}`))
        .join(""),
    });
  expect(await marked("date-pattern", formats({ year: "YYYY", month: "mm", day: "DD" }))).toEqual(["YYYY", "mm", "DD"]);
  expect(await marked("date-pattern", formats({ year: "YYYY", week: "w", dayOfYear: "D" }))).toEqual([]);
});

test.each([
  ["1-5", "SUN-THU", "MON-FRI"],
  ["7", "SAT", "SUN"],
  ["6#3", "FRI#3", "SAT#3"],
])("the weekday %s is %s, and %s in Unix", async (field, here, unix) => {
  expect(await hits("numeric-weekday", coordinator({ attributes: { frequency: `0 9 ? * ${field}` } }))).toEqual([
    { at: field, message: expect.stringContaining(here), hint: expect.stringContaining(unix) },
  ]);
});

test.each(["2-6", "1,7", "*/2", "FRI#3", "*"])("the weekday %s is not reported", async (field) => {
  expect(await hits("numeric-weekday", coordinator({ attributes: { frequency: `0 9 * * ${field}` } }))).toEqual([]);
});

test("a frequency and a zone are followed into properties", async () => {
  const example = together(
    coordinator({ attributes: { frequency: "${cron}", timezone: "${zone}" } }),
    properties("cron=0 9 * * 1\nzone=PST"),
  );
  expect(await marked("numeric-weekday", example)).toEqual(["${cron}"]);
  expect(await hits("three-letter-timezone", example)).toMatchObject([
    { at: "${zone}", message: expect.stringContaining("GMT-08:00 and GMT-07:00") },
  ]);
});

test.each([
  ["cron-ignores-timezone", 1, { frequency: "0 9 * * *", timezone: "Asia/Tokyo" }],
  ["cron-ignores-timezone", 1, { frequency: "0 9 * * *", timezone: "Europe/London" }],
  ["cron-ignores-timezone", 0, { frequency: "0 9 * * *", timezone: "Universal" }],
  ["cron-ignores-timezone", 0, { frequency: "0/10 * * * *", timezone }],
  ["day-as-minutes", 1, { frequency: "${coord:hours(24)}", timezone }],
  ["day-as-minutes", 1, { frequency: "10080", timezone: "Australia/Sydney" }],
  ["day-as-minutes", 0, { frequency: "1440", timezone: "Asia/Tokyo" }],
  ["day-as-minutes", 0, { frequency: "60", timezone }],
  ["three-letter-timezone", 0, { timezone: "GMT" }],
  ["ambiguous-local-time", 1, { start: "2026-01-01T09:30Z", timezone }],
  ["ambiguous-local-time", 1, { start: "2026-01-01T10:00Z", timezone }],
  ["ambiguous-local-time", 0, { start: "2026-01-01T11:00Z", timezone }],
  ["ambiguous-local-time", 0, { start: "2026-01-01T08:00Z", timezone }],
  ["ambiguous-local-time", 0, { start: "2026-01-01T10:30Z", frequency: "${coord:days(7)}", timezone }],
])("%s gives %i for %j", async (rule, count, attributes) => {
  expect(await hits(rule, coordinator({ attributes }))).toHaveLength(count);
});

test("a dataset's day in minutes is reported too", async () => {
  expect(
    await marked(
      "day-as-minutes",
      reader(current(0), { datasets: dataset("clicks", { frequency: "1440", timezone }) }),
    ),
  ).toEqual(["1440"]);
});

test.each([
  [1, currentRange(-24, -1), timezone],
  [1, currentRange(-23, 0), timezone],
  [0, currentRange(-24, -1), "Asia/Tokyo"],
  [0, currentRange(-48, -1), timezone],
  [0, currentRange("-coord:hoursInDay(-1)", -1), timezone],
])("fixed-day-length gives %i for %s in %s", async (count, instances, zone) => {
  const example = reader(instances, {
    attributes: { timezone: zone, start: "2026-01-01T08:00Z" },
    datasets: dataset("clicks", { ...HOURLY, timezone: zone }),
  });
  expect(await hits("fixed-day-length", example)).toHaveLength(count);
});

test("a job that starts on the long day is not also told of a partial window", async () => {
  const attributes = { timezone, start: "2025-11-02T07:00Z" };
  const example = reader(currentRange(0, 23), { attributes, datasets: dataset("clicks", HOURLY) });
  expect(await hits("partial-window", example)).toEqual([]);
  expect(await hits("fixed-day-length", example)).toHaveLength(1);
});
