import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/diagnostics/failures.ts";
import { change } from "../../src/jobs/change.ts";
import { ignoreActions, kill, killActions, resume, suspend } from "../../src/jobs/control.ts";
import { selectActions } from "../../src/jobs/selection.ts";
import { jobHasEnded } from "../../src/store/statuses.ts";
import { action, bundle, coordinator, shell, subWorkflow, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

const which = fc.nat(2);
const numbers = fc.constantFrom(["1"], ["2"], ["3"], ["1-2"], ["2-3"], ["1-3"]);
const onActions = (act) => (changes, job, action) => act(changes, job, selectActions(changes.store, job, { action }));
const rerunOptions = fc.record(
  Object.fromEntries(
    ["inOrder", "downstream", "failed", "nocleanup", "refresh"].map((name) => [name, fc.constant(true)]),
  ),
  { requiredKeys: [] },
);
const changes = [
  "endtime=2026-03-03T00:00Z",
  "endtime=2026-03-04T00:00Z",
  "status=RUNNING",
  "status=IGNORED",
  "concurrency=2",
];
const command = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(fc.constant("pass"), fc.constantFrom(1, 2, 15, 90)) },
  { weight: 4, arbitrary: fc.tuple(fc.constant("rerun"), fc.nat(1), numbers, rerunOptions) },
  fc.tuple(fc.constant("rerunWorkflow"), fc.nat(1), fc.integer({ min: 1, max: 3 })),
  fc.tuple(fc.constantFrom("kill", "suspend", "resume"), which),
  fc.tuple(fc.constantFrom("killActions", "ignoreActions"), fc.nat(1), numbers),
  fc.tuple(fc.constant("change"), which, fc.constantFrom(...changes)),
  fc.tuple(fc.constantFrom("restart", "toggleFailure", "toggleOutage")),
);
const controls = fc.record({
  execution: fc.constantFrom("FIFO", "LIFO"),
  concurrency: fc.integer({ min: 1, max: 3 }),
  timeout: fc.constantFrom(0, 60),
});

/** Two coordinators in a bundle: the first reads its own day before, and the second reads the first. */
async function pipeline(limits) {
  const member = (inputs, output) =>
    coordinator({
      inputs,
      outputs: { [output]: 0 },
      controls: limits,
      properties: { reads: "${coord:dataIn('x')}", writes: `\${coord:dataOut('out_${output}')}` },
    });
  const rig = new Rig({
    "bundle.xml": bundle({ up: {}, down: {} }),
    "up.xml": member({ x: -1 }, "x"),
    "down.xml": member({ x: 0 }, "y"),
    "workflow.xml": workflow(action("call", subWorkflow("child.xml"))),
    "child.xml": workflow(action("work", shell("work", "${writes}"))),
  });
  rig.put("x/2026-02-28/_SUCCESS");
  const whole = await rig.submit("bundle.xml");
  return { rig, jobs: [...rig.store.jobs.coordinatorsOf(whole), whole] };
}

test("whatever is asked and whenever, the engine has no internal error, and every job can come to an end", async () => {
  const survives = async (limits, commands) => {
    const { rig, jobs } = await pipeline(limits);
    let [fails, isDown] = [false, false];
    rig.isDown = (uri) => isDown && uri.includes("/data/");
    rig.programs.work = (output) =>
      fails ? failing() : { minutes: 2, atEnd: () => rig.save(output, { _SUCCESS: "" }) };
    const acts = {
      pass: (minutes) => rig.pass(minutes),
      rerun: (job, action, options) => rig.rerun(jobs[job], { action, ...options }),
      rerunWorkflow: (job, number) => {
        const key = rig.action(jobs[job], number)?.workflow;
        return key && rig.rerun(rig.store.jobs.get(key), { failed: true });
      },
      ...Object.fromEntries(
        Object.entries({ kill, suspend, resume }).map(([name, act]) => [name, (job) => rig.order(act, jobs[job])]),
      ),
      killActions: (job, action) => rig.order(onActions(killActions), jobs[job], action),
      ignoreActions: (job, action) => rig.order(onActions(ignoreActions), jobs[job], action),
      change: (job, value) => rig.order(change, jobs[job], [value]),
      restart: () => rig.stopEngine().then(() => rig.startEngine()),
      toggleFailure: () => (fails = !fails),
      toggleOutage: () => (isDown = !isDown),
    };
    const refusable = async (name, ...rest) => {
      try {
        await acts[name](...rest);
      } catch (thrown) {
        if (!(thrown instanceof Refusal) && thrown.fault !== "unavailable") throw thrown;
      }
    };
    for (const each of commands) await refusable(...each);

    isDown = false;
    await refusable("resume", 2);
    await rig.pass(600);
    const all = rig.store.jobs.list({ limit: 1000 });
    expect(all.filter(({ status }) => !jobHasEnded(status)).map(({ name, status }) => `${name} ${status}`)).toEqual([]);
    expect(
      all.flatMap(({ key }) => rig.store.log.ofJob(key)).filter(({ message }) => message.includes("internal error")),
    ).toEqual([]);
    expect(rig.store.agenda.isEmpty()).toBe(true);
  };
  await fc.assert(
    fc.asyncProperty(controls, fc.array(command, { minLength: 4, maxLength: 25, size: "max" }), survives),
    { seed: 3, numRuns: 80 },
  );
});
