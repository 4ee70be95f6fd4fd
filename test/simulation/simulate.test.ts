import { describe, expect, test } from "vitest";
import { action, bundle, coordinator, dataset, shell, subWorkflow, workflow } from "../support/apps.ts";
import { course, simulated } from "../support/simulation.ts";

const HOURLY = { frequency: "60", path: "${YEAR}-${MONTH}-${DAY}/${HOUR}" };
const MINUTE = 60_000;
const one = (options = {}) => ({ "coordinator.xml": coordinator(options) });
const statuses = (simulation) => course(simulation).map((line) => line.split(" ")[0]);

describe("data", () => {
  test("an instance arrives at the end of its period, and an action takes a minute", async () => {
    expect(course(await simulated(one({ inputs: { feed: 0 }, controls: { timeout: -1 } })))).toEqual([
      "SUCCEEDED 02T00:00 02T00:01",
      "SUCCEEDED 03T00:00 03T00:01",
      "SUCCEEDED 04T00:00 04T00:01",
    ]);
  });

  test("late data starts its action at that very time, or too late", async () => {
    const late = [
      { dataset: "feed", from: "2026-02-28T00:00Z", to: "2026-02-28T00:00Z", arrives: "2026-03-01T01:07Z" },
      { dataset: "feed", from: "2026-03-01T00:00Z", to: "2026-03-01T00:00Z", by: "2h" },
      { dataset: "feed", from: "2026-03-02T00:00Z", by: "2h1m" },
    ];
    const simulation = await simulated(one({ inputs: { feed: -1 }, controls: { timeout: 120 } }), { late });
    expect(course(simulation)).toEqual([
      "SUCCEEDED 01T01:07 01T01:08",
      "SUCCEEDED 02T02:00 02T02:01",
      "TIMEDOUT - 03T02:00",
    ]);
    expect(simulation.incidents.map(({ text }) => text)).toEqual(["1 instance of feed arrives"]);
  });

  test.each([0, "${coord:latest(0)}", "${coord:future(0, 3)}"])(
    "waiting for ever at %s ends the simulation",
    async (instance) => {
      const files = one({ inputs: { feed: instance }, controls: { timeout: -1, throttle: 2 } });
      const late = [{ dataset: "feed", arrives: "never" }];
      const simulation = await simulated(files, { late, expect: [{ action: 3, status: "SUCCEEDED" }] });
      expect(course(simulation)).toEqual(["WAITING - -", "WAITING - -"]);
      expect(simulation.coordinators[0].actions[0].runs[0].reason).toContain("/data/feed/2026-03-01/_SUCCESS");
      expect(simulation.notes).toEqual([expect.stringMatching(/never made its last action.*throttle/)]);
      expect(simulation.expectations[0].instead).toBe("action 3 is never made");
    },
  );

  test("latest takes what is there, and future waits for enough", async () => {
    const late = [{ dataset: "feed", from: "2026-02-10T00:00Z", to: "2026-03-05T00:00Z", arrives: "never" }];
    const first = async (feed) =>
      course(await simulated(one({ inputs: { feed }, controls: { timeout: -1 } }), { late }))[0];
    expect(await first("${coord:latest(-2)}")).toBe("SUCCEEDED 01T00:00 01T00:01");
    expect(await first("${coord:future(1, 10)}")).toBe("SUCCEEDED 08T00:00 08T00:01");
  });

  test("input logic settles for less when its wait ends", async () => {
    const files = one({
      datasets: [dataset("feed", HOURLY)],
      inputs: { feed: [0, 5] },
      logic: '<data-in dataset="feed" min="2" wait="150"/>',
      controls: { timeout: -1 },
    });
    expect(course(await simulated(files))[0]).toBe("SUCCEEDED 01T02:30 01T02:31");
  });

  test("a day that reads the day before waits for it, and the first finds its own outside", async () => {
    const files = one({ inputs: { sum: -1 }, outputs: { sum: 0 }, controls: { concurrency: 3, timeout: -1 } });
    expect(course(await simulated(files, { submitted: "2026-03-09T00:00Z" }))).toEqual([
      "SUCCEEDED 09T00:00 09T00:01",
      "SUCCEEDED 09T00:01 09T00:02",
      "SUCCEEDED 09T00:02 09T00:03",
    ]);
  });
});

