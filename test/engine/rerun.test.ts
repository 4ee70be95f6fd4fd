import { describe, expect, test } from "vitest";
import { ignoreActions, killActions } from "../../src/jobs/control.ts";
import { action, coordinator, dataset, shell, workflow } from "../support/apps.ts";
import { failing, Rig } from "../support/rig.ts";

describe("a late click feed and a backlog of sessions", () => {
  const datasets = [
    dataset("clicks", { frequency: "${coord:hours(1)}", path: "${MONTH}/${DAY}/${HOUR}" }),
    dataset("sessions", { path: "${MONTH}/${DAY}" }),
  ];
  const hours = (from, count) =>
    Array.from({ length: count }, (_, hour) =>
      new Date(Date.parse(from) + hour * 3_600_000)
        .toISOString()
        .replace(/^\d+-(\d+)-(\d+)T(\d+).*/, "clicks/$1/$2/$3/_SUCCESS"),
    );

  /** Each day's sessions build on the day before's, and record which version of them they read. */
  async function outage(inputs, controls = {}) {
    const definition = {
      start: "2026-09-21T02:00Z",
      end: "2026-09-24T02:00Z",
      datasets,
      inputs: { clicks: [-24, -1], ...inputs },
      outputs: { sessions: -1 },
    };
    const rig = new Rig(
      {
        "coordinator.xml": coordinator({
          ...definition,
          controls: { timeout: 360, concurrency: 2, execution: "FIFO", throttle: 7, ...controls },
        }),
        "workflow.xml": workflow(action("work", shell("sessions", "${day}", "${out_sessions}"))),
      },
      "2026-09-21T00:00Z",
    );
    rig.version = "a";
    rig.programs.sessions = (_, output) => {
      const before = output.replace(/\d+$/, (day) => day - 1);
      const carried = rig.has(`${before}/_SUCCESS`) ? rig.read(`${before}/part`) : "?";
      return { minutes: 40, atEnd: () => rig.save(output, { part: carried + rig.version, _SUCCESS: "" }) };
    };
    rig.save("sessions/09/19", { part: "0", _SUCCESS: "" });
    rig.put(...hours("2026-09-20T00:00Z", 36));
    const job = await rig.submit("coordinator.xml");
    await rig.until("2026-09-24T00:00Z");
    expect([rig.status(job), rig.statuses(job)]).toEqual(["DONEWITHERROR", ["SUCCEEDED", "TIMEDOUT", "TIMEDOUT"]]);
    expect([2, 3].map((number) => new Date(rig.action(job, number).modifiedAt).toISOString())).toEqual([
      "2026-09-22T08:00:00.000Z",
      "2026-09-23T08:00:00.000Z",
    ]);
    rig.put(...hours("2026-09-21T12:00Z", 38));
    rig.started = [];
    return { rig, job };
  }

  test("a plain rerun starts both days at once, and the second lacks the first", async () => {
    const { rig, job } = await outage({});
    await rig.rerun(job, { status: ["TIMEDOUT"] });
    await rig.pass(120);
    expect(rig.read("sessions/09/22/part")).toBe("?a");
  });

  test("--in-order recovers them", async () => {
    const { rig, job } = await outage({});
    await rig.rerun(job, { status: ["TIMEDOUT"], inOrder: true });
    await rig.pass(120);
    expect(rig.started).toEqual(["09-24T00:00 sessions 09-22", "09-24T00:40 sessions 09-23"]);
    expect([rig.status(job), rig.read("sessions/09/22/part")]).toEqual(["SUCCEEDED", "0aaa"]);
  });

  test("--in-order starts nothing after a failure, and deletes nothing of it", async () => {
    const { rig, job } = await outage({});
    rig.save("sessions/09/21", { part: "old" });
    rig.programs.sessions = () => failing();
    await rig.rerun(job, { action: ["1-3"], inOrder: true });
    await rig.pass(120);
    expect([rig.statuses(job), rig.started.length, rig.read("sessions/09/21/part")]).toEqual([
      ["KILLED", "KILLED", "KILLED"],
      1,
      "old",
    ]);
    expect(rig.action(job, 3).errorMessage).toContain("action 1 before it is KILLED");
  });

  test("with the day before as an input, the engine keeps the order itself", async () => {
    const { rig, job } = await outage({ sessions: -2 });
    await rig.rerun(job, { date: ["2026-09-22T02:00Z::2026-09-23T02:00Z"] });
    await rig.pass(120);
    expect([rig.status(job), rig.read("sessions/09/22/part")]).toEqual(["SUCCEEDED", "0aaa"]);
  });

  describe("a rerun of three chained days", () => {
    async function chained(controls) {
      const { rig, job } = await outage({ sessions: -2 });
      await rig.rerun(job, { status: ["TIMEDOUT"] });
      await rig.pass(120);
      if (controls)
        rig.store.write(() => rig.store.jobs.update(rig.job(job), { detail: { ...rig.job(job).detail, ...controls } }));
      [rig.version, rig.started] = ["b", []];
      return { rig, job };
    }

    test.each([
      ["as defined", undefined, {}],
      ["with no time to wait", { timeout: 0, concurrency: 3 }, {}],
      ["under LIFO", { execution: "LIFO" }, {}],
      ["with --nocleanup", undefined, { nocleanup: true }],
    ])("never reads a stale one, %s", async (_, controls, options) => {
      const { rig, job } = await chained(controls);
      await rig.rerun(job, { action: ["1-3"], ...options });
      await rig.pass(180);
      expect([rig.status(job), rig.read("sessions/09/22/part")]).toEqual(["SUCCEEDED", "0bbb"]);
    });

    test("nor across a change of engine", async () => {
      const { rig, job } = await chained();
      await rig.stopEngine();
      await rig.rerun(job, { action: ["1-3"] });
      for (let minutes = 0; minutes < 180; minutes += 30) {
        rig.startEngine();
        await rig.pass(30);
        await rig.stopEngine();
      }
      expect(rig.read("sessions/09/22/part")).toBe("0bbb");
    });

    test("nor when the middle one never starts", async () => {
      const { rig, job } = await chained();
      rig.remove("clicks/09/21/20");
      await rig.rerun(job, { action: ["1-3"] });
      await rig.pass(1000);
      expect([rig.statuses(job), rig.read("sessions/09/21/part")]).toEqual([
        ["SUCCEEDED", "TIMEDOUT", "KILLED"],
        "0aa",
      ]);
    });
  });
});

