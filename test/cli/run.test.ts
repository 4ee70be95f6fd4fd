// `run` and the commands around it, as processes.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import * as sessions from "../../fixtures/daily-sessions/sample-data.mjs";
import * as feeds from "../../fixtures/two-feeds/sample-data.mjs";
import { action, coordinator, NN, shell, workflow } from "../support/apps.ts";
import { oozie, oozieJson, ROOT, startOozie } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";

const MKDIR = workflow(action("make", `<fs><mkdir path="${NN}/data/made"/></fs>`));
const inLocal = (files) => Object.fromEntries(files.map(({ path, content }) => [`local${path}`, content]));

describe("the fixtures", () => {
  test("two-feeds waits for a late flag, explains it, and then clears its backlog", async () => {
    const late = "/data/orders/2025-03-06/_trigger";
    const folder = folderWith(
      inLocal(
        feeds.allFiles().map((file) => (file.path === late ? { ...file, path: late.replace("_t", "_T") } : file)),
      ),
    );
    const run = startOozie(folder, ["run", join(ROOT, "fixtures/two-feeds"), "--local", "local"]);
    await run.prints(/@4 \S+ WAITING for .*2025-03-06\/_trigger/);
    expect((await oozie(folder, ["info", "two-feeds"])).stdout).toMatch(
      /it holds _Trigger, which differs in case.*never times out/s,
    );
    writeFiles(folder, { [`local${late}`]: "" });
    expect(await run.ended).toMatchObject({ code: 0, output: expect.not.stringContaining("\x1b") });
    expect(readdirSync(join(folder, "local/.outbox"))).toHaveLength(6);
    expect((await oozie(folder, ["log", "two-feeds@1"])).stdout).toContain("net=4916.28");
    expect(statSync(join(folder, ".state")).mode & 0o777).toBe(0o700);
  });

  test("daily-sessions runs both branches of its fork", async () => {
    const folder = folderWith(inLocal(sessions.allFiles()));
    const { status, actions } = await oozieJson(folder, [
      "run",
      join(ROOT, "fixtures/daily-sessions"),
      "--local",
      "local",
    ]);
    const { actions: nodes } = await oozieJson(folder, ["info", actions[0].externalId]);
    expect([status, nodes.filter(({ type }) => type === "shell").map((node) => node.status)]).toEqual([
      "SUCCEEDED",
      ["OK", "OK", "OK"],
    ]);
  });
});