describe("a bundle", () => {
  const files = {
    "bundle.xml": bundle({ up: {}, down: {} }),
    "up.xml": coordinator({ outputs: { made: 0 } }),
    "down.xml": coordinator({ inputs: { made: 0 }, controls: { timeout: 600 } }),
  };

  test("hands an output on when its writer succeeds, and not when it fails", async () => {
    const scenario = { durations: { "up/work": "3h" }, failures: [{ node: "work", coordinator: "up", action: 2 }] };
    expect(course(await simulated(files, scenario), 1)).toEqual([
      "SUCCEEDED 01T03:00 01T03:01",
      "TIMEDOUT - 02T10:00",
      "SUCCEEDED 03T03:00 03T03:01",
    ]);
  });

  test("hands on an output that is written at the moment when its reader first looks", async () => {
    const down = coordinator({ inputs: { made: -1 }, start: "2026-03-02T00:00Z", controls: { timeout: -1 } });
    for (const members of [
      { up: {}, down: {} },
      { down: {}, up: {} },
    ]) {
      const all = { ...files, "bundle.xml": bundle(members), "down.xml": down };
      const simulation = await simulated(all, { durations: { "up/work": "1d" } });
      expect(course(simulation, Object.keys(members).indexOf("down"))).toEqual([
        "SUCCEEDED 02T00:00 02T00:01",
        "SUCCEEDED 03T00:00 03T00:01",
      ]);
    }
  });

  test("hands on the hours inside a day", async () => {
    const down = coordinator({ datasets: [dataset("made", HOURLY)], inputs: { made: [0, 23] } });
    expect(course(await simulated({ ...files, "down.xml": down }), 1)[0]).toBe("SUCCEEDED 01T00:01 01T00:02");
  });

  test("applies --from and --to to each coordinator, even one with nothing there", async () => {
    const up = coordinator({ outputs: { made: 0 }, end: "2026-03-02T00:00Z" });
    const down = coordinator({ inputs: { made: 0 }, controls: { timeout: -1 } });
    const simulation = await simulated({ ...files, "up.xml": up, "down.xml": down }, {}, { from: "2026-03-03" });
    expect([course(simulation, 0), course(simulation, 1)]).toEqual([[], ["SUCCEEDED 04T00:00 04T00:01"]]);
  });

  test("counts the wait for a rerun that leaves its output in place as one for data", async () => {
    const rerun = { command: "rerun", coordinator: "up", action: 1, downstream: true, nocleanup: true };
    const { coordinators } = await simulated(files, { commands: [{ at: "2026-03-05T00:00Z", ...rerun }] });
    expect(coordinators[1].actions[0].runs[1].readyTime).toBe(Date.parse("2026-03-05T00:01Z"));
  });

  test("reruns downstream", async () => {
    const commands = [{ at: "2026-03-05T00:00Z", command: "rerun", coordinator: "up", action: 1, downstream: true }];
    const simulation = await simulated(files, { commands });
    expect(course(simulation, 1)[0]).toBe("SUCCEEDED 05T00:01 05T00:02");
    expect(simulation.incidents[0].text).toBe("rerun up --action 1 --downstream: 2 actions");
  });
});

describe("an outage", () => {
  const outages = [{ from: "2026-03-01T01:00Z", to: "2026-03-01T03:30Z" }];
  const under = async (execution) => {
    const files = one({ frequency: "60", end: "2026-03-01T05:00Z", controls: { execution } });
    return course(await simulated(files, { outages, durations: { work: "5m" } })).slice(1, 4);
  };

  test("is made up for in a different way by each execution order", async () => {
    const ran = (minute) => `SUCCEEDED 01T03:${minute} 01T03:${minute + 5}`;
    const skipped = "SKIPPED - 01T03:30";
    expect(await under("FIFO")).toEqual([ran(30), ran(35), ran(40)]);
    expect(await under("LIFO")).toEqual([ran(40), ran(35), ran(30)]);
    expect(await under("LAST_ONLY")).toEqual([skipped, skipped, ran(30)]);
    expect(await under("NONE")).toEqual([skipped, skipped, skipped]);
  });

  test("leaves programs running, and the next engine collects them", async () => {
    const of = async (work) => course(await simulated(one(), { outages, durations: { work } }))[0];
    expect(await of("2h")).toBe("SUCCEEDED 01T00:00 01T03:30");
    expect(await of("4h")).toBe("SUCCEEDED 01T00:00 01T04:00");
  });

  test("may cover the submission, and overlap another", async () => {
    const scenario = { outages: [...outages, { from: "2026-02-01T00:00Z", to: "2026-03-01T02:00Z" }] };
    expect(course(await simulated(one(), scenario))[0]).toBe("SUCCEEDED 01T03:30 01T03:31");
  });
});

