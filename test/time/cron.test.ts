import fc from "fast-check";
import { expect, it } from "vitest";
import { Cron } from "../../src/time/cron.ts";
import { CronProblem, parseCron } from "../../src/time/cron-syntax.ts";
import { formatInstant } from "../../src/time/format.ts";
import { MINUTE } from "../../src/time/instant.ts";
import { processingZone, UTC } from "../../src/time/zone.ts";

const FRIDAY_1_JANUARY = Date.UTC(2021, 0, 1);

function firstThree(expression, zone = UTC) {
  const cron = new Cron(parseCron(expression), zone);
  return [0, 1, 2].map((skipped) => formatInstant(cron.firstFrom(FRIDAY_1_JANUARY, skipped)).slice(5, -1)).join(" ");
}

it.each([
  ["0/20 9-17 * * MON-FRI", "01-01T09:00 01-01T09:20 01-01T09:40"],
  ["5 22-1 * * *", "01-01T00:05 01-01T01:05 01-01T22:05"],
  ["0 0 * * 1", "01-03T00:00 01-10T00:00 01-17T00:00"],
  ["0 12 1,15 * 2", "01-01T12:00 01-04T12:00 01-11T12:00"],
  ["0 0 31 * *", "01-31T00:00 03-31T00:00 05-31T00:00"],
  ["0 0 L-3 * ?", "01-28T00:00 02-25T00:00 03-28T00:00"],
  ["0 0 LW * ?", "01-29T00:00 02-26T00:00 03-31T00:00"],
  ["0 0 1W may-aug ?", "05-03T00:00 06-01T00:00 07-01T00:00"],
  ["0 0 ? * 6L", "01-29T00:00 02-26T00:00 03-26T00:00"],
  ["0 0 ? * TUE#2", "01-12T00:00 02-09T00:00 03-09T00:00"],
])("%s fires at %s", (expression, times) => expect(firstThree(expression)).toBe(times));

it("fires by the clock of the processing timezone", () => {
  expect(firstThree("0 6 * * *", processingZone("GMT+0530"))).toBe("01-01T00:30 01-02T00:30 01-03T00:30");
});

it("knows a rare day from one that never comes", () => {
  const first = (expression) => new Cron(parseCron(expression), UTC).firstFrom(FRIDAY_1_JANUARY);
  expect(formatInstant(first("0 0 ? 2 2#5"))).toBe("2044-02-29T00:00Z");
  expect(first("0 0 30 2 *")).toBeUndefined();
});

it.each([
  ["0 0 * * 0", "0"],
  ["60 0 * * *", "60"],
  ["0 */24 * * *", "*/24"],
  ["0 0 L,3 * *", "L,3"],
  ["0 0 ? * 2#6", "2#6"],
  ["0 0 * JANUAR-X,FOO *", "JANUAR-X,FOO"],
  ["0 0 0 * * ?", "0 0 0 * * ?"],
])("refuses %s at %s", (expression, culprit) => {
  const { start, end } = parseCron(expression);
  expect(expression.slice(start, end)).toBe(culprit);
});

it("answers any fields with a problem, or with times that increase and can be counted", () => {
  const field = fc.oneof(
    fc.constantFrom("*", "*", "?", "L", "1-5", "*/2", "3"),
    fc.stringMatching(/^[0-7*/,#LW-]{1,3}$/),
  );
  const expressions = fc.tuple(fc.constantFrom("0", "*/7"), field, field, fc.constantFrom("*", "2"), field);
  fc.assert(
    fc.property(expressions, fc.integer({ min: 0, max: 4e7 }), fc.nat(500), (fields, minute, skipped) => {
      const rule = parseCron(fields.join(" "));
      if (rule instanceof CronProblem) return;
      const cron = new Cron(rule, UTC);
      const time = cron.firstFrom(minute * MINUTE, skipped);
      expect(time === undefined).toBe(cron.firstFrom(0) === undefined);
      if (time === undefined) return;
      expect(cron.countBetween(minute * MINUTE, time)).toBe(skipped);
      expect(cron.firstFrom(time + 1)).toBe(cron.firstFrom(minute * MINUTE, skipped + 1));
    }),
    { seed: 4, numRuns: 500 },
  );
});
