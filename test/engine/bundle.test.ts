import { expect, test } from "vitest";
import { change } from "../../src/jobs/change.ts";
import { kill, resume, start, suspend } from "../../src/jobs/control.ts";
import { action, bundle, coordinator, shell, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

async function submit({ members = { a: {}, b: { critical: true } }, kickOff, now, files } = {}) {
  const member = (name) => coordinator({ properties: { day: name } });
  const rig = new Rig(
    {
      "bundle.xml": bundle(members, kickOff),
      "a.xml": member("a"),
      "b.xml": member("b"),
      "workflow.xml": workflow(action("work", shell("work", "${day}"))),
      ...files,
    },
    now,
  );
  const job = await rig.submit("bundle.xml");
  const statuses = () => [job, ...rig.store.jobs.coordinatorsOf(job)].map((each) => rig.status(each)).join(" ");
  return { rig, job, statuses };
}

test("it starts its enabled coordinators at the kick-off time", async () => {
  const { rig, statuses } = await submit({ members: { a: {}, b: { enabled: false } }, kickOff: "2026-03-10T06:00Z" });
  await rig.until("2026-03-10T05:59Z");
  expect([statuses(), rig.started]).toEqual(["PREP PREP", []]);
  await rig.pass(10);
  expect([statuses(), rig.started[0]]).toEqual(["SUCCEEDED SUCCEEDED", "03-10T06:00 work a"]);
});

test("suspended, it misses its kick-off; and it can be started early", async () => {
  const { rig, job, statuses } = await submit({ kickOff: "2026-03-10T06:00Z" });
  await rig.order(suspend, job);
  await rig.until("2026-03-10T07:00Z");
  expect(statuses()).toBe("PREPSUSPENDED PREPSUSPENDED PREPSUSPENDED");
  await rig.order(resume, job);
  expect(statuses()).toBe("RUNNING RUNNING RUNNING");

  const early = await submit({ kickOff: "2027-01-01T00:00Z" });
  await early.rig.order(start, early.job);
  expect(early.statuses()).toBe("RUNNING RUNNING RUNNING");
});

test("it is suspended, resumed and killed as one", async () => {
  const { rig, job, statuses } = await submit();
  await rig.order(suspend, job);
  expect(statuses()).toBe("SUSPENDED SUSPENDED SUSPENDED");
  await rig.order(resume, job);
  await rig.order(kill, job);
  expect([statuses(), rig.killed.length, rig.store.agenda.isEmpty()]).toEqual(["KILLED KILLED KILLED", 2, true]);
});

test("its pause time and end time reach every coordinator", async () => {
  const { rig, job, statuses } = await submit({ now: "2026-03-01T06:00Z" });
  await rig.order(change, job, ["pausetime=2026-03-02T00:00Z"]);
  await rig.until("2026-03-03T06:00Z");
  expect([statuses(), rig.started.length]).toEqual(["PAUSED PAUSED PAUSED", 2]);
  await rig.order(change, job, ["pausetime=;endtime=2026-03-03T00:00Z"]);
  await rig.pass(5);
  expect([statuses(), rig.started.length]).toEqual(["SUCCEEDED SUCCEEDED SUCCEEDED", 4]);
});

test("its status follows its coordinators through a failure and a rerun", async () => {
  const { rig, job, statuses } = await submit();
  rig.programs.work = (name) => (name === "b" ? failing() : { minutes: 5 });
  await rig.pass(4);
  expect(statuses()).toBe("RUNNINGWITHERROR RUNNING DONEWITHERROR");
  await rig.pass(20);
  expect(statuses()).toBe("DONEWITHERROR SUCCEEDED DONEWITHERROR");
  rig.programs = {};
  await expect(rig.rerun(job, { coordinator: ["c"] })).rejects.toThrow('no coordinator "c"');
  await rig.rerun(job, { coordinator: ["b"], date: ["2026-03-02T00:00Z::2026-03-09T00:00Z"] });
  expect(statuses()).toBe("RUNNING SUCCEEDED RUNNING");
  await rig.pass(5);
  expect(statuses()).toBe("SUCCEEDED SUCCEEDED SUCCEEDED");
});

test("one bad coordinator refuses it whole", async () => {
  const rig = new Rig({
    "bundle.xml": bundle({ a: {}, b: {} }),
    "a.xml": coordinator({}),
    "b.xml": coordinator({ start: "soon" }),
  });
  await expect(rig.submit("bundle.xml")).rejects.toThrow(/b\.xml:1/);
  expect(rig.store.jobs.list({ limit: 9 })).toEqual([]);
});

test("it keeps its kick-off through the suspension of its only coordinator, and through a kill and revival", async () => {
  const { rig, job, statuses } = await submit({ members: { a: {} }, kickOff: "2026-03-10T06:00Z" });
  const [member] = rig.store.jobs.coordinatorsOf(job);
  await rig.order(suspend, member);
  await rig.order(change, job, ["pausetime="]);
  await rig.order(resume, member);
  await rig.order(kill, job);
  await rig.order(change, member, ["status=RUNNING"]);
  await rig.until("2026-03-10T07:00Z");
  expect([statuses(), rig.started[0]]).toEqual(["SUCCEEDED SUCCEEDED", "03-10T06:00 work a"]);
});