describe("a workflow", () => {
  const retried = {
    ...one(),
    "workflow.xml": workflow(
      action("work", shell("work"), { "retry-max": 2, "retry-interval": 10, error: "alert" }) +
        action("alert", shell("alert"), { ok: "fail" }),
    ),
  };

  test("retries only the codes that the engine retries", async () => {
    const failures = [
      { node: "work", action: 1, code: "JA018", times: 2 },
      { node: "work", action: 2, code: "1", times: 1 },
      { node: "work", from: "2026-03-03T00:00Z", code: "JA018" },
    ];
    expect(course(await simulated(retried, { failures }))).toEqual([
      "SUCCEEDED 01T00:00 01T00:23",
      "KILLED 02T00:00 02T00:02",
      "KILLED 03T00:00 03T00:24",
    ]);
  });

  test("decides on captured output", async () => {
    const decision = `<decision name="any"><switch><case to="end">\${wf:actionData('count')['rows'] gt 0}</case><default to="fail"/></switch></decision>`;
    const files = { ...one(), "workflow.xml": workflow(action("count", shell("count"), { ok: "any" }) + decision) };
    expect(statuses(await simulated(files, { outputs: { count: { rows: 3 } } }))[0]).toBe("SUCCEEDED");
    expect(statuses(await simulated(files, { outputs: { count: { rows: 0 } } }))[0]).toBe("KILLED");
  });

  test("takes a way to success where only a run could decide, or the way that it is told", async () => {
    const decision = `<decision name="made"><switch><case to="end">\${fs:dirSize('/tmp/x') gt 0}</case><default to="fail"/></switch></decision>`;
    const files = { ...one(), "workflow.xml": workflow(action("work", shell("work"), { ok: "made" }) + decision) };
    const guessed = await simulated(files);
    expect([statuses(guessed)[0], guessed.notes]).toEqual(["SUCCEEDED", [expect.stringContaining('"made"')]]);
    const told = await simulated(files, { decisions: { made: "fail" } });
    expect([statuses(told)[0], told.notes]).toEqual(["KILLED", []]);
  });

  test("runs its sub-workflows, and one step for any that the checkout lacks", async () => {
    const files = {
      ...one(),
      "workflow.xml": workflow(
        action("a", subWorkflow("inner.xml"), { ok: "b" }) + action("b", subWorkflow("hdfs://far/away")),
      ),
      "inner.xml": workflow(action("deep", shell("deep"))),
    };
    const simulation = await simulated(files, { durations: { deep: "10m", workflow: "5m" } });
    expect(course(simulation)[0]).toBe("SUCCEEDED 01T00:00 01T00:15");
    expect(simulation.notes).toEqual([expect.stringContaining('"hdfs://far/away" is not in the checkout')]);
  });
});

describe("an operator", () => {
  const at = (time, command, rest = {}) => ({ at: `2026-03-${time}Z`, command, ...rest });
  const given = (commands, rest = {}) => simulated(one(), { commands, ...rest });

  test("suspends and resumes", async () => {
    const simulation = await given([at("01T12:00", "suspend"), at("02T06:00", "resume")]);
    expect(course(simulation)[1]).toBe("SUCCEEDED 02T06:00 02T06:01");
  });

  test("kills and ignores", async () => {
    const commands = [at("01T00:30", "kill", { action: 1 }), at("01T09:00", "ignore", { status: "KILLED" })];
    const simulation = await given([...commands, at("02T00:10", "kill")], { durations: { "*": "1h" } });
    expect(course(simulation)).toEqual(["IGNORED 01T00:00 01T00:30", "KILLED 02T00:00 02T00:10"]);
  });

  test("changes the end", async () => {
    expect(course(await given([at("01T12:00", "change", { value: "endtime=2026-03-06T00:00Z" })]))).toHaveLength(5);
  });

  test("suspends a reader that a rerun waits for, and the simulation still ends", async () => {
    const files = {
      "bundle.xml": bundle({ up: {}, down: {} }),
      "up.xml": coordinator({ outputs: { made: 0 }, end: "2026-03-02T00:00Z" }),
      "down.xml": coordinator({ inputs: { made: 0 }, end: "2026-03-02T00:00Z" }),
    };
    const commands = [
      at("01T01:00", "suspend", { coordinator: "down" }),
      at("01T02:00", "rerun", { coordinator: "up", action: 1 }),
    ];
    const simulation = await simulated(files, { commands, durations: { "down/work": "2h" } });
    expect([...course(simulation, 0), ...course(simulation, 1)]).toEqual(["SUBMITTED - -", "SUSPENDED 01T00:01 -"]);
    expect(simulation.notes).toEqual([expect.stringContaining("ended early")]);
  });

  test("is refused as on the command line, and the simulation goes on", async () => {
    const simulation = await given([at("01T12:00", "rerun", { status: "TIMEDOUT" })]);
    expect(simulation.notes).toEqual([expect.stringMatching(/was refused: no action .* matches/)]);
    expect(course(simulation)).toHaveLength(3);
  });
});

