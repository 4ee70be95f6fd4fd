import { describe, expect, test } from "vitest";
import { change } from "../../src/jobs/change.ts";
import { ignoreActions, kill, killActions, resume, suspend } from "../../src/jobs/control.ts";
import { applyUpdate, planUpdate } from "../../src/jobs/update.ts";
import { action, coordinator, dataset, shell, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

const WORK = workflow(action("work", shell("work", "${day}")));
const flag = (day, name = "feed") => `${name}/2026-03-0${day}/_SUCCESS`;
const daysRun = (rig) => rig.started.map((line) => Number(line.slice(-2)));

async function start(definition, { now, present = [], files, programs = {}, ...options } = {}) {
  const rig = new Rig({ "coordinator.xml": coordinator(definition), "workflow.xml": WORK, ...files }, now);
  rig.put(...present);
  rig.programs = programs;
  return { rig, job: await rig.submit("coordinator.xml", options) };
}

describe("time", () => {
  test("each action starts at its nominal time, and nothing is polled in between", async () => {
    const { rig, job } = await start({}, { now: "2026-02-27T00:00Z" });
    expect(rig.status(job)).toBe("PREP");
    await rig.until("2026-03-09T00:00Z");
    expect(rig.started).toEqual(["03-01T00:00 work 03-01", "03-02T00:00 work 03-02", "03-03T00:00 work 03-03"]);
    expect([rig.status(job), rig.store.agenda.isEmpty()]).toEqual(["SUCCEEDED", true]);
  });

  test("the timeout runs from the later of nominal and creation time", async () => {
    const { rig, job } = await start({ inputs: { feed: 0 }, controls: { timeout: 60 } }, { now: "2026-03-02T12:00Z" });
    await rig.until("2026-03-02T12:59Z");
    expect(rig.statuses(job)).toEqual(["WAITING", "WAITING"]);
    await rig.until("2026-03-03T00:59Z");
    expect([rig.status(job), rig.statuses(job)]).toEqual(["RUNNINGWITHERROR", ["TIMEDOUT", "TIMEDOUT", "WAITING"]]);
    await rig.pass(1);
    expect(rig.status(job)).toBe("DONEWITHERROR");
  });

  test("data that comes between the last poll and the deadline is not missed", async () => {
    const { rig, job } = await start({ inputs: { feed: 0 }, controls: { timeout: 15 }, end: "2026-03-02T00:00Z" });
    await rig.pass(14);
    rig.put(flag(1));
    await rig.pass(5);
    expect(rig.statuses(job)).toEqual(["SUCCEEDED"]);
  });

  test("a part of a coordinator keeps the numbers of the whole", async () => {
    const { rig, job } = await start(
      { end: "2026-03-09T00:00Z" },
      { from: "2026-03-02", to: "2026-03-07T00:00Z", action: ["1-3", "7-9"] },
    );
    await rig.pass(10);
    expect([rig.store.actions.numbered(job.key).map(({ number }) => number), daysRun(rig)]).toEqual([
      [2, 3, 7],
      [2, 3, 7],
    ]);
  });
});

describe("could not check", () => {
  test("is neither absent nor present: the action outwaits its timeout, and runs when storage is back", async () => {
    const rig = new Rig({
      "coordinator.xml": coordinator({ inputs: { feed: 0 }, controls: { timeout: 5 } }),
      "workflow.xml": WORK,
    });
    rig.put(flag(1), flag(3));
    rig.isDown = (uri) => uri.includes("/data/");
    const job = await rig.submit("coordinator.xml");
    await rig.pass(600);
    expect([rig.statuses(job), rig.action(job, 1).detail.problem]).toEqual([
      ["WAITING", "WAITING", "WAITING"],
      "no answer",
    ]);
    rig.isDown = () => false;
    await rig.pass(20);
    expect(rig.statuses(job)).toEqual(["SUCCEEDED", "TIMEDOUT", "SUCCEEDED"]);
  });

  test("an input that has gone by the time of the start sends the action back to waiting", async () => {
    const { rig, job } = await start(
      { inputs: { feed: 0 }, controls: { timeout: -1 } },
      { present: [flag(1), flag(2), flag(3)] },
    );
    expect(rig.statuses(job)).toEqual(["RUNNING", "READY", "READY"]);
    rig.remove(flag(2));
    await rig.pass(5);
    expect(rig.statuses(job)).toEqual(["SUCCEEDED", "WAITING", "SUCCEEDED"]);
  });
});

describe("controls", () => {
  const week = { inputs: { feed: 0 }, end: "2026-03-08T00:00Z" };
  const all = [1, 2, 3, 4, 5, 6, 7].map((day) => flag(day));

  test("the throttle limits how many wait", async () => {
    const { rig, job } = await start({ ...week, controls: { timeout: -1, throttle: 2 } });
    await rig.pass(60);
    expect(rig.statuses(job)).toEqual(["WAITING", "WAITING"]);
    rig.put(flag(2));
    await rig.pass(60);
    expect(rig.statuses(job)).toEqual(["WAITING", "SUCCEEDED", "WAITING"]);
  });

  test("concurrency limits how many run, and FIFO starts the oldest", async () => {
    const { rig } = await start({ ...week, controls: { concurrency: 3 } }, { present: all });
    await rig.pass(10);
    expect(rig.started.map((line) => `${line.slice(10, 11)}:${line.at(-1)}`)).toEqual([
      "0:1",
      "0:2",
      "0:3",
      "1:4",
      "1:5",
      "1:6",
      "2:7",
    ]);
  });

  test("LIFO starts the newest first, beyond the throttle too", async () => {
    const { rig } = await start({ ...week, controls: { execution: "LIFO", throttle: 2 } }, { present: all });
    await rig.pass(10);
    expect(daysRun(rig)).toEqual([7, 6, 5, 4, 3, 2, 1]);
  });

  test.each([
    ["FIFO", [1, 2, 3]],
    ["LIFO", [3, 2, 1]],
  ])("%s holds when a late feed is backfilled, whichever flag is polled first", async (execution, order) => {
    const rig = new Rig(
      {
        "coordinator.xml": coordinator({ inputs: { feed: 0 }, controls: { execution, timeout: -1 } }),
        "workflow.xml": WORK,
      },
      undefined,
      {
        local: { interval: 60_000, budget: 0.01 },
        remote: { interval: 60_000, budget: 0.01 },
      },
    );
    await rig.submit("coordinator.xml");
    await rig.pass(2);
    rig.put(flag(1), flag(2), flag(3));
    await rig.pass(3);
    const first = daysRun(rig).slice(0, 1);
    await rig.pass(30);
    expect([first, daysRun(rig)]).toEqual([order.slice(0, 1), order]);
  });

  test("LAST_ONLY skips an action once the next is due, and runs the final one", async () => {
    const { rig, job } = await start(
      { inputs: { feed: 0 }, controls: { execution: "LAST_ONLY", timeout: -1 } },
      { now: "2026-03-02T06:00Z" },
    );
    expect(rig.statuses(job)).toEqual(["SKIPPED", "WAITING"]);
    await rig.until("2026-03-06T00:00Z");
    rig.put(flag(2), flag(3));
    await rig.pass(30);
    expect([rig.status(job), rig.statuses(job)]).toEqual(["SUCCEEDED", ["SKIPPED", "SKIPPED", "SUCCEEDED"]]);
  });

  test("NONE runs only what is ready on time", async () => {
    const { rig, job } = await start(
      { inputs: { feed: 0 }, controls: { execution: "NONE" } },
      { now: "2026-03-01T06:00Z", present: [flag(1), flag(2)] },
    );
    await rig.until("2026-03-04T00:00Z");
    expect(rig.statuses(job)).toEqual(["SKIPPED", "SUCCEEDED", "SKIPPED"]);
  });
});

describe("readiness", () => {
  test("actions that wait for one flag share its poll, and look at nothing behind it", async () => {
    const datasets = [dataset("feed", { frequency: "${coord:months(1)}", path: "${YEAR}-${MONTH}" })];
    const { rig } = await start({ datasets, inputs: { feed: [-2, 0] }, controls: { timeout: -1 } });
    rig.looks = [];
    await rig.pass(30);
    expect(rig.looks).toEqual(Array(3).fill("hdfs://nn/data/feed/2026-03/_SUCCESS"));
  });

  test("polling keeps to its budget however many wait", async () => {
    const pace = { interval: 1000, budget: 10 };
    const definition = coordinator({
      inputs: { feed: 0 },
      start: "2026-01-01T00:00Z",
      controls: { timeout: -1, throttle: 100 },
    });
    const rig = new Rig({ "coordinator.xml": definition, "workflow.xml": WORK }, undefined, {
      local: pace,
      remote: pace,
    });
    await rig.submit("coordinator.xml");
    rig.looks = [];
    await rig.pass(0.5);
    expect(rig.looks.length).toBeLessThanOrEqual(300);
    expect(new Set(rig.looks).size).toBe(62);
  });

  test("an output of ours wakes its readers at once", async () => {
    const writer = workflow(action("work", shell("write", "${out_feed}")));
    const files = {
      "writer.xml": coordinator({ name: "writer", outputs: { feed: 0 }, appPath: "write.xml" }),
      "write.xml": writer,
    };
    const { rig } = await start({ inputs: { feed: 0 }, controls: { timeout: -1 } }, { files });
    rig.programs.write = (uri) => ({ minutes: 3, atEnd: () => rig.save(uri, { _SUCCESS: "" }) });
    await rig.submit("writer.xml");
    await rig.pass(10);
    expect(rig.started.filter((line) => line.includes("work"))).toEqual([
      "03-10T00:03 work 03-01",
      "03-10T00:06 work 03-02",
      "03-10T00:09 work 03-03",
    ]);
  });

  test("an input-logic wait holds out for more than the minimum, and then goes with what is there", async () => {
    const logic = '<and name="some"><data-in dataset="feed" min="1" wait="45"/></and>';
    const properties = { day: "${coord:dataIn('some')}" };
    const { rig } = await start(
      { inputs: { feed: [-2, 0] }, logic, properties, start: "2026-03-03T00:00Z" },
      { present: [flag(3)] },
    );
    await rig.pass(20);
    rig.put(flag(2));
    await rig.pass(60);
    expect(rig.started).toEqual(["03-10T00:45 work hdfs://nn/data/feed/2026-03-03,hdfs://nn/data/feed/2026-03-02"]);
  });

  test("an input-logic wait ends early when all has come", async () => {
    const logic = '<and name="some"><data-in dataset="feed" min="1" wait="45"/></and>';
    const { rig } = await start(
      { inputs: { feed: [-1, 0] }, logic, start: "2026-03-03T00:00Z" },
      { present: [flag(3)] },
    );
    await rig.pass(15);
    rig.put(flag(2));
    await rig.pass(60);
    expect(rig.started).toEqual(["03-10T00:20 work 03-03"]);
  });

  test("--replay-late runs a timed-out action when its data arrives", async () => {
    const { rig, job } = await start(
      { inputs: { feed: 0 }, controls: { timeout: 0 } },
      { present: [flag(1)], replayLate: true },
    );
    await rig.pass(60);
    expect([rig.status(job), rig.statuses(job)]).toEqual(["RUNNINGWITHERROR", ["SUCCEEDED", "TIMEDOUT", "TIMEDOUT"]]);
    rig.put(flag(2));
    await rig.pass(60);
    await rig.order((changes, current) => ignoreActions(changes, current, [rig.action(job, 3)]), job);
    expect([rig.status(job), rig.statuses(job)]).toEqual(["SUCCEEDED", ["SUCCEEDED", "SUCCEEDED", "IGNORED"]]);
    expect([rig.action(job, 2).earlierRuns[0].status, rig.store.agenda.isEmpty()]).toEqual(["TIMEDOUT", true]);
  });

  test("--create-inputs makes flags and folders as the datasets want them", async () => {
    const datasets = [dataset("feed", { flag: "_trigger" }), dataset("bare", { flag: "" })];
    const { rig, job } = await start({ datasets, inputs: { feed: 0, bare: 0 } }, { createInputs: true });
    await rig.pass(5);
    expect([rig.status(job), rig.read("feed/2026-03-02/_trigger"), rig.has("bare/2026-03-02/.")]).toEqual([
      "SUCCEEDED",
      "",
      true,
    ]);
  });
});

describe("orders", () => {
  test("a pause time stops the making of actions until it is lifted", async () => {
    const { rig, job } = await start({}, { now: "2026-03-01T06:00Z" });
    await rig.order(change, job, ["pausetime=2026-03-02T00:00Z"]);
    expect(rig.status(job)).toBe("RUNNING");
    await rig.until("2026-03-05T00:00Z");
    expect([rig.status(job), daysRun(rig)]).toEqual(["PAUSED", [1]]);
    await rig.order(change, job, ["pausetime="]);
    await rig.pass(5);
    expect([rig.status(job), daysRun(rig)]).toEqual(["SUCCEEDED", [1, 2, 3]]);
  });

  test("the statuses before the first action, and with errors", async () => {
    const { rig, job } = await start({}, { now: "2026-02-28T00:00Z", programs: { work: () => failing() } });
    const seen = [];
    const step = async (...order) => {
      await rig.order(order[0], job, ...order.slice(1));
      seen.push(rig.status(job));
    };
    await step(suspend);
    await step(resume);
    await step(change, ["pausetime=2026-02-01T00:00Z"]);
    await step(change, ["pausetime=2026-03-01T12:00Z"]);
    await rig.until("2026-03-01T06:00Z");
    await step(suspend);
    await step(resume);
    await rig.until("2026-03-01T13:00Z");
    seen.push(rig.status(job));
    await step(kill);
    await step(change, ["status=IGNORED"]);
    await step(change, ["status=RUNNING"]);
    const expected =
      "PREPSUSPENDED PREP PREPPAUSED PREP SUSPENDEDWITHERROR RUNNINGWITHERROR PAUSEDWITHERROR KILLED IGNORED PAUSEDWITHERROR";
    expect(seen.join(" ")).toBe(expected);
  });

  test("suspending reaches the running workflows, and leaves the engine nothing to do", async () => {
    const { rig, job } = await start(
      { inputs: { feed: 0 }, controls: { timeout: -1 } },
      { present: [flag(1), flag(2)] },
    );
    await rig.order(suspend, job);
    rig.put(flag(3));
    await rig.pass(60);
    expect([rig.statuses(job), rig.store.agenda.isEmpty()]).toEqual([["SUSPENDED", "READY", "WAITING"], true]);
    await rig.order(resume, job);
    await rig.pass(5);
    expect([rig.status(job), daysRun(rig)]).toEqual(["SUCCEEDED", [1, 2, 3]]);
  });

  test("chosen actions are killed, and the rest go on", async () => {
    const { rig, job } = await start({});
    await rig.order((changes, current) => killActions(changes, current, [rig.action(job, 1), rig.action(job, 2)]), job);
    await rig.pass(5);
    expect([rig.status(job), rig.statuses(job), rig.killed]).toEqual([
      "DONEWITHERROR",
      ["KILLED", "KILLED", "SUCCEEDED"],
      ["work"],
    ]);
  });

  test("an earlier end takes back waiting actions, a later one reopens the job, and neither removes what ran", async () => {
    const { rig, job } = await start({ inputs: { feed: 0 }, controls: { timeout: -1 } }, { present: [flag(1)] });
    await rig.pass(5);
    await expect(rig.order(change, job, ["concurrency=5;endtime=2026-03-01T00:00Z"])).rejects.toMatchObject({
      oozieCode: "E1022",
    });
    expect(rig.job(job).detail.concurrency).toBe(1);
    await rig.order(change, job, ["endtime=2026-03-02T00:00Z"]);
    expect([rig.status(job), rig.statuses(job)]).toEqual(["SUCCEEDED", ["SUCCEEDED"]]);
    rig.put(flag(2), flag(3), flag(4));
    await rig.order(change, job, ["endtime=2026-03-05T00:00Z"]);
    await rig.pass(5);
    expect([rig.status(job), daysRun(rig)]).toEqual(["SUCCEEDED", [1, 2, 3, 4]]);
  });

  test("an update shows its difference, applies to later actions, and cannot move the timetable", async () => {
    const { rig, job } = await start({}, { now: "2026-03-01T06:00Z" });
    rig.write({ "coordinator.xml": coordinator({ start: "2026-03-02T00:00Z" }) });
    await expect(planUpdate(rig.desk, rig.job(job))).rejects.toMatchObject({ oozieCode: "E1023" });
    rig.write({ "coordinator.xml": coordinator({ properties: { day: "new" } }) });
    const update = await planUpdate(rig.desk, rig.job(job));
    expect(update.diff).toMatch(/^\+.*<value>new</m);
    await rig.request((changes) => applyUpdate(changes, update));
    await rig.until("2026-03-02T06:00Z");
    await rig.rerun(job, { action: ["1"] });
    await rig.pass(5);
    await rig.rerun(job, { action: ["1"], refresh: true });
    expect(rig.started.map((line) => line.split(" ")[2])).toEqual(["03-01", "new", "03-01", "new"]);
  });
});

test("a workflow that cannot be submitted fails its action with the place of the mistake", async () => {
  const { rig, job } = await start(
    {},
    { files: { "workflow.xml": workflow(action("a", shell("a"), { ok: "nowhere" })) } },
  );
  expect([rig.status(job), rig.action(job, 1).errorCode]).toEqual(["FAILED", "E0708"]);
  expect(rig.action(job, 1).errorMessage).toMatch(/workflow\.xml:1:\d+/);
});

test("under LAST_ONLY a later end has the action that was final give way", async () => {
  const { rig, job } = await start({ inputs: { feed: 0 }, controls: { execution: "LAST_ONLY", timeout: -1 } });
  await rig.order(change, job, ["endtime=2026-03-06T00:00Z"]);
  expect(rig.statuses(job)).toEqual(["SKIPPED", "SKIPPED", "SKIPPED", "SKIPPED", "WAITING"]);
});
