import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { add, endOf, hoursInDay, startOf } from "../../src/time/calendar.ts";
import { civilTime, dayNumber } from "../../src/time/civil.ts";
import { formatInstant, parseInstant } from "../../src/time/format.ts";
import { DAY, MINUTE } from "../../src/time/instant.ts";
import { findZone, zoneHint } from "../../src/time/named-zone.ts";
import { processingZone, UTC } from "../../src/time/zone.ts";

const at = (text) => parseInstant(text, UTC);
const LOS_ANGELES = "America/Los_Angeles";

describe("dates", () => {
  it("agree with Date on every day", () => {
    fc.assert(
      fc.property(fc.integer({ min: -700_000, max: 2_000_000 }), (days) => {
        const { year, month, day } = civilTime(days * DAY);
        const date = new Date(days * DAY);
        expect([year, month, day]).toEqual([date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]);
        expect(dayNumber(year, month, day)).toBe(days);
      }),
      { seed: 1 },
    );
  });

  it("are read back as they were written", () => {
    const zones = fc.constantFrom(UTC, processingZone("GMT+0530"), processingZone("GMT-0800"));
    fc.assert(
      fc.property(fc.array(fc.integer({ min: 0, max: 1e8 })), zones, (minutes, zone) => {
        const texts = minutes.map((minute) => formatInstant(minute * MINUTE, zone));
        expect(texts.map((text) => parseInstant(text, zone) / MINUTE)).toEqual(minutes);
      }),
      { seed: 2 },
    );
  });

  it.each([
    "2021-03-11",
    "2021-03-11T24:00Z",
    "2021-02-29T00:00Z",
    "2021-03-11T00:00+0200",
    "2021-03-11T00:00:00Z",
    "",
  ])("refuse %j", (text) => expect(at(text)).toBeUndefined());

  it("may leave out leading zeros", () => expect(at("2021-3-1T2:5Z")).toBe(Date.UTC(2021, 2, 1, 2, 5)));

  it("end in the offset of the processing timezone", () => {
    const india = processingZone("GMT+0530");
    expect(parseInstant("2021-03-01T05:30+0530", india)).toBe(Date.UTC(2021, 2, 1));
    expect(parseInstant(formatInstant(0), india)).toBeUndefined();
    expect(() => processingZone("Asia/Kolkata")).toThrow("not valid");
  });
});

describe("zone ids", () => {
  it.each([
    ["PST", -420],
    ["EST", -300],
    ["US/Eastern", -240],
    ["Asia/Kolkata", 330],
    ["GMT+05:30", 330],
    ["GMT-0700", -420],
    ["Etc/GMT+3", -180],
  ])("%s is %i minutes from UTC in July", (id, minutes) => {
    expect(findZone(id).offsetAt(at("2021-07-01T00:00Z")) / MINUTE).toBe(minutes);
  });

  it.each(["UTC+2", "GMT+5", "utc", "local", "america/los_angeles", "America/New_york", "PDT", "Mars/Olympus", ""])(
    "%j is refused",
    (id) => expect(findZone(id)).toBeUndefined(),
  );

  it("come with a correction", () => {
    expect(zoneHint("UTC+2")).toContain("GMT+02:00");
    expect(zoneHint("America/Los Angeles")).toContain(LOS_ANGELES);
  });

  it("change offset at the exact moment", () => {
    const change = at("2024-03-10T10:00Z");
    expect([change - 1, change].map((time) => findZone(LOS_ANGELES).offsetAt(time) / MINUTE)).toEqual([-480, -420]);
  });
});

describe("as Java's Calendar", () => {
  it.each([
    [LOS_ANGELES, "2024-03-09T20:00Z", 1, "DAY", "2024-03-10T19:00Z"],
    [LOS_ANGELES, "2024-03-09T10:30Z", 1, "DAY", "2024-03-10T09:30Z"],
    [LOS_ANGELES, "2024-02-10T10:30Z", 1, "MONTH", "2024-03-10T10:30Z"],
    [LOS_ANGELES, "2024-11-02T08:30Z", 1, "DAY", "2024-11-03T08:30Z"],
    [LOS_ANGELES, "2024-10-03T08:30Z", 1, "MONTH", "2024-11-03T09:30Z"],
    [LOS_ANGELES, "2024-03-09T20:00Z", 24, "HOUR", "2024-03-10T20:00Z"],
    ["America/Sao_Paulo", "2018-11-03T03:00Z", 1, "DAY", "2018-11-04T03:00Z"],
    ["UTC", "2021-01-31T00:00Z", 1, "MONTH", "2021-02-28T00:00Z"],
    ["UTC", "2021-03-31T00:00Z", -13, "MONTH", "2020-02-29T00:00Z"],
    ["UTC", "2020-02-29T00:00Z", 1, "YEAR", "2021-02-28T00:00Z"],
  ])("in %s, %s plus %i %s is %s", (id, from, amount, unit, to) => {
    expect(formatInstant(add(at(from), amount, unit, findZone(id)))).toBe(to);
  });

  it("finds the midnights around a time", () => {
    const [time, zone] = [at("2024-03-06T08:00Z"), findZone(LOS_ANGELES)];
    const around = (unit) => [startOf, endOf].map((find) => formatInstant(find(time, unit, zone)));
    expect(around("DAY")).toEqual(["2024-03-06T08:00Z", "2024-03-07T08:00Z"]);
    expect(around("WEEK")).toEqual(["2024-03-03T08:00Z", "2024-03-10T08:00Z"]);
    expect(around("MONTH")).toEqual(["2024-03-01T08:00Z", "2024-04-01T07:00Z"]);
  });

  it("counts the hours of a day", () => {
    const days = ["2024-03-10T20:00Z", "2024-03-11T20:00Z", "2024-11-03T20:00Z"];
    expect(days.map((day) => hoursInDay(at(day), findZone(LOS_ANGELES)))).toEqual([23, 24, 25]);
  });
});