describe("a refused submission names file, line and remedy, and leaves no job", () => {
  const local = ["--local", "local"];
  const spark = '<spark xmlns="uri:oozie:spark-action:1.0"><master>yarn</master><name>n</name><jar>j</jar></spark>';
  const hcat =
    '<dataset name="t" frequency="60" initial-instance="2025-01-01T00:00Z" timezone="UTC">\n<uri-template>hcat://h:9083/db/t/d=${DAY}</uri-template></dataset>';
  test.each([
    [
      "a missing file",
      { "job.properties": "\noozie.wf.application.path=nowhere" },
      [],
      /job\.properties:2:.*does not exist.*Correct the path/s,
    ],
    [
      "malformed XML",
      { "workflow.xml": MKDIR.replace("<kill", "&<kill") },
      local,
      /workflow\.xml:2:.*malformed XML.*&amp;/s,
    ],
    [
      "an undefined variable",
      { "coordinator.xml": coordinator({ start: "${strat}" }), "job.properties": "start=x" },
      local,
      /coordinator\.xml:1:.*strat.*Did you mean "start"/s,
    ],
    [
      "an application on HDFS with no address",
      { "job.properties": `oozie.wf.application.path=${NN}/app` },
      [],
      /job\.properties:1:.*--webhdfs.*HADOOP_CONF_DIR.*--local/s,
    ],
    [
      "an input on HDFS with no address",
      { "coordinator.xml": coordinator({ inputs: { feed: 0 } }) },
      [],
      /coordinator\.xml:4:.*--webhdfs/s,
    ],
    ["an action's path on HDFS with no address", { "workflow.xml": MKDIR }, [], /workflow\.xml:1:.*--webhdfs/s],
    [
      "an action that cannot run here",
      { "workflow.xml": workflow(action("job", spark)) },
      local,
      /workflow\.xml:1:.*--stub spark/s,
    ],
    [
      "an HCatalog dataset",
      { "coordinator.xml": coordinator({ datasets: [hcat], inputs: { t: 0 } }) },
      local,
      /coordinator\.xml:4:.*HCatalog/s,
    ],
    ["a misspelt stub", { "workflow.xml": MKDIR }, [...local, "--stub", "maek"], /Did you mean "make"/],
    [
      "a part that it does not have",
      { "coordinator.xml": coordinator({}) },
      [...local, "--action", "9"],
      /1 \(2026-03-01T00:00Z\) to 3/,
    ],
  ])("%s", async (_, files, options, message) => {
    const folder = folderWith(files);
    const { code, stderr } = await oozie(folder, ["run", ".", ...options]);
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringMatching(message) });
    expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
  });

  test("with OOZIE_URL set and no word about the embedded engine", async () => {
    const folder = folderWith({ "workflow.xml": MKDIR });
    const { code, stderr } = await oozie(folder, ["run", "."], {
      OOZIE_URL: "http://127.0.0.1:1/oozie",
      OOZIE_STATE_DIR: "",
    });
    expect([code, stderr, existsSync(join(folder, ".local"))]).toEqual([
      1,
      expect.stringContaining("OOZIE_URL"),
      false,
    ]);
  });
});

test("an undefined variable in an action fails the job there, as in Oozie, and says where", async () => {
  const folder = folderWith({ "workflow.xml": MKDIR.replace("/made", "/${nope}"), "job.properties": "a=b" });
  const { code, stdout } = await oozie(folder, ["run", ".", "--local", "local", "--format", "json"]);
  const failed = JSON.parse(stdout).actions[1];
  expect([code, failed.errorCode, failed.errorMessage]).toEqual([
    1,
    "EL_ERROR",
    expect.stringMatching(/"nope".*workflow\.xml:1:\d+/),
  ]);
});

test("--detach leaves an engine that a later command can watch, and a local job stays local", async () => {
  const folder = folderWith({
    "coordinator.xml": coordinator({ inputs: { feed: 0 }, end: "2026-03-02T00:00Z" }),
    "workflow.xml": MKDIR,
  });
  const { stdout } = await oozie(folder, ["run", ".", "--local", "local", "--detach"]);
  expect(stdout).toMatch(/^job: 0000001-\d{15}-oozie-\w{1,4}-C\n$/);
  writeFiles(folder, { "local/data/feed/2026-03-01/_SUCCESS": "" });
  expect([(await oozie(folder, ["watch", "daily"])).code, existsSync(join(folder, "local/data/made"))]).toEqual([
    0,
    true,
  ]);
  const { coordinatorjobs, workflows } = await oozieJson(folder, ["jobs", "--all"]);
  expect([coordinatorjobs[0].status, workflows[0].parentId]).toEqual([
    "SUCCEEDED",
    `${coordinatorjobs[0].coordJobId}@1`,
  ]);
});

test("several runs at once share one state", async () => {
  const folder = folderWith({ "coordinator.xml": coordinator({}), "workflow.xml": MKDIR });
  const results = await Promise.all([1, 2, 3, 4].map(() => oozie(folder, ["run", ".", "--local", "local"])));
  expect(results.map(({ code, stderr }) => code && stderr)).toEqual([0, 0, 0, 0]);
  expect((await oozieJson(folder, ["jobs", "--kind", "workflow", "--status", "SUCCEEDED"])).len).toBe(12);
  expect((await oozie(folder, ["info", "daily"])).stderr).toContain("several jobs");
});