describe("what a rerun deletes", () => {
  async function finished(definition, files = {}) {
    const rig = new Rig({
      "coordinator.xml": coordinator(definition),
      "workflow.xml": workflow(action("work", shell("write", "${day}", "${out_made}"))),
      ...files,
    });
    rig.programs.write = (day, uri) => ({ atEnd: () => rig.save(uri, { [day]: "", _SUCCESS: "" }) });
    rig.put(...[1, 2, 3].map((day) => `feed/2026-03-0${day}/_SUCCESS`), "made/2026-03-01/_SUCCESS");
    const job = await rig.submit("coordinator.xml");
    await rig.pass(10);
    return { rig, job };
  }
  const plain = { inputs: { feed: 0 }, outputs: { made: 0 } };
  const monthly = {
    datasets: [dataset("made", { path: "${MONTH}" })],
    outputs: { made: 0 },
    controls: { concurrency: 2 },
  };

  test("nothing, until its inputs are confirmed", async () => {
    const { rig, job } = await finished(plain);
    rig.put("made/2026-03-02/stale");
    rig.remove("feed/2026-03-02");
    const planned = await rig.rerun(job, { action: ["2"] });
    expect(planned.actions[0].outputs[0].cleanup).toEqual([
      "hdfs://nn/data/made/2026-03-02/_SUCCESS",
      "hdfs://nn/data/made/2026-03-02",
    ]);
    await rig.pass(60);
    expect(rig.has("made/2026-03-02/stale")).toBe(true);
    rig.put("feed/2026-03-02/_SUCCESS");
    await rig.pass(20);
    expect([rig.has("made/2026-03-02/stale"), rig.status(job)]).toEqual([false, "SUCCEEDED"]);
  });

  test("nothing, when its workflow no longer loads", async () => {
    const { rig, job } = await finished(plain);
    rig.write({ "workflow.xml": "<workflow-app" });
    await rig.rerun(job, { action: ["2"] });
    expect([rig.action(job, 2).status, rig.has("made/2026-03-02/_SUCCESS")]).toEqual(["FAILED", true]);
  });

  test.each([
    ["the action reads", { inputs: { made: 0 }, outputs: { made: 0 }, end: "2026-03-02T00:00Z" }, "also reads it"],
    ["another action writes", monthly, "@2, which is not being rerun"],
  ])("not an output that %s, short of --nocleanup or --force", async (_, definition, why) => {
    const { rig, job } = await finished(definition);
    await expect(rig.rerun(job, { action: ["1"] })).rejects.toThrow(why);
    expect(rig.action(job, 1).run).toBe(0);
    await rig.rerun(job, { action: ["1"], nocleanup: true });
    await rig.pass(5);
    await rig.rerun(job, { action: ["1"], force: true });
    await rig.pass(5);
    expect(rig.action(job, 1)).toMatchObject({ run: 2, status: "SUCCEEDED" });
  });

  test("a shared output once, when all its writers are rerun", async () => {
    const { rig, job } = await finished(monthly);
    rig.put("made/03/stale");
    await rig.rerun(job, { action: ["1-3"] });
    await rig.pass(10);
    expect(["stale", "03-01", "03-02", "03-03"].map((name) => rig.has(`made/03/${name}`))).toEqual([
      false,
      true,
      true,
      true,
    ]);
  });

  test("never a top-level directory, even with --force", async () => {
    const { rig, job } = await finished({ datasets: [dataset("made", { path: ".." })], outputs: { made: 0 } });
    await expect(rig.rerun(job, { action: ["1"], force: true })).rejects.toMatchObject({
      message: expect.stringContaining("top-level"),
      hint: expect.stringContaining('dataset "made"'),
    });
  });

  describe("other coordinators", () => {
    const reader = (name, from, extra = {}) =>
      coordinator({
        name,
        inputs: { [from]: [-1, 0] },
        outputs: { [name]: 0 },
        properties: { out_made: `\${coord:dataOut('out_${name}')}` },
        start: "2026-03-02T00:00Z",
        ...extra,
      });
    const files = {
      "second.xml": reader("second", "made"),
      "third.xml": reader("third", "second", { start: "2026-03-03T00:00Z" }),
    };

    test("see an output as absent from the request until its action ends", async () => {
      const { rig, job } = await finished(plain, files);
      rig.remove("feed/2026-03-03");
      await rig.rerun(job, { action: ["3"] });
      const second = await rig.submit("second.xml");
      await rig.pass(60);
      expect([rig.statuses(second), rig.action(second, 3 - 1).detail.heldBy]).toEqual([
        ["SUCCEEDED", "WAITING"],
        { job: job.key, number: 3 },
      ]);
      await rig.order((changes, current) => killActions(changes, current, [rig.action(job, 3)]), job);
      await rig.pass(1);
      expect(rig.status(second)).toBe("SUCCEEDED");
    });

    test("are rerun by --downstream, each after what it reads", async () => {
      const { rig, job } = await finished(plain, files);
      const readers = [await rig.submit("second.xml"), await rig.submit("third.xml")];
      await rig.pass(10);
      rig.started = [];
      await rig.rerun(job, { action: ["1"], downstream: true });
      await rig.pass(10);
      expect(rig.started).toEqual(["03-10T00:20 write 03-01", "03-10T00:21 write 03-02", "03-10T00:22 write 03-03"]);
      expect(readers.map(({ key }) => rig.store.actions.numbered(key).map(({ run }) => run))).toEqual([[1, 0], [1]]);
    });
  });

  test("--failed keeps the outputs and the workflow", async () => {
    const nodes =
      action("work", shell("write", "${day}", "${out_made}"), { ok: "last" }) + action("last", shell("last"));
    const rig = new Rig({
      "coordinator.xml": coordinator({ outputs: { made: 0 }, end: "2026-03-02T00:00Z" }),
      "workflow.xml": workflow(nodes),
    });
    rig.programs = { write: (_, uri) => ({ atEnd: () => rig.save(uri, { part: "" }) }), last: () => failing() };
    const job = await rig.submit("coordinator.xml");
    await rig.pass(5);
    const first = rig.action(job, 1).workflow;
    rig.programs = {};
    await rig.rerun(job, { action: ["1"], failed: true });
    await rig.pass(5);
    expect([rig.status(job), rig.action(job, 1).workflow, rig.has("made/2026-03-01/part"), rig.started.length]).toEqual(
      ["SUCCEEDED", first, true, 3],
    );
  });

  test("an action follows when its workflow is rerun by itself", async () => {
    const { rig, job } = await finished(plain);
    await rig.rerun(rig.store.jobs.get(rig.action(job, 2).workflow));
    expect([rig.status(job), rig.action(job, 2).status]).toEqual(["RUNNING", "RUNNING"]);
    await rig.pass(5);
    expect(rig.status(job)).toBe("SUCCEEDED");
  });
});

