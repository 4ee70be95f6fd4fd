// What happens to a job when its engine is stopped, with real processes.
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gateIn } from "../launcher/gate.ts";
import { action, coordinator, shell, workflow } from "../support/apps.ts";
import { oozie, oozieJson, startOozie } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";

/** A run whose first action has begun, and stands at a gate. */
async function inTheMiddle() {
  const folder = folderWith();
  const gate = gateIn(folder);
  const step = (name, ...rest) => shell("step.sh", name, ...rest, "<file>step.sh</file>", "<capture-output/>");
  writeFiles(folder, {
    "step.sh": `#!/bin/sh\necho "$@" >>'${folder}/starts'\nif [ $1 = first ]; then ${gate.script}; fi\necho answer=42\n`,
    "workflow.xml": workflow(
      action("first", step("first"), { ok: "second" }) +
        action("second", step("second", "${wf:actionData('first')['answer']}")),
    ),
  });
  const run = startOozie(folder, ["run", ".", "--local", "local"]);
  const pid = await gate.reached();
  const status = async () => (await oozieJson(folder, ["info", "flow"])).status;
  return { folder, gate, run, pid, status, starts: () => readFileSync(join(folder, "starts"), "utf8") };
}

function isAlive(pid) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test.each(["SIGKILL", "SIGTERM"])(
  "after %s the next engine collects the action, and does not start it twice",
  async (signal) => {
    const { folder, gate, run, status, starts } = await inTheMiddle();
    run.child.kill(signal);
    await run.ended;
    await gate.open();
    expect((await oozie(folder, ["info", "flow"])).stderr).toContain("No engine is running");
    expect((await oozie(folder, ["engine"])).code).toBe(0);
    expect([await status(), starts()]).toEqual(["SUCCEEDED", "first\nsecond 42\n"]);
  },
);

test("a watcher takes over from an engine that dies, while the program still runs", async () => {
  const { folder, gate, run, starts } = await inTheMiddle();
  const watcher = startOozie(folder, ["watch", "flow"]);
  await watcher.prints(/job: /);
  run.child.kill("SIGKILL");
  await run.ended;
  await gate.open();
  expect([(await watcher.ended).code, starts()]).toEqual([0, "first\nsecond 42\n"]);
});

test("a closed terminal leaves the job to an engine in the background", async () => {
  const { folder, gate, run } = await inTheMiddle();
  run.child.kill("SIGHUP");
  await run.ended;
  await gate.open();
  await expect
    .poll(async () => (await oozieJson(folder, ["info", "flow"])).status, { timeout: 30_000 })
    .toBe("SUCCEEDED");
});

test("Ctrl-C suspends the job and says how to resume it", async () => {
  const { folder, gate, run, status, starts } = await inTheMiddle();
  run.child.kill("SIGINT");
  await run.prints(/oozie resume 0000001-/);
  await gate.open();
  expect([(await run.ended).code, await status(), starts()]).toEqual([1, "SUSPENDED", "first\n"]);
  await oozie(folder, ["resume", "flow"]);
  expect((await oozie(folder, ["watch", "flow"])).code).toBe(0);
});

test("a second Ctrl-C kills it, with its program", async () => {
  const { run, pid, status } = await inTheMiddle();
  run.child.kill("SIGINT");
  await run.prints(/Ctrl-C again/);
  run.child.kill("SIGINT");
  expect([(await run.ended).code, await status(), isAlive(pid)]).toEqual([1, "KILLED", false]);
});

test("kill from another process ends the run and its program", async () => {
  const { folder, run, pid } = await inTheMiddle();
  expect((await oozie(folder, ["kill", "flow"])).stdout).toContain("KILLED");
  expect([(await run.ended).code, isAlive(pid)]).toEqual([1, false]);
  expect((await oozie(folder, ["kill", "flow"])).stderr).toContain("it has ended as KILLED");
});

test("a closed pipe leaves the job to an engine in the background", async () => {
  const { folder, gate, run } = await inTheMiddle();
  run.child.stderr.destroy();
  await gate.open();
  await run.ended;
  await expect
    .poll(async () => (await oozieJson(folder, ["info", "flow"])).status, { timeout: 30_000 })
    .toBe("SUCCEEDED");
});

test("two Ctrl-Cs in a rerun kill only its actions", async () => {
  const definition = coordinator({ inputs: { feed: 0 }, controls: { timeout: -1 } });
  const folder = folderWith({ "coordinator.xml": definition, "workflow.xml": workflow(action("a", shell("true"))) });
  await startOozie(folder, ["run", ".", "--local", "local"]).prints(/@3 \S+ WAITING/);
  await oozie(folder, ["kill", "daily@1"]);
  const rerun = startOozie(folder, ["rerun", "daily@1"]);
  await rerun.prints(/WAITING for/);
  rerun.child.kill("SIGINT");
  await rerun.prints(/Ctrl-C again/);
  rerun.child.kill("SIGINT");
  await rerun.ended;
  const { status, actions } = await oozieJson(folder, ["info", "daily"]);
  expect([status, ...actions.map((each) => each.status)]).toEqual(["RUNNINGWITHERROR", "KILLED", "WAITING", "WAITING"]);
});

test("an engine whose state is deleted starts nothing more", async () => {
  const { folder, gate, run, starts } = await inTheMiddle();
  rmSync(join(folder, ".state/oozie.db"));
  await gate.open();
  expect([await run.ended, starts()]).toEqual([
    { code: 3, output: expect.stringContaining("has been deleted") },
    "first\n",
  ]);
});
