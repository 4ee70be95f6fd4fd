import fc from "fast-check";
import { expect, it } from "vitest";
import { formatInstant } from "../../src/time/format.ts";
import { MINUTE } from "../../src/time/instant.ts";
import { call, scheduleOf } from "./support.ts";

it.each([
  [call("months(1)"), "2021-01-31T00:00Z", "UTC", "2021-01-31T00:00Z 2021-02-28T00:00Z 2021-03-31T00:00Z"],
  [call("days(1)"), "2021-03-13T08:00Z", "PST", "2021-03-13T08:00Z 2021-03-14T08:00Z 2021-03-15T07:00Z"],
  ["1440", "2021-03-13T08:00Z", "PST", "2021-03-13T08:00Z 2021-03-14T08:00Z 2021-03-15T08:00Z"],
  [call("endOfDays(1)"), "2021-03-13T08:00Z", "PST", "2021-03-14T08:00Z 2021-03-15T07:00Z 2021-03-16T07:00Z"],
  [call("endOfWeeks(2)"), "2021-01-06T05:00Z", "UTC", "2021-01-10T00:00Z 2021-01-24T00:00Z 2021-02-07T00:00Z"],
  [call("endOfMonths(1)"), "2021-01-31T05:00Z", "UTC", "2021-02-01T00:00Z 2021-03-01T00:00Z 2021-04-01T00:00Z"],
  ["0 9 * * *", "2021-03-13T09:00Z", "PST", "2021-03-13T09:00Z 2021-03-14T09:00Z 2021-03-15T09:00Z"],
])("%s from %s in %s", (frequency, start, zone, times) => {
  const schedule = scheduleOf({ frequency, start, zone });
  expect([1, 2, 3].map((number) => formatInstant(schedule.slotNumbered(number).nominalTime)).join(" ")).toBe(times);
});

it.each([
  [call("hours(2)"), "120", "MINUTE"],
  [call("endOfWeeks(1)"), "1", "WEEK"],
  ["0 9 * * *", "0 9 * * *", "CRON"],
])("reports the frequency %s as Oozie does", (frequency, text, unit) => {
  expect(scheduleOf({ frequency }).frequency).toEqual({ text, unit });
});

it("has nominal times that only increase, and finds each by time and by number", () => {
  const periods = [
    "minutes(7)",
    "hours(5)",
    "days(1)",
    "days(3)",
    "months(1)",
    "endOfDays(1)",
    "endOfWeeks(1)",
    "endOfMonths(2)",
  ];
  const frequencies = fc.constantFrom(...periods.map(call), "*/20 1-3 * * *", "0 2 L * MON");
  const zones = fc.constantFrom("UTC", "America/Los_Angeles", "America/Sao_Paulo", "Australia/Lord_Howe");
  const starts = fc.integer({ min: 25e6, max: 27e6 }).map((minute) => formatInstant(minute * MINUTE));
  fc.assert(
    fc.property(frequencies, zones, starts, (frequency, zone, start) => {
      const schedule = scheduleOf({ frequency, zone, start });
      let slot = schedule.firstSlot();
      expect(slot.nominalTime).toBeGreaterThanOrEqual(schedule.start);
      while (slot.number < 25) {
        const next = schedule.nextSlot(slot);
        expect(next.nominalTime).toBeGreaterThan(slot.nominalTime);
        const ways = [
          schedule.firstSlot(slot.nominalTime + 1),
          schedule.firstSlot(next.nominalTime),
          schedule.slotNumbered(next.number),
        ];
        expect(ways).toEqual([next, next, next]);
        expect(schedule.countBefore(next.nominalTime)).toBe(slot.number);
        slot = next;
      }
    }),
    { seed: 5, numRuns: 60 },
  );
});
