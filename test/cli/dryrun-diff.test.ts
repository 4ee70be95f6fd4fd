import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { cleanEnvironment, oozie, oozieJson } from "../support/cli.ts";
import { folderWith, treeOf, writeFiles } from "../support/files.ts";

const APP = {
  "app/job.properties":
    "oozie.coord.application.path=coordinator.xml\nroot=hdfs://nn\nstart=2026-01-01T00:00Z\nend=2026-01-03T00:00Z\ndb_password=open-sesame",
  "app/datasets.inc": `<datasets><dataset name="clicks" frequency="60" initial-instance="2025-01-01T00:00Z" timezone="UTC">
    <uri-template>\${root}/c/\${MONTH}/\${DAY}/\${HOUR}</uri-template></dataset></datasets>`,
  "app/coordinator.xml": `<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="hourly" frequency="60"
    start="\${start}" end="\${end}" timezone="UTC"><controls><concurrency>1</concurrency></controls>
  <datasets><include>datasets.inc</include></datasets>
  <input-events><data-in name="clicks" dataset="clicks">
    <start-instance>\${coord:current(-23)}</start-instance><end-instance>\${coord:current(0)}</end-instance></data-in></input-events>
  <action><workflow><app-path>workflow.xml</app-path><configuration>
    <property><name>in</name><value>\${coord:dataIn('clicks')}</value></property>
    <property><name>made</name><value>\${coord:actualTime()} \${coord:actionId()} \${coord:conf('oozie.coord.application.path')}</value></property>
    <property><name>login</name><value>etl/\${db_password}</value></property>
  </configuration></workflow></action></coordinator-app>`,
  "app/workflow.xml": `<workflow-app xmlns="uri:oozie:workflow:1.0" name="load"><start to="load"/>
  <action name="load"><shell xmlns="uri:oozie:shell-action:1.0"><prepare><delete path="\${root}/tmp"/></prepare><exec>load</exec>
    <argument>\${wf:appPath()}</argument><argument>--password</argument><argument>literal</argument><file>a.sh</file></shell>
    <ok to="call"/><error to="end"/></action>
  <action name="call"><sub-workflow><app-path>child.xml</app-path><propagate-configuration/></sub-workflow>
    <ok to="end"/><error to="end"/></action><end name="end"/></workflow-app>`,
  "app/child.xml": `<workflow-app xmlns="uri:oozie:workflow:1.0" name="child"><start to="mark"/>
  <action name="mark"><fs><touchz path="\${root}/done"/></fs><ok to="end"/><error to="end"/></action><end name="end"/></workflow-app>`,
};

