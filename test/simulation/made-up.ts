// Results written out by hand, for what is worked out from a result.
export const MINUTE = 60_000;
const START = Date.parse("2026-03-01T00:00Z");

export const minute = (count) => (count === undefined ? undefined : START + count * MINUTE);

/** Times are minutes after the start. */
export function run(status, due, ready, start, end, reason) {
  return {
    status,
    dueTime: minute(due),
    readyTime: minute(ready),
    startTime: minute(start),
    endTime: minute(end),
    reason,
  };
}

/** An hourly coordinator: each entry has the runs of one action. */
export function simulationOf(runsOfEach, more = {}) {
  const actions = runsOfEach.map((runs, index) => ({
    number: index + 1,
    nominalTime: minute(index * 60),
    status: runs.at(-1).status,
    runs,
    slaMisses: [],
  }));
  const endTime = Math.max(START, ...runsOfEach.flat().map((one) => one.endTime ?? one.dueTime));
  const coordinators = [{ name: "hourly", actions }];
  return { name: "hourly", startTime: START, endTime, coordinators, incidents: [], expectations: [], ...more };
}

/** The action at this index starts `wait` minutes after its nominal time, and takes ten. */
export function punctual(index, wait = 0) {
  const due = index * 60;
  return [run("SUCCEEDED", due, due + wait, due + wait, due + wait + 10)];
}
