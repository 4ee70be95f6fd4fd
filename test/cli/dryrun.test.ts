import { describe, expect, test } from "vitest";
import { oozie } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const APP = {
  "job.properties": "oozie.coord.application.path=hdfs://nn/apps/daily\ndb_password=open-sesame\nroot=hdfs://nn",
  "coordinator.xml": `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="daily" frequency="\${coord:days(1)}"
    start="2026-01-03T00:00Z" end="2026-02-02T00:00Z" timezone="UTC">
  <datasets><dataset name="clicks" frequency="\${coord:days(1)}" initial-instance="2026-01-01T00:00Z" timezone="UTC">
    <uri-template>\${root}/c/\${MONTH}/\${DAY}</uri-template></dataset></datasets>
  <input-events><data-in name="clicks" dataset="clicks">
    <start-instance>\${coord:current(-2)}</start-instance><end-instance>\${coord:current(-1)}</end-instance></data-in></input-events>
  <action><workflow><app-path>hdfs://nn/apps/daily</app-path><configuration>
    <property><name>day</name><value>\${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')}</value></property>
    <property><name>login</name><value>etl/\${db_password}</value></property>
  </configuration></workflow></action></coordinator-app>`,
  "workflow.xml": `<workflow-app xmlns="uri:oozie:workflow:1.0" name="load"><start to="load"/>
  <action name="load"><shell xmlns="uri:oozie:shell-action:1.0"><exec>load</exec><argument>\${day} UTC</argument>
    <argument>\${login}</argument><argument>\${wf:actionData('load')['k']}</argument><argument>--password</argument><argument>literal</argument></shell>
    <ok to="end"/><error to="end"/></action><end name="end"/></workflow-app>`,
};

const dryrun = (files, ...args) => oozie(folderWith({ ...APP, ...files }), ["dryrun", ".", ...args]);
const lines = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