function git(folder, ...args) {
  const options = { cwd: folder, env: cleanEnvironment(folder), stdio: "pipe" };
  return String(execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.org", ...args], options));
}

function commit(folder) {
  git(folder, "add", "-A");
  git(folder, "commit", "-qm", "a step");
  return folder;
}

function repository(files = {}) {
  const folder = folderWith({ ...APP, ...files });
  git(folder, "init", "-q");
  return commit(folder);
}

function edit(folder, name, ...pairs) {
  const text = pairs.reduce((all, [was, now]) => all.replace(was, () => now), readFileSync(join(folder, name), "utf8"));
  return writeFiles(folder, { [name]: text });
}

const diff = (folder, ...args) => oozie(folder, ["dryrun", "app", "--diff", "HEAD", ...args]);
const json = (folder, ...args) => oozieJson(folder, ["dryrun", "app", "--diff", "HEAD", ...args]);

describe("actions", () => {
  test("neither the clock nor the place of the old files is a change, and nothing is touched or left", async () => {
    const [folder, temporary] = [repository(), folderWith()];
    const state = () => [treeOf(folder), readFileSync(join(folder, ".git/index"))];
    const before = state();
    const { code, stdout } = await oozie(folder, ["dryrun", "app", "--diff", "HEAD"], { TMPDIR: temporary });
    expect(code).toBe(0);
    expect(stdout).toMatch(/^Coordinator hourly: no change since HEAD \(\w{7}\)\n {2}Compared 48 actions/);
    expect(state()).toEqual(before);
    expect(readdirSync(temporary)).toEqual([]);
  });

  test("the same change is told once, with an example", async () => {
    const folder = edit(repository(), "app/coordinator.xml", ["(-23)", "(-22)"], [">1<", ">3<"]);
    const { code, stdout } = await diff(folder);
    expect(code).toBe(0);
    expect(stdout).toContain("concurrency is 3, was 1");
    expect(stdout).toContain("all 48 actions: input clicks has 23 instances, was 24. At 2026-01-01T00:00Z:");
    expect(stdout).not.toContain("property in");
  });

  test("they are matched by time, and a far end is counted without being visited", async () => {
    const folder = edit(repository(), "app/job.properties", ["2026-01-01", "2026-01-02"], ["2026-01-03", "3000-01-01"]);
    expect((await json(folder)).actions).toEqual({
      compared: { count: 24, first: "2026-01-02T00:00Z", last: "2026-01-02T23:00Z" },
      chosen: false,
      groups: [
        { how: "removed", count: 24, first: "2026-01-01T00:00Z", last: "2026-01-01T23:00Z" },
        {
          how: "added",
          count: (Date.UTC(3000, 0) - Date.UTC(2026, 0, 3)) / 3_600_000,
          first: "2026-01-03T00:00Z",
          last: "2999-12-31T23:00Z",
        },
      ],
    });
    const { actions } = await json(folder, "--to", "2026-01-01");
    expect(actions.groups).toMatchObject([{ how: "removed", count: 24 }]);
  });

  test("a new frequency, within what is chosen", async () => {
    const folder = edit(repository(), "app/coordinator.xml", ['frequency="60"', 'frequency="120"']);
    const counts = async (...args) => {
      const { compared, groups, stoppedAt } = (await json(folder, ...args)).actions;
      return [compared.count, groups[0]?.count, stoppedAt];
    };
    expect(await counts()).toEqual([24, 24, undefined]);
    expect(await counts("--from", "2026-01-02")).toEqual([12, 12, undefined]);
    expect(await counts("--action", "2-4")).toEqual([3, 2, undefined]);
    expect(await counts("--at", "2026-01-01T04:00Z")).toEqual([1, undefined, undefined]);
    expect(await counts("--limit", "3")).toEqual([2, 1, "2026-01-01T03:00Z"]);
    expect((await diff(folder, "--from", "2027-01-01")).code).toBe(1);
  });

  test("an endless coordinator is compared for a stated stretch", async () => {
    const folder = commit(edit(repository(), "app/job.properties", ["2026-01-03", "3000-01-01"]));
    const { stdout } = await diff(edit(folder, "app/coordinator.xml", ["(-23)", "(-23 + 0)"]));
    expect(stdout).toContain("in what was compared");
    expect(stdout).toContain("Compared 10,000 actions");
    expect(stdout).toContain("Not compared: 2027-02-21T16:00Z and later");
  });
});

describe("workflows", () => {
  test("commands, deletes, other fields, transitions and sub-workflows", async () => {
    const folder = repository();
    edit(
      folder,
      "app/workflow.xml",
      ["<exec>load", "<exec>pull"],
      ["/tmp", "/all"],
      ["a.sh", "b.sh"],
      ['<error to="end"', '<error to="call"'],
    );
    edit(folder, "app/child.xml", [/name="mark"/, 'name="flag"'], ['to="mark"', 'to="flag"']);
    const { nodes } = (await json(folder)).workflow;
    expect(nodes.map(({ name, how }) => `${name} ${how}`)).toEqual([
      "load changed",
      "call/start changed",
      "call/flag added",
      "call/mark removed",
    ]);
    expect(nodes[0].changes).toEqual([
      { what: "on error", was: "end", now: "call" },
      { what: "command", was: expect.stringMatching(/^load /), now: expect.stringMatching(/^pull /) },
      { what: "steps", was: "delete hdfs://nn/tmp", now: "delete hdfs://nn/all" },
      { what: "field", name: "file", was: "a.sh", now: "b.sh" },
    ]);
  });

  test("an action that only a run can evaluate is compared as written, with its properties", async () => {
    const folder = commit(edit(repository(), "app/workflow.xml", ["wf:appPath()", "fs:dirSize(concat(root, '/x'))"]));
    const { nodes } = (await json(edit(folder, "app/job.properties", ["hdfs://nn", "hdfs://other"]))).workflow;
    expect(nodes[0].changes).toContainEqual(
      expect.objectContaining({ name: "argument", now: expect.stringContaining("where root=hdfs://other") }),
    );
    expect(JSON.stringify(nodes)).not.toContain("literal");
  });

  test("a workflow by itself", async () => {
    const folder = edit(repository(), "app/child.xml", ["/done", "/ready"]);
    const { stdout } = await oozie(folder, ["dryrun", "app/child.xml", "-D", "root=hdfs://nn", "--diff", "HEAD"]);
    expect(stdout).toContain("steps is touchz hdfs://nn/ready, was touchz hdfs://nn/done");
  });
});

test.each(["text", "json", "markdown"])("a changed secret is reported and not shown in %s", async (format) => {
  const folder = edit(repository(), "app/job.properties", ["open-sesame", "abracadabra"]);
  const { stdout } = await diff(edit(folder, "app/workflow.xml", ["literal", "verbatim"]), "--format", format);
  expect(stdout).not.toMatch(/open-sesame|abracadabra|literal|verbatim/);
  expect(stdout.match(/a secret|"secret": true/g)).toHaveLength(3);
});

test("a bundle's coordinators come, go and change", async () => {
  const member = (name, extra = "") =>
    `<coordinator name="${name}" ${extra}><app-path>coordinator.xml</app-path></coordinator>`;
  const bundle = (...members) => ({
    "app/job.properties": APP["app/job.properties"].replace(/.*/, "oozie.bundle.application.path=bundle.xml"),
    "app/bundle.xml": `<bundle-app xmlns="uri:oozie:bundle:0.2" name="all">${members.join("")}</bundle-app>`,
  });
  const folder = repository(bundle(member("same"), member("gone"), member("off"), member("vital")));
  writeFiles(
    folder,
    bundle(member("same"), member("fresh"), member("off", 'enabled="false"'), member("vital", 'critical="true"')),
  );
  const { coordinators } = await json(folder);
  expect(Object.fromEntries(coordinators.map(({ name, status }) => [name, status]))).toEqual({
    same: "unchanged",
    fresh: "added",
    off: "removed",
    vital: "changed",
    gone: "removed",
  });
  expect((await diff(folder)).stdout).toContain("Coordinator fresh: added, with 48 actions");
});

describe("the old files", () => {
  const changedInput = ({ actions }) => actions.groups.find(({ example }) => example.what === "input")?.example.was;

  test("an include, also through a link and by an absolute path", async () => {
    const folder = repository();
    symlinkSync("app", join(folder, "linked"));
    commit(edit(folder, "app/coordinator.xml", ["datasets.inc", "${here}/linked/datasets.inc"]));
    edit(folder, "app/datasets.inc", ["/c/", "/d/"]);
    expect(changedInput(await json(folder, "-D", `here=file://${folder}`))).toContain("/c/");
    expect(changedInput(await json(folder, "-D", `here=${folder}`))).toContain("/c/");
  });

  test("a -c file and the settings", async () => {
    const settings = (value) => JSON.stringify({ properties: { app: { queue: value } } });
    const prod = (host) => APP["app/job.properties"].replace(/.*/, "").replace("nn", host);
    const folder = repository({ prod: prod("old"), "oozie.config.json": settings("slow") });
    writeFiles(folder, { prod: prod("new"), "oozie.config.json": settings("fast") });
    const result = await json(folder, "-c", "prod");
    expect(changedInput(result)).toContain("hdfs://old");
    expect(result.changes).toContainEqual({ what: "job property", name: "queue", was: "slow", now: "fast" });
  });

  test("an ignored file serves both sides", async () => {
    const folder = repository({ ".gitignore": "job.properties" });
    expect(await json(folder)).toMatchObject({ status: "unchanged", borrowed: ["app/job.properties"] });
  });

  test("an application that is new, or was broken", async () => {
    const folder = commit(edit(repository(), "app/coordinator.xml", ["</controls>", "</control>"]));
    const broken = await diff(writeFiles(folder, APP));
    expect(broken.code).toBe(0);
    expect(broken.stdout).toMatch(/could not be loaded at HEAD \(\w+\): app\/coordinator.xml:2: /);
    rmSync(join(folder, "app"), { recursive: true });
    commit(writeFiles(folder, { "app/README": "soon" }));
    expect((await diff(writeFiles(folder, APP))).stdout).toContain("Coordinator hourly: new since HEAD");
  });
});

describe("markdown", () => {
  test("a user's text stays in its code span", async () => {
    const folder = repository();
    const { stdout } = await diff(
      edit(folder, "app/job.properties", ["root=", "x=`` @all | <b>\\n# `\nroot="]),
      "--format",
      "markdown",
    );
    expect(stdout).toContain("  - now ``` `` @all | <b>\\n# ` ```\n");
  });

  test("its length is bounded", async () => {
    const many = Array.from({ length: 900 }, (_, at) => `p${at}=${"v".repeat(500)}\n`).join("");
    const { stdout } = await diff(
      edit(repository(), "app/job.properties", ["root=", `${many}root=`]),
      "--format",
      "markdown",
    );
    expect(stdout.length).toBeLessThan(16_000);
    expect(stdout).toContain("Lines left out");
  });
});

describe("errors", () => {
  test("an error in the working tree is reported as dryrun does", async () => {
    const { code, stderr } = await diff(edit(repository(), "app/workflow.xml", ['to="call"', 'to="nowhere"']));
    expect([code, stderr]).toEqual([1, expect.stringContaining("nowhere")]);
  });

  test("so is one in the first action of a new application", async () => {
    const folder = edit(repository({ ".gitignore": "app" }), "app/coordinator.xml", [
      "dataIn('clicks')",
      "formatTime('x', 'y')",
    ]);
    expect(
      (await oozie(folder, ["dryrun", "app/coordinator.xml", "-c", "app/job.properties", "--diff", "HEAD"])).code,
    ).toBe(1);
  });

  test("no git, no repository, no such revision", async () => {
    const folder = repository();
    const run = (revision, env) => oozie(folder, ["dryrun", "app", `--diff=${revision}`], env);
    expect(await run("HEAD", { PATH: folderWith() })).toMatchObject({
      code: 3,
      stderr: expect.stringContaining("needs git"),
    });
    expect(await diff(folderWith(APP))).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("needs a git repository"),
    });
    for (const revision of ["HEAD~1", "--all", "HEAD:app", ""]) {
      expect(await run(revision)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/no revision.*shallow clone/s),
      });
    }
  });

  test.each([
    ["--diff=HEAD", "--check"],
    ["--diff=HEAD", "--local=x"],
    ["--diff=HEAD", "--format=jsonl"],
    ["--format=markdown"],
  ])("%s %s is wrong usage", async (...args) =>
    expect((await oozie(folderWith(APP), ["dryrun", "app", ...args])).code).toBe(2),
  );
});

test("a malformed --at is named", async () => {
  const { code, stderr } = await diff(repository(), "--at", "noon");
  expect([code, stderr]).toEqual([2, expect.stringContaining('--at "noon" is not a time')]);
});

test.each([
  ['<fs><chmod path="${root}/x" permissions="777"></chmod></fs>', "</chmod>", "<recursive/></chmod>", "777 recursive"],
  [
    '<ssh xmlns="uri:oozie:ssh-action:0.2"><host>h</host><command>c</command><args>a b</args></ssh>',
    /args/g,
    "arg",
    "ssh h c 'a b'",
  ],
])("a small change to %s is seen", async (body, was, now, shown) => {
  const folder = repository({ "app/child.xml": APP["app/child.xml"].replace(/<fs>.*<\/fs>/, () => body) });
  edit(folder, "app/child.xml", [was, now]);
  expect((await diff(folder)).stdout).toContain(shown);
});

test("a password inside a job property is not shown", async () => {
  const folder = repository({
    "app/job.properties": `${APP["app/job.properties"]}\ndb=jdbc:mysql://h/d?password=hush1`,
  });
  edit(folder, "app/job.properties", ["hush1", "hush2"]);
  expect((await diff(folder)).stdout).toContain("job property db changed (a secret)");
});
