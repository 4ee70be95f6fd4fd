import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { action, bundle, coordinator, NN, shell, workflow } from "../support/apps.ts";
import { oozie, oozieJson, ROOT } from "../support/cli.ts";
import { folderWith, treeOf } from "../support/files.ts";

const APP = join(ROOT, "fixtures/daily-sessions");
const LATE_FEED = ["simulate", APP, "--scenario", join(APP, "late-feed.json")];
const linesOf = ({ stdout }) => stdout.trim().split("\n").map(JSON.parse);

test("in the late feed, two days time out and are rerun in order", async () => {
  const { coordinators, summary, expectations } = await oozieJson(folderWith(), LATE_FEED);
  const runs = coordinators[0].actions.map((each) => each.runs.map(({ status, endTime }) => `${status} ${endTime}`));
  expect(runs).toEqual([
    ["TIMEDOUT 2025-03-02T12:00Z", "SUCCEEDED 2025-03-04T09:42Z"],
    ["TIMEDOUT 2025-03-03T12:00Z", "SUCCEEDED 2025-03-04T10:24Z"],
    ["SUCCEEDED 2025-03-04T00:42Z"],
  ]);
  expect(summary).toMatchObject({ timeouts: 2, backlogs: [{ since: "2025-03-04T09:00Z", actions: 2 }] });
  expect(expectations.every(({ met }) => met)).toBe(true);
});

test("it writes no state, runs nothing and deletes nothing", async () => {
  const folder = folderWith({ "data/2026-03-01/_SUCCESS": "" });
  const definition = coordinator({ outputs: { made: 0 } }).replace(`${NN}/data/made`, `file://${folder}/data`);
  const app = folderWith({
    "coordinator.xml": definition,
    "workflow.xml": workflow(
      action("touch", shell("touch", `${folder}/ran`), { ok: "clear" }) +
        action("clear", `<fs><delete path="file://${folder}/data"/></fs>`),
    ),
    "rerun.json": '{"commands": [{"at": "2026-03-09T00:00Z", "command": "rerun", "action": 1}]}',
  });
  const before = [treeOf(folder), treeOf(app)];
  const { summary } = await oozieJson(folder, ["simulate", app, "--scenario", join(app, "rerun.json")]);
  expect(summary).toMatchObject({ reruns: 1, statuses: { SUCCEEDED: 3 } });
  expect([treeOf(folder), treeOf(app)]).toEqual(before);
});

test("it agrees with a real run on how each action ends, and on their order", async () => {
  const late = { dataset: "feed", from: "2026-03-02T00:00Z", to: "2026-03-02T00:00Z", arrives: "never" };
  const folder = folderWith({
    "coordinator.xml": coordinator({
      end: "2026-03-06T00:00Z",
      inputs: { feed: 0 },
      controls: { timeout: 0, execution: "LIFO" },
    }),
    "workflow.xml": workflow(action("check", shell("test", "${day}", "!=", "03-04"))),
    "scenario.json": JSON.stringify({
      submitted: "2026-04-01T00:00Z",
      late: [late],
      failures: [{ node: "check", action: 4, code: "1" }],
    }),
    ...Object.fromEntries([1, 3, 4, 5].map((day) => [`local/data/feed/2026-03-0${day}/_SUCCESS`, ""])),
  });
  const lines = linesOf(await oozie(folder, ["simulate", ".", "--scenario", "scenario.json", "--format", "jsonl"]));
  await oozie(folder, ["run", ".", "--local", "local"]);
  const { actions } = await oozieJson(folder, ["info", "daily"]);
  const orderBy = (list, key) =>
    list
      .filter((each) => each[key])
      .sort((a, b) => a[key].localeCompare(b[key]))
      .map((each) => each.number ?? each.actionNumber);

  expect(lines.map(({ status }) => status)).toEqual(["SUCCEEDED", "TIMEDOUT", "SUCCEEDED", "KILLED", "SUCCEEDED"]);
  expect(actions.map(({ status }) => status)).toEqual(lines.map(({ status }) => status));
  expect(orderBy(lines, "startTime")).toEqual([5, 4, 3, 1]);
  expect(orderBy(actions, "externalId")).toEqual([5, 4, 3, 1]);
});

test("JSON Lines name the coordinator in a bundle, and an unmet expectation gives 1", async () => {
  const folder = folderWith({
    "bundle.xml": bundle({ up: {} }),
    "up.xml": coordinator({ end: "2026-03-02T00:00Z" }),
    "scenario.json": '{"expect": [{"endsBy": "30s"}]}',
  });
  const result = await oozie(folder, ["simulate", "bundle.xml", "--scenario", "scenario.json", "--format", "jsonl"]);
  const [nominalTime, endTime] = ["2026-03-01T00:00Z", "2026-03-01T00:01Z"];
  expect(linesOf(result)).toEqual([
    { coordinator: "up", number: 1, nominalTime, status: "SUCCEEDED", startTime: nominalTime, endTime },
  ]);
  expect(result.stderr).toMatch(/"workflow.xml" is not in the checkout.*not met/s);
  expect(result.code).toBe(1);
});

test("--html replaces an earlier chart, and no other file", async () => {
  const folder = folderWith({ "scenario.json": "{}", "page.html": "<!doctype html><p>mine" });
  for (const _ of ["first", "again"])
    expect((await oozie(folder, [...LATE_FEED, "--html", "chart.html"])).code).toBe(0);
  expect(readFileSync(join(folder, "chart.html"), "utf8")).toContain("daily-sessions");
  for (const file of ["scenario.json", "page.html", "."]) {
    expect(await oozie(folder, [...LATE_FEED, "--html", file])).toMatchObject({ code: 1, stdout: "" });
  }
  expect(readFileSync(join(folder, "scenario.json"), "utf8")).toBe("{}");
});

test("secrets are masked", async () => {
  const late = [{ dataset: "clicks", arrives: "never" }];
  const commands = [{ at: "2025-03-04T00:00Z", command: "change", value: "password=hunter22" }];
  const folder = folderWith({ "never.json": JSON.stringify({ late }), "wrong.json": JSON.stringify({ commands }) });
  const secret = ["-D", "password=hunter22", "-D", "dataDir=hdfs://namenode:8020/hunter22"];
  const { stdout } = await oozie(folder, ["simulate", APP, "--scenario", "never.json", "--format", "json", ...secret]);
  expect(stdout).toContain("/*****/clicks");
  const { stderr } = await oozie(folder, ["simulate", APP, "--scenario", "wrong.json", ...secret]);
  expect(stderr).toContain("cannot change");
  expect(stdout + stderr).not.toContain("hunter22");
});

test("the text and the chart follow the processing timezone", async () => {
  const folder = folderWith({
    "coordinator.xml": coordinator({ start: "2026-03-01T00:00+0530", end: "2026-03-09T00:00+0530" }),
    "scenario.json": '{"outages": [{"from": "2026-03-02T00:00+0530", "to": "2026-03-04T00:00+0530"}]}',
  });
  const options = ["--scenario", "scenario.json", "--set", "oozie.processing.timezone=GMT+0530", "--html", "c.html"];
  const { stdout } = await oozie(folder, ["simulate", ".", ...options]);
  const chart = readFileSync(join(folder, "c.html"), "utf8");
  expect(stdout).toContain("@1      2026-03-01T00:00+0530");
  expect(chart).toMatch(/>GMT\+0530<.*>2026-03-02</s);
  expect(stdout + chart).not.toMatch(/:\d\dZ/);
});
