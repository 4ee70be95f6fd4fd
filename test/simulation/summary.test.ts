import { expect, test } from "vitest";
import { summarize } from "../../src/simulation/summary.ts";
import { MINUTE, minute, punctual, run, simulationOf } from "./made-up.ts";

test("late data makes one backlog, which clears from its first start to its last end", () => {
  const summary = summarize(
    simulationOf([
      punctual(0),
      [run("SUCCEEDED", 60, 200, 200, 210)],
      [run("SUCCEEDED", 120, 200, 210, 220)],
      [run("SUCCEEDED", 180, 200, 220, 230)],
      punctual(4),
    ]),
  );
  expect(summary.backlogs).toEqual([
    { coordinator: "hourly", actions: 3, since: minute(60), timeToClear: 30 * MINUTE, clearedTime: minute(230) },
  ]);
  expect(summary.waitsForData).toEqual({
    count: 3,
    median: 80 * MINUTE,
    longest: 140 * MINUTE,
    longestOf: { coordinator: "hourly", number: 2 },
  });
  expect(summary.waitsForTurn).toMatchObject({ count: 2, longest: 20 * MINUTE });
});

test("a wait that every action has is no backlog", () => {
  expect(summarize(simulationOf([0, 1, 2, 3].map((index) => punctual(index, 150)))).backlogs).toEqual([]);
});

test("a job submitted after its end is one backlog, in either order", () => {
  for (const starts of [
    [500, 510, 520],
    [520, 510, 500],
  ]) {
    const { backlogs } = summarize(
      simulationOf(starts.map((start) => [run("SUCCEEDED", 500, 500, start, start + 10)])),
    );
    expect(backlogs).toMatchObject([{ actions: 3, timeToClear: 30 * MINUTE }]);
  }
});

test("a timeout still counts after a rerun has made it good", () => {
  const recovered = [run("TIMEDOUT", 0, undefined, undefined, 30), run("SUCCEEDED", 90, 90, 90, 100)];
  expect(summarize(simulationOf([recovered, [run("SKIPPED", 60, undefined, undefined, 61)]]))).toMatchObject({
    statuses: { SUCCEEDED: 1, SKIPPED: 1 },
    timeouts: 1,
    skips: 1,
    reruns: 1,
  });
});
