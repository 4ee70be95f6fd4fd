import { expect, test } from "vitest";
import { formatInstant } from "../../src/time/format.ts";
import { findZone } from "../../src/time/named-zone.ts";
import { clockChanges } from "../../src/time/offset-changes.ts";

test("the changes of several zones come in order, each once", () => {
  const zones = ["Europe/Berlin", "Europe/London", "America/New_York"].map(findZone);
  expect(Array.from(clockChanges(zones, Date.UTC(2026, 0), Date.UTC(2027, 0)), (time) => formatInstant(time))).toEqual([
    "2026-03-08T07:00Z",
    "2026-03-29T01:00Z",
    "2026-10-25T01:00Z",
    "2026-11-01T06:00Z",
  ]);
});

test("a zone that keeps its clocks is not followed to the end", () => {
  let latest = 0;
  const offsetAt = (time) => {
    latest = Math.max(latest, time);
    return 0;
  };
  expect([...clockChanges([{ id: "still", offsetAt }], Date.UTC(2026, 0), Date.UTC(3000, 0))]).toEqual([]);
  expect(latest).toBeLessThan(Date.UTC(2040, 0));
});
