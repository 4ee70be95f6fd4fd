import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN, cleanEnvironment, oozie, ROOT } from "../support/cli.ts";
import { folderWith, writeFiles } from "../support/files.ts";

const workflow = (path) => `<workflow-app xmlns="uri:oozie:workflow:1.0" name="w">
  <start to="make"/>
  <action name="make">
    <fs><mkdir path="${path}"/></fs>
    <ok to="end"/>
    <error to="fail"/>
  </action>
  <kill name="fail"><message>Failed</message></kill>
  <end name="end"/>
</workflow-app>
`;
const job = (more = "") => `oozie.wf.application.path=hdfs://nn/apps/etl/workflow.xml\n${more}`;
const app = (more = {}) =>
  folderWith({ ".git/": "", "etl/workflow.xml": workflow("${out}"), "etl/job.properties": job(), ...more });
const OUT = "out=hdfs://nn/data/out";

test("one clean definition gets Oozie's verdict, and no state folder is made", async () => {
  const folder = app();
  expect(await oozie(folder, ["validate", "etl/workflow.xml"])).toEqual({
    code: 0,
    stdout: "Valid workflow-app\n",
    stderr: "",
  });
  expect(existsSync(join(folder, ".state"))).toBe(false);
});

test("a finding has its line, its entry points and a summary", async () => {
  const { code, stdout } = await oozie(app({ "prod/job.properties": job() }), ["validate"]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/^etl\/workflow.xml:4:24: error: .*"out".*\[undefined-variable/);
  expect(stdout).toContain("Reached from etl/job.properties, prod/job.properties\n");
  expect(stdout).toMatch(/\nChecked 3 files: 1 error\n$/);
});

test("-D and -c give properties", async () => {
  const folder = app({ "other.properties": "output=x" });
  expect(await oozie(folder, ["validate", "-D", OUT])).toMatchObject({
    code: 0,
    stdout: "Checked 2 files: no problems\n",
  });
  expect(await oozie(folder, ["validate", "etl/workflow.xml", "-c", "other.properties"])).toMatchObject({ code: 1 });
});

test("a warning fails only with --strict", async () => {
  const folder = app({ "oozie.config.json": '{"rules": {"undefined-variable": "warning"}}' });
  expect(await oozie(folder, ["validate"])).toMatchObject({ code: 0, stdout: expect.stringContaining("1 warning") });
  expect(await oozie(folder, ["validate", "--strict"])).toMatchObject({ code: 1 });
});

test("json has the fixed fields", async () => {
  const folder = app({ "etl/workflow.xml": workflow("/a").replace(" path=", " dir=") });
  const { code, stdout, stderr } = await oozie(folder, ["validate", "etl/workflow.xml", "--format", "json"]);
  const { files, diagnostics } = JSON.parse(stdout);
  expect([code, stderr, files]).toEqual([1, "", [{ path: "etl/workflow.xml", kind: "workflow" }]]);
  expect(diagnostics[0]).toMatchObject({
    file: "etl/workflow.xml",
    line: 4,
    column: expect.any(Number),
    severity: "error",
    rule: "schema",
    oozieCode: "E0701",
    message: expect.any(String),
    hint: expect.any(String),
  });
});

test("--output takes the format, and leaves the text on stdout", async () => {
  const folder = app();
  const { code, stdout } = await oozie(join(folder, "etl"), [
    "validate",
    "--format",
    "gitlab",
    "--output",
    "../out/q.json",
  ]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^workflow.xml:4/)]);
  expect(JSON.parse(readFileSync(join(folder, "out/q.json"), "utf8"))).toMatchObject([
    { location: { path: "etl/workflow.xml" } },
  ]);
});

test("a broken settings file is a finding in the chosen format", async () => {
  const { code, stdout } = await oozie(app({ "oozie.config.json": '{"rule": {}}' }), [
    "validate",
    "--format",
    "github",
  ]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/^::error file=oozie.config.json,line=1,.*"rule"/)]);
});