describe("dryrun", () => {
  test("text shows ten actions, the total and the first command line, without secrets", async () => {
    const { code, stdout } = await dryrun({});
    expect(code).toBe(0);
    expect(stdout.match(/^@\d+/gm)).toHaveLength(10);
    expect(stdout).toContain("hdfs://nn/c/01/{02, 01} (2)");
    expect(stdout).toContain("30 actions");
    expect(stdout).toContain("$ load '2026-01-03 UTC' 'etl/*****' '<wf:actionData(load)[k]>' --password '*****'");
    expect(stdout).not.toContain("open-sesame");
  });

  test("chosen actions keep their numbers", async () => {
    const actions = lines(
      await dryrun({}, "--action", "1,3-9", "--from", "2026-01-04", "--limit", "2", "--format", "jsonl"),
    );
    expect(actions.map(({ number }) => number)).toEqual([3, 4]);
    expect(actions[0]).toEqual({
      number: 3,
      nominalTime: "2026-01-05T00:00Z",
      inputs: { clicks: ["hdfs://nn/c/01/04", "hdfs://nn/c/01/03"] },
      outputs: {},
      waitsFor: ["hdfs://nn/c/01/04/_SUCCESS", "hdfs://nn/c/01/03/_SUCCESS"],
      appPath: "hdfs://nn/apps/daily",
      configuration: { day: "2026-01-05", login: "etl/*****" },
    });
  });

  test("a bundle is one JSON document with its enabled coordinators", async () => {
    const member = (name, enabled) =>
      `<coordinator name="${name}" enabled="${enabled}"><app-path>hdfs://nn/apps/daily</app-path></coordinator>`;
    const files = {
      "job.properties": APP["job.properties"].replace("coord", "bundle"),
      "bundle.xml": `<bundle-app xmlns="uri:oozie:bundle:0.2" name="all">${member("a", true)}${member("b", false)}${member("c", true)}</bundle-app>`,
    };
    const { coordinators, skipped } = JSON.parse((await dryrun(files, "--format", "json")).stdout);
    expect(coordinators.map(({ name, actions, workflow }) => [name, actions.length, workflow.name])).toEqual([
      ["a", 30, "load"],
      ["c", 30, "load"],
    ]);
    expect(skipped).toEqual([{ name: "b", why: "not enabled" }]);
    const { code, stderr } = await dryrun(files, "--at", "2026-01-05T01:00Z");
    expect([code, stderr]).toEqual([1, expect.stringContaining("2026-01-05T00:00Z and 2026-01-06T00:00Z")]);
  });

  test("config-default.xml lies beneath an action's configuration, and is evaluated with it", async () => {
    const defaults = "<configuration><property><name>tag</name><value>${wf:name()}</value></property></configuration>";
    const { workflow } = JSON.parse((await dryrun({ "config-default.xml": defaults }, "--format", "json")).stdout);
    expect(workflow.nodes[1].configuration).toEqual({ tag: "load" });
  });

  test("an error in the workflow fails, and the actions are still printed", async () => {
    const result = await dryrun(
      { "workflow.xml": APP["workflow.xml"].replace("${day}", "${dai}") },
      "--format",
      "jsonl",
    );
    expect([result.code, lines(result).length]).toEqual([1, 30]);
    expect(result.stderr).toMatch(/workflow.xml:2:\d+: error: .*"dai"/);
  });

  test("a workflow that is not in the checkout is a note", async () => {
    const { code, stderr } = await dryrun({
      "coordinator.xml": APP["coordinator.xml"].replace("apps/daily", "apps/daily/sub"),
    });
    expect(code).toBe(0);
    expect(stderr.match(/: info: /g)).toHaveLength(1);
  });

  test("an error in the coordinator prints no actions", async () => {
    const { code, stdout, stderr } = await dryrun({}, "-D", "root=");
    expect([code, stdout]).toEqual([1, ""]);
    expect(stderr).toMatch(/coordinator.xml:4:\d+: error: .*"root"/);
  });

  test("--check says which inputs are there", async () => {
    const data = { "data/c/01/01/_SUCCESS": "", "data/c/01/02/_SUCCESS": "", "data/c/01/03/_trigger": "" };
    const [first, second] = lines(
      await dryrun(data, "--check", "--local", "data", "--limit", "2", "--format", "jsonl"),
    );
    expect(first.check).toEqual({ ready: true, missing: [] });
    expect(second.check).toEqual({
      ready: false,
      missing: ["hdfs://nn/c/01/03/_SUCCESS"],
      nearMiss: expect.stringContaining("_trigger"),
    });
  });

  test("--check with no address names the dataset and the remedies", async () => {
    const { code, stderr } = await dryrun({}, "--check");
    expect(code).toBe(1);
    expect(stderr).toMatch(/coordinator.xml:4:.*--webhdfs/s);
  });
});

describe("eval", () => {
  const evaluate = (...args) => oozie(folderWith({ ...APP, "data/f": "12345" }), ["eval", ...args]);

  test("computes as a workflow would", async () => {
    const { stdout } = await evaluate("-D", "n=2", "--local", "data", "--", "${fs:fileSize('hdfs://nn/f') * n} ${6/2}");
    expect(stdout).toBe("10 3.0\n");
  });

  test("points at a mistake", async () => {
    const { code, stderr } = await evaluate("--", "a ${nope}");
    expect([code, stderr]).toEqual([1, expect.stringContaining("<command line>:1:5")]);
  });

  test("computes in a coordinator action, or names the nearest", async () => {
    const at = (time) => evaluate("--app", ".", "--at", time, "--", "${coord:dataIn('clicks')}");
    expect((await at("2026-01-05T00:00Z")).stdout).toBe("hdfs://nn/c/01/04,hdfs://nn/c/01/03\n");
    expect((await at("2026-01-05T01:00Z")).stderr).toContain("2026-01-05T00:00Z and 2026-01-06T00:00Z");
  });
});
