import fc from "fast-check";
import { expect, it } from "vitest";
import { compileDatePattern } from "../../src/time/date-pattern.ts";
import { processingZone, UTC } from "../../src/time/zone.ts";

const LAST_MONDAY_OF_2019 = Date.UTC(2019, 11, 30, 0, 5);

it.each([
  ["yyyy-MM-dd'T'HH:mm", "2019-12-30T00:05"],
  ["YYYY-ww", "2020-01"],
  ["y/M/d yy DDD", "2019/12/30 19 364"],
  ["EEE EEEE MMM MMMM G", "Mon Monday Dec December AD"],
  ["u F W", "1 5 5"],
  ["hh:mm a kk KK ss.SSS", "12:05 AM 24 00 00.000"],
  ["z Z XXX", "UTC +0000 Z"],
  ["h 'o''clock' ''", "12 o'clock '"],
])("writes %s as %s", (pattern, text) => {
  expect(compileDatePattern(pattern)(LAST_MONDAY_OF_2019, UTC)).toBe(text);
});

it("writes the processing timezone's clock and offset", () => {
  const format = compileDatePattern("dd HH:mm z Z X XXX");
  expect(format(LAST_MONDAY_OF_2019, processingZone("GMT-0330"))).toBe("29 20:35 GMT-03:30 -0330 -03 -03:30");
});

it.each([
  ["yyyy-MM-ddTHH", '"T" is not a pattern letter'],
  ["yyyy'T", "a quote is not closed"],
  ["XXXX", "at most three"],
])("refuses %s", (pattern, problem) => expect(compileDatePattern(pattern).problem).toContain(problem));

it("answers any text with a formatter or a problem", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.stringMatching(/^[yMdHwWEuazX' -]*$/)), (pattern) => {
      const compiled = compileDatePattern(pattern);
      expect(typeof (compiled.problem ?? compiled(0, UTC))).toBe("string");
    }),
    { seed: 3 },
  );
});
