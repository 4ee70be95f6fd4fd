import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { call, configuration, dataset, input, instance, range } from "../schedule/support.ts";
import { oozie, oozieJson } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

const workflow = (nodes) =>
  `<workflow-app xmlns="uri:oozie:workflow:1.0" name="w"><start to="first"/>${nodes}
  <kill name="fail"><message>failed</message></kill><end name="end"/></workflow-app>`;
const action = (name, body, ok = "end", error = "fail") =>
  `<action name="${name}">${body}<ok to="${ok}"/><error to="${error}"/></action>`;
const remove = (path) => `<fs><delete path="hdfs://nn${path}"/></fs>`;
const decision = (name, predicate, yes, no) =>
  `<decision name="${name}"><switch><case to="${yes}">\${${predicate}}</case><default to="${no}"/></switch></decision>`;

describe("a coordinator", () => {
  const app = (inputs, files = {}, frequency = call("days(1)")) =>
    folderWith({
      "job.properties": "oozie.coord.application.path=hdfs://nn/app\nzone=Europe/Berlin",
      "coordinator.xml": `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="c" frequency="${frequency}"
        start="2021-01-10T00:00Z" end="3000-01-01T00:00Z" timezone="\${zone}">
        <datasets>${dataset("a", { template: "hdfs://nn/a/${YEAR}/${MONTH}${DAY}" })}</datasets>
        <input-events>${inputs}</input-events>
        <action><workflow><app-path>hdfs://nn/app</app-path></workflow></action></coordinator-app>`,
      "workflow.xml": workflow(action("first", remove("/tmp/x"))),
      ...files,
    });
  const WEEK = input("a", range("current(-7)", "current(-1)"));

  test("is told in words, with local times and its sliding window once", async () => {
    const { stdout } = await oozie(app(WEEK), ["dryrun", "."]);
    expect(stdout).toContain("every day at 01:00 (Europe/Berlin)");
    expect(stdout).toMatch(/[\d,]+ are due at once on submission/);
    expect(stdout).toContain("@1  2021-01-10T00:00Z  2021-01-10T01:00+01:00 Europe/Berlin");
    expect(stdout.match(/sliding|overlap/g)).toHaveLength(1);
  });

  test("a range never hides a hole", async () => {
    const folder = app(input("a", [-1, -2, -3, -7].map((n) => instance(`current(${n})`)).join("")));
    const { actions } = await oozieJson(folder, ["dryrun", ".", "--action", "1"]);
    expect(actions[0].ranges.a).toEqual([
      { from: "2021-01-07T00:00Z", to: "2021-01-09T00:00Z", count: 3 },
      { from: "2021-01-03T00:00Z", to: "2021-01-03T00:00Z", count: 1 },
    ]);
    const { stdout } = await oozie(folder, ["dryrun", ".", "--action", "1"]);
    expect(stdout).toMatch(/\{0109 \.\. 0107\} \(3\)\n.*2021\/0103\n/);
  });

  test("--at takes a nominal time or a date, and names the nearest", async () => {
    const folder = app(WEEK, {}, "0 6 * * *");
    for (const at of ["2999-05-01T06:00Z", "2999-05-01"]) {
      const { actions } = await oozieJson(folder, ["dryrun", ".", "--at", at]);
      expect(actions.map(({ nominalTime }) => nominalTime)).toEqual(["2999-05-01T06:00Z"]);
    }
    const { code, stderr } = await oozie(folder, ["dryrun", ".", "--at", "2999-05-01T07:00Z"]);
    expect([code, stderr]).toEqual([1, expect.stringContaining("2999-05-01T06:00Z and 2999-05-02T06:00Z")]);
    expect((await oozie(folder, ["dryrun", ".", "--at", "2999-05-01", "--action", "1"])).code).toBe(2);
  });

  test("--dst marks the days, or says that there are none", async () => {
    const folder = app(WEEK);
    expect((await oozie(folder, ["dryrun", ".", "--dst"])).stdout).toContain("! 23-hour day: on 2021-03-28");
    const { code, stdout } = await oozie(folder, ["dryrun", ".", "--dst", "-D", "zone=Asia/Tokyo"]);
    expect([code, stdout]).toEqual([0, expect.stringContaining("The clocks do not change in Asia/Tokyo")]);
  });

  test("--check draws a calendar, and resolves latest and future while another input is missing", async () => {
    const data = Object.fromEntries(["03", "04", "08", "12", "20"].map((day) => [`data/a/2021/01${day}/_SUCCESS`, ""]));
    const lookups = input("newest", instance("latest(0)"), "a") + input("next", instance("future(0, 5)"), "a");
    const [folder, args] = [app(WEEK + lookups, data), ["dryrun", ".", "--local", "data", "--action", "1"]];
    const { stdout } = await oozie(folder, args);
    expect(stdout).toContain("Dataset a: 5 ready (#), 4 missing (.)");
    expect(stdout).toContain("2021-01    ##...#.  #       #\n");
    const { actions, calendars } = await oozieJson(folder, args);
    expect(actions[0].resolved).toEqual({ newest: ["hdfs://nn/a/2021/0120"], next: ["hdfs://nn/a/2021/0112"] });
    expect(calendars).toMatchObject([{ dataset: "a", ready: 5, missing: 4, cell: "day" }]);
  });

  test("secrets inside longer values are masked", async () => {
    const folder = app(WEEK);
    const args = ["dryrun", ".", "-D", "zone=UTC", "-D", "url=jdbc:mysql://h/db?user=a&password=open-sesame"];
    const file = join(folder, "coordinator.xml");
    const values = configuration({ db: "${url}", opts: "-x --password swordfish" });
    writeFileSync(
      file,
      readFileSync(file, "utf8").replace("</workflow>", () => `${values}</workflow>`),
    );
    for (const format of ["text", "jsonl"]) {
      const { stdout } = await oozie(folder, [...args, "--limit", "1", "--format", format]);
      expect(stdout).toContain("user=a&password=*****");
      expect(stdout).not.toMatch(/sesame|swordfish/);
    }
  });

  test("--check says when it gives up on latest", async () => {
    const folder = app(input("newest", instance("latest(0)"), "a"), { "data/a/2021/0102/_SUCCESS": "" });
    for (let year = 2022; year <= 2025; year++) mkdirSync(join(folder, `data/a/${year}`));
    const args = ["dryrun", ".", "--local", "data", "--action", "1"];
    expect((await oozie(folder, args)).stdout).toMatch(
      /unknown\n {2}! gave up on .*latest.* after 1,000 missing instances/,
    );
    expect((await oozieJson(folder, args)).actions[0].check).toMatchObject({
      ready: false,
      gaveUp: [{ input: "newest" }],
    });
  });

  test("text keeps to the width of the terminal", async () => {
    const { stdout } = await oozie(app(WEEK), ["dryrun", ".", "--dst"], { COLUMNS: "72" });
    expect(stdout.split("\n").filter((line) => line.length > 72)).toEqual([]);
  });
});