test("SLAs of the action and of a node are judged", async () => {
  const sla = (nominal, limits) =>
    `<info xmlns="uri:oozie:sla:0.2"><nominal-time>${nominal}</nominal-time>${limits}</info></action>`;
  const own = sla("${coord:nominalTime()}", "<should-start>5</should-start><should-end>${1 * HOURS}</should-end>");
  const node = sla("${time}", "<should-end>600</should-end><max-duration>${20 * MINUTES}</max-duration>");
  const definition = coordinator({ inputs: { feed: -1 }, properties: { time: "${coord:nominalTime()}" } });
  const files = {
    "coordinator.xml": definition.replace("</action>", own),
    "workflow.xml": workflow(action("work", shell("work")).replace("</action>", node)),
  };
  const late = [
    { dataset: "feed", from: "2026-03-01T00:00Z", by: "45m" },
    { dataset: "feed", from: "2026-03-02T00:00Z", arrives: "never" },
  ];
  const { coordinators } = await simulated(files, { late, durations: { work: "30m" } });
  const slow = { kind: "duration", of: "work", by: 10 * MINUTE };
  expect(coordinators[0].actions.map(({ slaMisses }) => slaMisses)).toEqual([
    [slow],
    [{ kind: "start", by: 40 * MINUTE }, { kind: "end", by: 15 * MINUTE }, slow],
    [{ kind: "start" }, { kind: "end" }],
  ]);
});

test("an expectation says what happened instead, and one of no action is not met", async () => {
  const { expectations } = await simulated(one(), {
    failures: [{ node: "work", action: 2 }],
    expect: [
      { status: "SUCCEEDED", startsBy: "0m", atMost: { failures: 0, timeouts: 0 } },
      { action: "1,3", endsBy: "2026-03-02T00:00Z" },
      { from: "2027-01-01T00:00Z", status: "SUCCEEDED" },
    ],
  });
  expect(expectations.map(({ instead }) => instead)).toEqual([
    "action 2 is KILLED",
    undefined,
    "there is 1",
    undefined,
    "action 3 ends at 2026-03-03T00:01Z",
    "no simulated action is among those",
  ]);
});

test("an end in the year 3000 is refused unless a part is chosen", async () => {
  const files = one({ end: "3000-01-01T00:00Z" });
  await expect(simulated(files)).rejects.toMatchObject({ hint: expect.stringContaining("--to 2026-03-08") });
  expect(course(await simulated(files, {}, { from: "2999-12-31" }))).toEqual(["SUCCEEDED 31T00:00 31T00:01"]);
});

describe("a folder", () => {
  const alias = (name, options) => dataset("feed", options).replace('name="feed"', `name="${name}"`);

  test.each([
    ["whose hours it reads", HOURLY, [-24, -1]],
    ["that it reads with no flag", { flag: "" }, -1],
  ])("does not wait for the action that marks it, %s", async (_, options, feed) => {
    const datasets = [dataset("feed", options), alias("done", { flag: "_DONE" })];
    const files = one({ datasets, inputs: { feed }, outputs: { done: -1 } });
    expect(course(await simulated(files))[0]).toBe("SUCCEEDED 01T00:00 01T00:01");
  });

  test("that is written with no flag is read with one only after its writer succeeds", async () => {
    const files = {
      "bundle.xml": bundle({ up: {}, down: {} }),
      "up.xml": coordinator({ datasets: [dataset("made", { flag: "" })], outputs: { made: 0 } }),
      "down.xml": coordinator({ inputs: { made: 0 }, controls: { timeout: -1 } }),
    };
    const simulation = await simulated(files, { failures: [{ node: "work", coordinator: "up", action: 2 }] });
    expect(course(simulation, 1).slice(0, 2)).toEqual(["SUCCEEDED 01T00:01 01T00:02", "WAITING - -"]);
  });

  test("with no date in its path has long been there", async () => {
    const files = one({ datasets: [dataset("feed", { path: "all" })], inputs: { feed: 0 } });
    expect(course(await simulated(files))[0]).toBe("SUCCEEDED 01T00:00 01T00:01");
  });
});

