// Reruns where `latest`, input logic or the shape of the folders decide what is read.
import { expect, test } from "vitest";
import { change } from "../../src/jobs/change.ts";
import { ignoreActions, kill } from "../../src/jobs/control.ts";
import { action, coordinator, dataset, shell, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

const LATEST = "${coord:latest(0)}";
const ONE_DAY = { start: "2026-03-03T00:00Z", end: "2026-03-04T00:00Z" };
const flag = (day, name = "x") => `${name}/2026-03-0${day}/_SUCCESS`;

/** Programs note what they read, and write their output five minutes later. */
function rigWith(definitions) {
  const files = Object.entries(definitions).map(([name, definition]) => [
    `${name}.xml`,
    coordinator({ name, ...definition }),
  ]);
  const work = workflow(action("work", shell("work", "${wf:conf('in_x')}", "${wf:conf('out_x')}")));
  const rig = new Rig({ ...Object.fromEntries(files), "workflow.xml": work });
  rig.programs.work = (_, output) => ({ minutes: 5, atEnd: () => output && rig.save(output, { _SUCCESS: "" }) });
  const reads = () =>
    rig.started
      .filter((line) => line.includes("hdfs:"))
      .map((line) => `${line.slice(6, 11)} ${line.split("/data/")[1]}`);
  const run = async (name, options) => {
    const job = await rig.submit(`${name}.xml`, options);
    await rig.pass(20);
    return job;
  };
  return { rig, reads, run };
}

test("a rerun reads what latest chose before, a refreshed one chooses again, and neither takes its own output", async () => {
  const { rig, reads, run } = rigWith({ own: { ...ONE_DAY, inputs: { x: LATEST }, outputs: { x: 0 } } });
  rig.put(flag(1));
  const job = await run("own");
  rig.put(flag(2));
  for (const refresh of [false, true]) {
    await rig.rerun(job, { action: ["1"], refresh });
    await rig.pass(20);
  }
  expect(reads()).toEqual(["00:00 x/2026-03-01", "00:20 x/2026-03-01", "00:40 x/2026-03-02"]);
});

test.each([
  ["latest", { inputs: { x: LATEST } }],
  [
    "or",
    {
      inputs: { x: 0, y: 0 },
      logic: '<or name="any"><data-in dataset="x"/><data-in dataset="y"/></or>',
      properties: { in_x: "${coord:dataIn('any')}" },
    },
  ],
])("a reader by %s waits for an output that is being rerun, and takes no other", async (_, reader) => {
  const { rig, reads, run } = rigWith({
    up: { outputs: { x: 0 } },
    down: { ...ONE_DAY, ...reader },
    late: { ...ONE_DAY, ...reader },
  });
  rig.put(flag(3, "y"));
  const up = await run("up");
  await run("down");
  await rig.rerun(up, { action: ["3"], downstream: true });
  await run("late");
  expect(reads()).toEqual(["00:20 x/2026-03-03", "00:45 x/2026-03-03", "00:45 x/2026-03-03"]);
});

test("a reader of a folder waits while a part of it is rerun", async () => {
  const up = { ...ONE_DAY, datasets: [dataset("x", { path: "${DAY}/part" })], outputs: { x: 0 } };
  const { rig, reads, run } = rigWith({
    up,
    down: { ...ONE_DAY, datasets: [dataset("x", { path: "${DAY}", flag: "" })], inputs: { x: 0 } },
  });
  const job = await run("up");
  await run("down");
  await rig.rerun(job, { action: ["1"], downstream: true });
  await rig.pass(20);
  expect(reads()).toEqual(["00:20 x/03", "00:45 x/03"]);
});

test("a downstream action is not rerun when what it reads was not", async () => {
  const { rig, run } = rigWith({
    up: { ...ONE_DAY, outputs: { x: 0 } },
    down: { ...ONE_DAY, inputs: { x: 0 }, controls: { timeout: -1 } },
  });
  const [up, down] = [await run("up"), await run("down")];
  rig.programs.work = () => failing();
  await rig.rerun(up, { action: ["1"], downstream: true });
  await rig.pass(5);
  expect(rig.action(down, 1)).toMatchObject({ status: "KILLED", errorMessage: expect.stringContaining(`${up.id}@1`) });
});

test("a workflow that is rerun by its id holds its action's outputs, unless a later one has replaced it", async () => {
  const { rig, reads, run } = rigWith({
    up: { ...ONE_DAY, outputs: { x: 0 } },
    down: { ...ONE_DAY, inputs: { x: 0 } },
  });
  const up = await run("up");
  const first = rig.store.jobs.get(rig.action(up, 1).workflow);
  await rig.rerun(first);
  await run("down");
  expect(reads()).toEqual(["00:25 x/2026-03-03"]);
  await rig.rerun(up, { action: ["1"] });
  await rig.pass(20);
  await expect(rig.rerun(first)).rejects.toThrow("has been rerun since");
});

test("an earlier submission keeps its claim on a shared output, except for the same slot", async () => {
  const { rig, run } = rigWith({ up: { datasets: [dataset("x", { path: "${MONTH}" })], outputs: { x: 0 } } });
  await run("up", { action: ["3"] });
  const again = await run("up", { action: ["3"] });
  await rig.rerun(again, { action: ["3"] });
  await run("up", { action: ["1-2"] });
  await expect(rig.rerun(again, { action: ["3"] })).rejects.toThrow("not being rerun");
});

test.each([false, true])(
  "a killed coordinator stays killed through a rerun, and can be revived (--replay-late: %s)",
  async (replayLate) => {
    const { rig, run } = rigWith({
      up: { inputs: { x: 0 }, controls: { timeout: 0 }, start: "2026-03-08T00:00Z", end: "2026-03-12T00:00Z" },
    });
    rig.put(flag(8));
    const job = await run("up", { replayLate });
    await rig.order(kill, job);
    await rig.rerun(job, { action: ["1"] });
    await rig.pass(20);
    expect([rig.status(job), rig.store.agenda.isEmpty()]).toEqual(["KILLED", true]);
    await rig.order(change, job, ["status=RUNNING"]);
    await rig.until("2026-03-11T01:00Z");
    expect(rig.statuses(job)).toHaveLength(4);
  },
);

test("jobs from one definition with other properties are not taken for each other", async () => {
  const { rig, run } = rigWith({ up: { ...ONE_DAY, outputs: { x: 0 } }, down: { ...ONE_DAY, inputs: { x: 0 } } });
  const region = (name) => ({ define: [["region", name]] });
  await run("up", region("eu"));
  const up = await run("up", region("us"));
  await expect(rig.rerun(up, { action: ["1"] })).rejects.toThrow("not being rerun");
  const readers = [await run("down", region("eu")), await run("down", region("us")), await run("down", region("us"))];
  await rig.rerun(up, { action: ["1"], downstream: true, force: true });
  expect(readers.map((job) => rig.action(job, 1).run)).toEqual([1, 0, 1]);
});

test("a rerun deletes nothing that a running action reads", async () => {
  const { rig, run } = rigWith({ up: { ...ONE_DAY, outputs: { x: 0 } }, down: { ...ONE_DAY, inputs: { x: 0 } } });
  const up = await run("up");
  const down = await rig.submit("down.xml");
  await rig.rerun(up, { action: ["1"] });
  await rig.pass(4);
  expect([rig.has(flag(3)), rig.action(up, 1).detail.problem]).toEqual([true, expect.stringContaining(`${down.id}@1`)]);
  await rig.pass(2);
  expect([rig.has(flag(3)), rig.statuses(up)]).toEqual([false, ["RUNNING"]]);
});

test.each([false, true])(
  "actions that search their own dataset do not wait for each other (--in-order: %s)",
  async (inOrder) => {
    const { rig, reads, run } = rigWith({
      own: { inputs: { x: LATEST }, outputs: { x: 0 }, start: "2026-03-02T00:00Z" },
    });
    rig.put(flag(1));
    const job = await run("own");
    await rig.rerun(job, { action: ["1-2"], refresh: true, inOrder });
    await rig.pass(20);
    expect([rig.status(job), reads().slice(2)]).toEqual(["SUCCEEDED", ["00:20 x/2026-03-01", "00:25 x/2026-03-02"]]);
  },
);

test("a rerun whose actions wait in a circle ends, and says so", async () => {
  const { rig, run } = rigWith({ own: { inputs: { x: 1 }, outputs: { x: 0 }, controls: { timeout: -1 } } });
  rig.put(flag(2), flag(3), flag(4));
  const job = await run("own");
  await rig.rerun(job, { action: ["1-2"], inOrder: true });
  await rig.pass(1);
  expect([rig.statuses(job), rig.action(job, 1).errorMessage]).toEqual([
    ["KILLED", "KILLED", "SUCCEEDED"],
    expect.stringContaining("waits for it"),
  ]);
});

test("after a failed rerun, the next day does not start on the old data until that is accepted", async () => {
  const chain = {
    inputs: { x: -1 },
    outputs: { x: 0 },
    start: "2026-03-09T00:00Z",
    end: "2026-03-12T00:00Z",
    controls: { timeout: -1 },
  };
  const { rig, run } = rigWith({ own: chain });
  rig.put(flag(8));
  const job = await run("own");
  const { work } = rig.programs;
  rig.programs.work = () => failing();
  await rig.rerun(job, { action: ["1-2"] });
  await rig.until("2026-03-11T06:00Z");
  expect(rig.statuses(job)).toEqual(["KILLED", "KILLED", "WAITING"]);
  rig.programs.work = work;
  await rig.order((changes, current) => ignoreActions(changes, current, [rig.action(job, 2)]), job);
  await rig.pass(10);
  expect(rig.statuses(job)).toEqual(["KILLED", "IGNORED", "SUCCEEDED"]);
});
