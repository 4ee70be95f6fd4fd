import { expect, test } from "vitest";
import { Marker } from "../../src/preview/marks.ts";
import { usualSeams } from "../../src/preview/seams.ts";
import { ChosenActions } from "../../src/preview/selection.ts";
import { call, dataset, input, instance, range, scheduleOf } from "../schedule/support.ts";

const HOURLY = dataset("a", { frequency: "60", template: "/a/${MONTH}${DAY}${HOUR}" });
const PACIFIC = { start: "2021-01-10T08:00Z", end: "3000-01-01T00:00Z", zone: "America/Los_Angeles" };
const reading = (from, to) => input("a", range(`current(${from})`, `current(${to})`));

function marksBy(parts, selection) {
  const schedule = scheduleOf(parts);
  const marker = new Marker(schedule, usualSeams(schedule));
  return Array.from(new ChosenActions(schedule, selection).slots(), (slot) =>
    marker.marksOf(schedule.plan(slot, { actualTime: 0, actionId: "" })),
  );
}

test("a window of 24 hours overlaps after a short day and leaves a gap after a long one", () => {
  const marks = marksBy({ ...PACIFIC, datasets: HOURLY, inputs: reading(-24, -1) }, { dst: true, limit: 6 });
  expect(marks).toMatchObject([
    [{ kind: "clock-change", day: "2021-03-14", hours: 23, from: "02:00", to: "03:00", ahead: true }],
    [
      { hours: 23, ahead: false },
      { kind: "overlap", instances: 1, from: "2021-03-14T07:00Z" },
    ],
    [],
    [{ day: "2021-11-07", hours: 25 }],
    [{ hours: 25 }, { kind: "gap", instances: 1, from: "2021-11-07T07:00Z" }],
    [],
  ]);
});

test("a change at midnight belongs to the day that it lengthens", () => {
  const parts = { start: "2018-01-01T12:00Z", zone: "America/Sao_Paulo" };
  expect(marksBy(parts, { dst: true, limit: 1 })).toMatchObject([[{ day: "2018-02-17", hours: 25 }]]);
});

test("a sliding window is usual, and only a different overlap is marked", () => {
  const parts = { frequency: "0 0 * * MON-FRI", inputs: reading(-7, -1) };
  expect(usualSeams(scheduleOf(parts))).toEqual([{ kind: "overlap", dataset: "a", instances: 6 }]);
  expect(marksBy(parts, { action: ["5-6"] })).toMatchObject([[], [{ kind: "overlap", instances: 4, usually: 6 }]]);
});

test("thirty days for a month are marked wherever they do not fit", () => {
  const parts = { frequency: call("months(1)"), start: "2021-02-01T00:00Z", inputs: reading(-30, -1) };
  expect(marksBy(parts, { action: ["2-4"] })).toMatchObject([
    [{ kind: "overlap", instances: 2 }],
    [{ kind: "gap", instances: 1 }],
    [],
  ]);
});

test("instances that share a folder leave no gap", () => {
  const inputs = input("a", instance("current(0)"));
  expect(usualSeams(scheduleOf({ inputs, datasets: HOURLY }))).toEqual([{ kind: "gap", dataset: "a", instances: 23 }]);
  expect(usualSeams(scheduleOf({ inputs, datasets: dataset("a", { frequency: "60" }) }))).toEqual([]);
});

test("dropped instances are marked", () => {
  expect(marksBy({ inputs: reading(-11, -1) }, { limit: 1 })).toEqual([
    [{ kind: "dropped", event: "a", instances: 2, firstInstance: "2021-01-01T00:00Z" }],
  ]);
});

test("--dst follows a dataset's zone too, and keeps within --from", () => {
  const datasets = dataset("a", { zone: "Europe/Berlin" });
  const schedule = scheduleOf({ end: "3000-01-01T00:00Z", datasets, inputs: reading(-1, -1) });
  const slots = [...new ChosenActions(schedule, { dst: true, from: "2999-04-02" }).slots()];
  expect(slots.map(({ nominalTime }) => new Date(nominalTime).toISOString().slice(0, 10))).toEqual([
    "2999-04-02",
    "2999-10-27",
    "2999-10-28",
    "2999-10-29",
  ]);
});