test("a baseline is written only on request, and then lets old findings pass", async () => {
  const folder = app();
  const check = (...more) => oozie(folder, ["validate", "--baseline", "known.json", ...more]);
  expect(await check("-D", OUT)).toMatchObject({ code: 1, stderr: expect.stringContaining("--update-baseline") });
  expect(await check("--update-baseline")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("Wrote 1 finding"),
  });
  expect(await check()).toMatchObject({ code: 0, stdout: "Checked 2 files: nothing new (1 in the baseline)\n" });
  writeFiles(folder, { "etl/workflow.xml": workflow("${other}") });
  expect(await check()).toMatchObject({ code: 1, stderr: expect.stringContaining("Fixed since the baseline: 1") });
});

test.each([
  [["--format", "yaml"], 2, "sarif"],
  [["--update-baseline"], 2, "--baseline"],
  [["--explain", "undefined-variables"], 2, 'Did you mean "undefined-variable"?'],
  [["--set", "oozie.processing.timezone=Mars"], 2, "Mars"],
  [["absent.xml"], 1, "absent.xml"],
])("%j ends with %i", async (args, code, said) => {
  expect(await oozie(app(), ["validate", ...args])).toMatchObject({
    code,
    stdout: "",
    stderr: expect.stringContaining(said),
  });
});

test("--explain describes one rule, or lists them all", async () => {
  const folder = folderWith();
  expect((await oozie(folder, ["validate", "--explain", "schema"])).stdout).toMatch(
    /^schema \(error\).*\nBad .*dir=.*\nGood .*path=/s,
  );
  expect((await oozie(folder, ["validate", "--explain"])).stdout).toMatch(/^not-checked +info +A file/m);
});

test("the pre-commit hook's entry checks the folder that it is run in, with its arguments", () => {
  const [, entry] = /^ +entry: (.*)$/m.exec(readFileSync(join(ROOT, ".pre-commit-hooks.yaml"), "utf8"));
  const cwd = app();
  const hook = (...args) => spawnSync(join(ROOT, entry), args, { cwd, env: cleanEnvironment(cwd) }).status;
  expect([hook(), hook("-D", OUT)]).toEqual([1, 0]);
});

describe("--watch", () => {
  /** Gives a function that waits until the output after its last match has the pattern. */
  function watching(folder, args = []) {
    const child = spawn(process.execPath, [BIN, "validate", "--watch", ...args], {
      cwd: folder,
      env: cleanEnvironment(folderWith()),
    });
    onTestFinished(() => child.kill());
    let [output, look] = ["", () => {}];
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk) => {
        output += chunk;
        look();
      });
    }
    return (text) =>
      new Promise((resolve) => {
        look = () => {
          const at = output.indexOf(text);
          if (at < 0) return;
          resolve(output.slice(0, at));
          [output, look] = [output.slice(at + text.length), () => {}];
        };
        look();
      });
  }

  test("sees saves by rename, new folders, deletions and the settings", async () => {
    const folder = app();
    const until = watching(folder);
    await until("2 files: 1 error");
    for (const name of ["first", "second"]) {
      writeFiles(folder, { "etl/.draft": workflow(`\${${name}}`) });
      renameSync(join(folder, "etl/.draft"), join(folder, "etl/workflow.xml"));
      await until(`"${name}"`);
    }
    writeFiles(folder, { "new/deep/workflow.xml": workflow("hdfs://nn/a/b") });
    await until("3 files: 1 error");
    writeFiles(folder, { "new/deep/workflow.xml": "<workflow-app>" });
    await until("3 files: 2 errors");
    rmSync(join(folder, "new"), { recursive: true });
    await until("2 files: 1 error");
    writeFiles(folder, { "oozie.config.json": "{" });
    await until("Checked nothing");
    writeFiles(folder, { "oozie.config.json": '{"rules": {"undefined-variable": "off"}}' });
    expect(await until("2 files: no problems")).not.toContain("undefined-variable");
  });

  test("follows an application out of the current folder, and outlives a missing file", async () => {
    const folder = app({ "prod/job.properties": job(OUT) });
    const until = watching(join(folder, "prod"), ["job.properties"]);
    await until("no problems");
    writeFiles(folder, { "etl/workflow.xml": workflow("${other}") });
    await until("1 error");
    rmSync(join(folder, "prod/job.properties"));
    await until("there is no");
    writeFiles(folder, { "prod/job.properties": job("other=hdfs://nn/a/b") });
    expect(await until("no problems")).not.toContain("undefined-variable");
  });
});