test("a secret shows in no output, wherever it was given", async () => {
  const sh = (script, ...rest) => shell("sh", "-c", `<argument><![CDATA[${script}]]></argument>`, "sh", ...rest);
  const login = sh("echo token=hunter4", "<capture-output/>");
  const use = sh(
    'echo "$@" $DB_PASSWORD; echo "$@" >&2; exit 3',
    "${privateKey}",
    "${wf:actionData('login')['token']}",
    "<env-var>DB_PASSWORD=hunter3</env-var>",
  );
  const definition = (password) => coordinator({ end: "2026-03-02T00:00Z", properties: { "api.password": password } });
  const folder = folderWith({
    "coordinator.xml": definition("hunter5"),
    "workflow.xml": workflow(action("login", login, { ok: "use" }) + action("use", use)),
  });
  const outputs = [await oozie(folder, ["run", ".", "--local", "local", "-D", "privateKey=hunter1\nhunter2"])];
  writeFiles(folder, { "coordinator.xml": definition("hunter6") });
  for (const command of [
    ["info", "flow"],
    ["info", "flow@login"],
    ["info", "daily"],
    ["log", "daily@1"],
    ["update", "daily", "--dry-run"],
  ]) {
    outputs.push(await oozie(folder, command), await oozie(folder, [...command, "--format", "json"]));
  }
  expect(outputs.map(({ code }) => code)).toEqual([1, ...Array(10).fill(0)]);
  expect(JSON.stringify(outputs)).toContain("token=*****");
  expect(JSON.stringify(outputs)).not.toContain("hunter");
});

test("rerun prints what it deletes, and --dry-run only prints", async () => {
  const folder = folderWith({
    "coordinator.xml": coordinator({ outputs: { out: 0 } }),
    "workflow.xml": MKDIR,
    "local/data/out/2026-03-02/part": "old",
  });
  await oozie(folder, ["run", ".", "--local", "local"]);
  const dry = await oozie(folder, ["rerun", "daily@2", "--dry-run"]);
  expect([dry.stdout, readFileSync(join(folder, "local/data/out/2026-03-02/part"), "utf8")]).toEqual([
    expect.stringContaining(`would delete ${NN}/data/out/2026-03-02`),
    "old",
  ]);
  const real = await oozie(folder, ["rerun", "daily", "--date", "2026-03-02T00:00Z"]);
  expect([real.code, real.stderr, readdirSync(join(folder, "local/data/out"))]).toEqual([
    0,
    expect.stringContaining("will delete"),
    [],
  ]);
  expect((await oozieJson(folder, ["info", "daily@2"])).earlierRuns).toMatchObject([{ status: "SUCCEEDED" }]);
  expect([
    (await oozie(folder, ["rerun", "daily"])).code,
    (await oozie(folder, ["rerun", "daily", "--skip", "a"])).code,
  ]).toEqual([2, 2]);
});

test("update prints its difference, and change takes Oozie's form", async () => {
  const folder = folderWith({ "coordinator.xml": coordinator({}), "workflow.xml": MKDIR });
  await oozie(folder, ["run", ".", "--local", "local", "--action", "1"]);
  expect((await oozie(folder, ["update", "daily", "-D", "extra=1", "--dry-run"])).stdout).toContain("+extra=1");
  expect((await oozieJson(folder, ["info", "daily"])).conf).not.toContain("extra");
  await oozie(folder, ["update", "daily", "-D", "extra=1"]);
  const changed = await oozieJson(folder, ["change", "daily", "--value", "concurrency=4;pausetime=2030-01-01T00:00Z"]);
  expect(changed).toMatchObject({
    concurrency: 4,
    pauseTime: "Tue, 01 Jan 2030 00:00:00 GMT",
    conf: expect.stringContaining("extra"),
  });
});

test.each(["--state", "--local"])("an empty %s is wrong usage, not the current folder", async (flag) => {
  const folder = folderWith({ "workflow.xml": MKDIR });
  expect([(await oozie(folder, ["run", ".", flag, ""])).code, readdirSync(folder)]).toEqual([2, ["workflow.xml"]]);
});