describe("a request that cannot be met", () => {
  test.each([
    [{ date: ["2026-03-02T01:00Z"] }, /2026-03-02T00:00Z \(action 2\) and 2026-03-03T00:00Z \(action 3\)/],
    [{ date: ["2026-03-02"] }, /Write it like/],
    [{ action: ["1", "7"] }, /are 1 to 3/],
    [{ action: ["1-3"] }, /action 2 is RUNNING, action 3 is READY/],
    [{ status: ["TIMEDOUT"] }, /1 RUNNING/],
  ])("%j changes nothing and says what would work", async (selection, advice) => {
    const rig = new Rig({
      "coordinator.xml": coordinator({}),
      "workflow.xml": workflow(action("work", shell("work"))),
    });
    const job = await rig.submit("coordinator.xml");
    await rig.pass(1);
    const refusal = await rig.rerun(job, selection).catch((thrown) => thrown);
    expect(`${refusal.message} ${refusal.hint}`).toMatch(advice);
    await expect(
      rig.order((changes, current) => ignoreActions(changes, current, [rig.action(job, 1)]), job),
    ).rejects.toThrow("action 1 is SUCCEEDED");
    expect(rig.statuses(job)).toEqual(["SUCCEEDED", "RUNNING", "READY"]);
  });
});