test("a timeout that rests on the usual arrival gets a note, and `after` gives the real one", async () => {
  const files = one({ inputs: { feed: 0 }, controls: { timeout: 120 } });
  expect((await simulated(files)).notes).toEqual([expect.stringMatching(/"feed" is taken to arrive.*"after"/)]);
  const told = await simulated(files, { late: [{ dataset: "feed", after: "90m" }] });
  expect([course(told)[1], told.notes]).toEqual(["SUCCEEDED 02T01:30 02T01:31", []]);
});

test("late data that no action reads gets a note", async () => {
  const late = [{ dataset: "feed", to: "2025-03-02T00:00Z", arrives: "never" }];
  const { notes } = await simulated(one({ inputs: { feed: -1 } }), { late });
  expect(notes).toEqual([expect.stringContaining("late[0] had no effect")]);
});

describe("a run is ready when its inputs arrive", () => {
  const outages = [{ from: "2026-03-01T00:00Z", to: "2026-03-01T09:00Z" }];
  const late = [{ dataset: "feed", by: "2h" }];
  const minutesForData = async (options, scenario) =>
    (await simulated(one(options), scenario)).coordinators[0].actions.map(
      ({ runs: [{ dueTime, readyTime }] }) => (readyTime - dueTime) / MINUTE,
    );

  test.each(["FIFO", "NONE"])("in an outage, under %s", async (execution) => {
    const options = { inputs: { feed: -1 }, controls: { execution } };
    expect((await minutesForData(options, { outages, late }))[0]).toBe(120);
  });

  test("behind the throttle", async () => {
    expect(await minutesForData({ controls: { throttle: 1 } }, { durations: { work: "5d" } })).toEqual([0, 0, 0]);
  });

  test("while it is suspended", async () => {
    const commands = [
      { at: "2026-03-01T01:00Z", command: "suspend" },
      { at: "2026-03-05T00:00Z", command: "resume" },
    ];
    expect(await minutesForData({ inputs: { feed: -1 } }, { commands, late })).toEqual([120, 120, 120]);
  });

  test("or when input logic stops waiting for more", async () => {
    const logic = '<data-in dataset="feed" min="2" wait="150"/>';
    const options = { datasets: [dataset("feed", HOURLY)], inputs: { feed: [0, 5] }, logic, controls: { timeout: -1 } };
    expect(await minutesForData(options, {})).toEqual([150, 150, 150]);
  });
});

test("an expectation is not met by a quick failure, a number that is no action, or an unread SLA", async () => {
  const sla = `<info xmlns="uri:oozie:sla:0.2"><nominal-time>soon</nominal-time><should-end>5</should-end></info></action>`;
  const files = { ...one(), "workflow.xml": workflow(action("work", shell("work")).replace("</action>", sla)) };
  const { expectations } = await simulated(files, {
    failures: [{ node: "work", action: 2 }],
    expect: [
      { endsBy: "1h" },
      { action: 2, status: "KILLED", endsBy: "1h" },
      { action: "1,99", status: "SUCCEEDED" },
      { atMost: { slaMisses: 0 } },
    ],
  });
  expect(expectations.map(({ instead }) => instead)).toEqual([
    "action 2 ends as KILLED",
    undefined,
    undefined,
    "no simulated action is 99",
    "an SLA could not be judged",
  ]);
  await expect(simulated(one(), { expect: [{ atMost: {} }] })).rejects.toThrow("atMost needs one of");
});

test("a failure's usual message does not repeat what a kill node says", async () => {
  const definition = workflow(action("work", shell("work"))).replace("lastErrorNode()", "errorMessage('work')");
  const { coordinators } = await simulated({ ...one(), "workflow.xml": definition }, { failures: [{ node: "work" }] });
  expect(coordinators[0].actions[0].runs[0].reason).toBe("failed at simulated error");
});
