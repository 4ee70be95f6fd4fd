import { describe, expect, test } from "vitest";
import { kill, resume, suspend } from "../../src/jobs/control.ts";
import { action, fork, NN, shell, subWorkflow, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

const RETRIED = "oozie.service.LiteWorkflowStoreService.user.retry.error.code.ext";

async function start(nodes, programs = {}, options = {}, files = {}) {
  const rig = new Rig({ "workflow.xml": workflow(nodes, options), ...files });
  rig.programs = programs;
  return { rig, job: await rig.submit("workflow.xml", options) };
}

describe("user-retry", () => {
  test.each([
    ["periodic", ["00:00", "00:06", "00:12", "00:18"]],
    ["exponential", ["00:00", "00:06", "00:17", "00:38"]],
  ])("%s delays", async (policy, times) => {
    const attributes = { "retry-max": 3, "retry-interval": 5, "retry-policy": policy };
    const { rig, job } = await start(action("a", shell("a"), attributes), { a: () => failing("JA018") });
    await rig.pass(2);
    expect(rig.node(job, "a")).toMatchObject({ status: "USER_RETRY", userRetries: 1, errorCode: "JA018" });
    await rig.pass(120);
    expect(rig.started).toEqual(times.map((time) => `03-10T${time} a`));
    expect([rig.status(job), rig.node(job, "a").status]).toEqual(["KILLED", "ERROR"]);
  });

  test("is capped by the site, and ends at the first success", async () => {
    const attributes = { "retry-max": 9, "retry-interval": 1 };
    const results = [failing("JA009"), {}];
    const { rig } = await start(
      action("a", shell("a"), { ...attributes, ok: "b" }) + action("b", shell("b"), attributes),
      {
        a: () => results.shift(),
        b: () => failing("JA009"),
      },
    );
    await rig.pass(120);
    expect(rig.started.map((line) => line.at(-1)).join("")).toBe("aabbbb");
  });

  test("does not cover a script's exit status, and says which setting would", async () => {
    const { rig, job } = await start(action("a", shell("a"), { "retry-max": 2 }), { a: failing });
    await rig.pass(60);
    expect(rig.started).toHaveLength(1);
    expect(rig.node(job, "a").detail.note).toContain(RETRIED);
  });

  test("covers what the site adds, but never mail that may have gone out", async () => {
    const unknown = { outcome: { status: "ERROR", code: "EM007", message: "?", externalStatus: "UNKNOWN" } };
    const nodes = action("a", shell("a"), { "retry-max": 1, error: "b" }) + action("b", shell("b"), { "retry-max": 1 });
    const { rig } = await start(nodes, { a: () => failing(), b: () => unknown }, { set: [[RETRIED, "ALL"]] });
    await rig.pass(60);
    expect(rig.started.map((line) => line.at(-1)).join("")).toBe("aab");
  });
});

describe("forks", () => {
  const branches = (error) =>
    fork("split", ["quick", "slow"], "joined") +
    ["quick", "slow"].map((name) => action(name, shell(name), { ok: "joined", error })).join("");

  test("a kill node ends the branches that still run", async () => {
    const { rig, job } = await start(branches("fail"), { quick: failing, slow: () => ({ minutes: 60 }) });
    await rig.pass(2);
    expect([rig.status(job), rig.statuses(job), rig.killed]).toEqual([
      "KILLED",
      { quick: "ERROR", slow: "KILLED" },
      ["slow"],
    ]);
    expect(rig.store.agenda.isEmpty()).toBe(true);
  });

  test("two branches that fail together send their shared alert once", async () => {
    const { rig, job } = await start(branches("alert") + action("alert", shell("alert"), { ok: "fail" }), {
      quick: failing,
      slow: failing,
    });
    await rig.pass(10);
    expect([rig.status(job), rig.statuses(job).alert, rig.started.length]).toEqual(["KILLED", "OK", 3]);
  });

  test("paths that merge before their join fail the job and do not hang it", async () => {
    const { rig, job } = await start(branches("alert") + action("alert", shell("alert"), { ok: "joined" }), {
      quick: failing,
      slow: failing,
    });
    await rig.pass(10);
    expect([rig.status(job), rig.job(job).detail.reason]).toEqual(["FAILED", expect.stringContaining("E0709")]);
  });
});

describe("suspending", () => {
  const chain = action("a", shell("a"), { ok: "b" }) + action("b", shell("b"));

  test("lets a program finish, and starts nothing more until it is resumed", async () => {
    const { rig, job } = await start(chain);
    await rig.order(suspend, job);
    await rig.pass(30);
    expect([rig.status(job), rig.statuses(job), rig.store.agenda.isEmpty()]).toEqual([
      "SUSPENDED",
      { a: "OK", b: "PREP" },
      true,
    ]);
    await rig.order(resume, job);
    await rig.pass(5);
    expect([rig.status(job), rig.started]).toEqual(["SUCCEEDED", ["03-10T00:00 a", "03-10T00:30 b"]]);
  });

  test("oozie.suspend.on.nodes stops before the node", async () => {
    const { rig, job } = await start(chain, {}, { define: [["oozie.suspend.on.nodes", "x, b"]] });
    await rig.pass(30);
    expect([rig.status(job), rig.statuses(job)]).toEqual(["SUSPENDED", { a: "OK", b: "PREP" }]);
    await rig.order(resume, job);
    await rig.pass(5);
    expect(rig.status(job)).toBe("SUCCEEDED");
  });
});

test("storage that does not answer is tried again, and then suspends the job", async () => {
  const decision = `<decision name="look"><switch><case to="fail">\${fs:exists("${NN}/data/x")}</case><default to="make"/></switch></decision>`;
  const rig = new Rig({ "workflow.xml": workflow(decision + action("make", `<fs><mkdir path="${NN}/data/y"/></fs>`)) });
  rig.isDown = (uri) => uri.includes("/data/");
  const job = await rig.submit("workflow.xml");
  expect(rig.statuses(job)).toEqual({ look: "START_RETRY" });
  rig.isDown = (uri) => uri.includes("/data/y");
  await rig.pass(10);
  expect([rig.status(job), rig.statuses(job)]).toEqual(["SUSPENDED", { look: "OK", make: "START_MANUAL" }]);
  rig.isDown = () => false;
  await rig.order(resume, job);
  expect([rig.status(job), rig.has("y")]).toEqual(["SUCCEEDED", true]);
});

describe("sub-workflows", () => {
  const child = {
    "child/workflow.xml": workflow(action("one", shell("one"), { ok: "two" }) + action("two", shell("two"))),
  };

  test("are killed with their parent", async () => {
    const { rig, job } = await start(action("call", subWorkflow("child")), {}, {}, child);
    await rig.order(kill, job);
    expect([rig.store.jobs.get(rig.node(job, "call").child).status, rig.killed]).toEqual(["KILLED", ["one"]]);
  });

  test("carry on from their own failed node when the parent does", async () => {
    const { rig, job } = await start(action("call", subWorkflow("child")), { two: failing }, {}, child);
    await rig.pass(10);
    const first = rig.node(job, "call").child;
    rig.programs = {};
    await rig.rerun(job, { failed: true });
    await rig.pass(10);
    expect([rig.status(job), rig.node(job, "call").child]).toEqual(["SUCCEEDED", first]);
    expect(rig.started.map((line) => line.slice(-3))).toEqual(["one", "two", "two"]);
  });

  test("that call themselves stop at the site's depth", async () => {
    const { rig, job } = await start(
      action("call", subWorkflow("workflow.xml")),
      {},
      { set: [["oozie.action.subworkflow.max.depth", "3"]] },
    );
    const jobs = rig.store.jobs.list({ limit: 99 });
    expect([rig.status(job), jobs.length, rig.node(jobs[0], "call").errorCode]).toEqual(["KILLED", 4, "SUBWF001"]);
  });

  test("take a propagating parent's <global>", async () => {
    const bare = { "child/workflow.xml": workflow(action("make", '<fs><mkdir path="/data/made"/></fs>')) };
    const { rig, job } = await start(
      action("call", subWorkflow("child")),
      {},
      { before: `<global><name-node>${NN}</name-node></global>` },
      bare,
    );
    expect([rig.status(job), rig.has("made")]).toEqual(["SUCCEEDED", true]);
  });
});

test("a rerun keeps earlier runs apart, and its options last for one rerun", async () => {
  const data = { outcome: { status: "OK", data: { rows: "42" } } };
  const nodes = action("a", shell("a"), { ok: "b" }) + action("b", shell("b", "${wf:actionData('a')['rows']}"));
  const { rig, job } = await start(nodes, { a: () => data, b: () => failing() });
  await rig.pass(10);
  await rig.rerun(job, { properties: new Map([["oozie.wf.rerun.failnodes", "true"]]) });
  await rig.pass(10);
  rig.programs.b = undefined;
  await rig.rerun(job, { skip: ["a"] });
  await rig.pass(10);
  expect(rig.started.map((line) => line.slice(12))).toEqual(["a", "b 42", "b 42", "b 42"]);
  expect([rig.status(job), rig.node(job, "fail"), rig.node(job, "a").detail.fromRun]).toEqual([
    "SUCCEEDED",
    undefined,
    0,
  ]);
  expect(rig.store.revisions.ofJob(job.key).map(({ ending }) => ending?.status)).toEqual([
    "KILLED",
    "KILLED",
    undefined,
  ]);
});

test("a stub skips its action with the chosen outcome and output", async () => {
  const nodes =
    action("a", shell("a"), { ok: "b" }) +
    action("b", `<fs><mkdir path="${NN}/data/\${wf:actionData('a')['k']}"/></fs>`, { ok: "c" }) +
    action("c", shell("c"));
  const { rig, job } = await start(nodes, {}, { stub: ["shell", "c=error"], stubOutput: [["a:k", "v"]] });
  expect([rig.statuses(job), rig.started, rig.has("v")]).toEqual([{ a: "OK", b: "OK", c: "ERROR" }, [], true]);
});

test("a new engine collects what ended while none was running", async () => {
  const { rig, job } = await start(action("a", shell("a")));
  await rig.stopEngine();
  await rig.pass(10);
  rig.startEngine();
  await rig.settle();
  expect([rig.status(job), rig.started.length]).toEqual(["SUCCEEDED", 1]);
});