describe("a workflow", () => {
  const app = (nodes, files = {}) =>
    folderWith({
      "job.properties": "oozie.wf.application.path=hdfs://nn/app\nmode=full\ndb_password=open-sesame",
      "workflow.xml": workflow(nodes),
      ...files,
    });
  const sub = (path, value) =>
    `<sub-workflow><app-path>hdfs://nn/app${path}</app-path><configuration>
    <property><name>given</name><value>${value}</value></property></configuration></sub-workflow>`;

  test("goes one way where properties decide, and both ways where the run does", async () => {
    const folder = app(
      decision("first", "mode eq 'full'", "ask", "partial") +
        action("partial", remove("/p")) +
        action("last", remove("/l"), "end", "tidy") +
        action("tidy", remove("/t"), "fail") +
        decision("ask", "timestamp() gt '2020'", "extra", "split") +
        action("extra", remove("/e"), "split") +
        '<fork name="split"><path start="one"/><path start="two"/></fork><join name="both" to="last"/>' +
        action("one", remove("/1"), "both") +
        action("two", remove("/2"), "both"),
    );
    expect((await oozieJson(folder, ["dryrun", "."])).route).toEqual({
      main: [expect.any(String), "first", "ask", "extra", "split", "one", "two", "both", "last", "end"],
      uncertain: ["extra"],
      onError: ["tidy", "fail"],
      notReached: ["partial"],
    });
    const { stdout } = await oozie(folder, ["dryrun", "."]);
    expect(stdout).toContain("first  decision -> ask");
    expect(stdout).toContain("ask  decision, unknown until it runs -> extra or split");
  });

  test.each([
    ["mode eq 'full'", ["fail", "two"], []],
    ["timestamp() gt '2020'", ["fail", "one", "two", "both", "end"], ["fail", "one", "both", "end"]],
  ])("a join waits for a branch that %s may send to a kill node", async (predicate, main, uncertain) => {
    const folder = app(
      '<fork name="first"><path start="ask"/><path start="two"/></fork><join name="both" to="end"/>' +
        decision("ask", predicate, "fail", "one") +
        action("one", remove("/1"), "both") +
        action("two", remove("/2"), "both"),
    );
    const { route } = await oozieJson(folder, ["dryrun", "."]);
    expect([route.main.slice(3), route.uncertain]).toEqual([main, uncertain]);
  });

  test("masking does not turn a decision", async () => {
    const folder = app(decision("first", "mode eq 'full'", "end", "fail"));
    expect((await oozie(folder, ["dryrun", ".", "-D", "ask_password=true"])).stdout).toContain("decision -> end");
  });

  test.each(["text", "json"])("%s hides secrets with spaces, and those inside an argument", async (format) => {
    const shell = `<shell xmlns="uri:oozie:shell-action:1.0"><exec>x</exec><argument>jdbc:hive2://h/;password=hush1</argument>
      <argument>load --password hush2</argument><env-var>PW=\${my_secret}</env-var><env-var>API_KEY=hush3 hush4</env-var></shell>`;
    const sqoop = '<sqoop xmlns="uri:oozie:sqoop-action:1.0"><command>import --password ${my_secret}</command></sqoop>';
    const folder = app(action("first", shell, "next") + action("next", sqoop));
    const { stdout } = await oozie(folder, ["dryrun", ".", "-D", "my_secret=hush5 hush6", "--format", format]);
    expect(stdout).toContain("jdbc:hive2://h/;password=*****");
    expect(stdout).not.toContain("hush");
  });

  test("files decide only before any action could change them", async () => {
    const exists = "fs:exists('hdfs://nn/f')";
    const nodes =
      decision("first", exists, "work", "end") +
      action("work", remove("/f"), "again") +
      decision("again", exists, "fail", "end");
    const shown = await oozieJson(app(nodes, { "data/f": "" }), ["dryrun", ".", "--local", "data"]);
    const cases = shown.nodes.flatMap((node) => node.cases ?? []);
    expect(cases.map(({ value, valueNow }) => [value, valueNow])).toEqual([
      ["true", undefined],
      [undefined, "true"],
    ]);
  });

  test("a sub-workflow is followed, and keeps its parent's unknowns and secrets", async () => {
    const mail =
      '<email xmlns="uri:oozie:email-action:0.2"><to>a@example.com</to><subject>s</subject><body>${given}</body></email>';
    const child = workflow(decision("first", "given eq 'x'", "end", "tell") + action("tell", mail));
    const folder = app(action("first", sub("/child", "${wf:id()} ${db_password}")), { "child/workflow.xml": child });
    const { stdout } = await oozie(folder, ["dryrun", "."]);
    expect(stdout).toContain("tell (maybe)  email");
    expect(stdout).toContain("body <wf:id()> *****");
  });

  test("one that calls itself is shown once", async () => {
    const nodes = decision("first", "wf:conf('given') eq 'x'", "end", "again") + action("again", sub("", "x"));
    expect((await oozie(app(nodes), ["dryrun", "."])).stdout).toContain("not shown: it calls itself");
  });
});
