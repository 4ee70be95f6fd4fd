import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { captureEnvironment } from "../../src/actions/environment.ts";
import { gateIn } from "../launcher/gate.ts";
import { attemptBench } from "./attempt-bench.ts";

const shell = (inner) => `<shell>${inner}</shell>`;
const sh = (script, more = "") =>
  shell(`<exec>sh</exec><argument>-c</argument><argument><![CDATA[${script}]]></argument>${more}`);
const failure = (code, text, status = "ERROR") => ({ status, code, message: expect.stringContaining(text) });
const stdout = ({ files }) => readFileSync(files.stdout, "utf8");

describe("the command", () => {
  test("gets its arguments and variables as they are, and a success leaves only logs", async () => {
    const bench = attemptBench({ "app/bin/run.sh": 'printf "[%s]" "$@" "$GREETING"' });
    const args = ["two words", "", "$(false) *; 'é'"].map((text) => `<argument> ${text} </argument>`).join("");
    const rest = "<env-var>GREETING=a=b $HOME</env-var><file>bin/run.sh</file>";
    expect(await bench.run(shell(`<exec>run.sh</exec>${args}${rest}`))).toEqual({ status: "OK", externalId: "a1" });
    expect(stdout(bench)).toBe("[two words][][$(false) *; 'é'][a=b $HOME]");
    await expect.poll(() => existsSync(bench.files.work), { timeout: 30_000 }).toBe(false);
  });

  test.each([
    "<exec>hdfs://nn/app/run.sh</exec><file>hdfs://nn/app/run.sh</file>",
    "<exec>hdfs://nn/app/run.sh</exec><file>hdfs://nn/app/run.sh#other</file>",
    "<exec>./bin/go</exec><file>/app/run.sh#bin/go</file>",
    "<exec>from-lib.sh</exec>",
    "<exec>sh</exec><argument>-c</argument><argument>from-lib.sh</argument>",
    "<exec>/no/such/folder/echo</exec><argument>found</argument>",
  ])("is found in %s", async (inner) => {
    const bench = attemptBench({ "app/run.sh": "echo found", "app/lib/from-lib.sh": "echo found" }, { local: true });
    expect((await bench.run(shell(inner))).status).toBe("OK");
    expect(stdout(bench)).toBe("found\n");
  });

  test("that fails gives Oozie's code, the real status and the end of stderr, and keeps its folder", async () => {
    const bench = attemptBench();
    const outcome = await bench.run(sh("seq 5000 >&2; printf '\\033[31mno table\\033[0m\\n' >&2; exit 42"));
    expect(outcome).toMatchObject({
      code: "1",
      message: '"sh" exited with status 42: 4997\n4998\n4999\n5000\nno table',
    });
    expect(existsSync(bench.files.work)).toBe(true);
  });

  test.each([
    [sh("kill -9 $$"), failure("1", "status 137 (SIGKILL)")],
    [shell("<exec>rum.sh</exec><file>run.sh</file>"), failure("JA018", 'Did you mean "run.sh"?')],
    [shell("<exec>run.sh</exec>"), failure("JA018", "needs a <file>")],
    [shell("<exec>../../../../app/run.sh</exec>"), failure("JA018", "no execute permission")],
    [shell("<exec>run.sh</exec><file>run.sh</file>"), failure("JA018", '"/no/such/python"')],
    [sh("", "<env-var>EMPTY=</env-var>"), failure("JA010", '"EMPTY="', "FAILED")],
    [sh("", "<file>absent.sql</file>"), failure("JA008", '"absent.sql" does not exist')],
    [sh("", "<file>run.sh#a/../../status</file>"), failure("JA010", "inside the working folder")],
    [sh("", "<file>run.sh#/run.sh</file>"), failure("JA010", "inside the working folder")],
    [sh("", "<archive>run.sh#x</archive><archive>bad.zip</archive>"), failure("JA009", "cannot be unpacked")],
    [sh("", `<file>run.sh#${"long/".repeat(2000)}x</file>`), failure("JA009", "ENAMETOOLONG")],
    [sh("", "<job-xml>bad.zip</job-xml>"), failure("JA007", "bad.zip")],
    [sh("", "<job-xml>absent.xml</job-xml>"), failure("JA008", "absent.xml")],
    [sh("printf %s 'a=C:\\users'", "<capture-output/>"), failure("JA018", "not Java properties")],
    [sh("seq 300000", "<capture-output/>"), failure("JA018", "at most 1048576")],
  ])("that cannot succeed gives an error that names the cause (%#)", async (xml, expected) => {
    expect(await attemptBench({ "app/run.sh": "#!/no/such/python\n", "app/bad.zip": "x" }).run(xml)).toMatchObject(
      expected,
    );
  });

  test("may be a script that was saved on Windows", async () => {
    const script = "\uFEFF#!/bin/sh\r\necho é\r\n";
    const bench = attemptBench({ "app/run": script });
    await bench.run(shell("<exec>run</exec><file>run</file>"));
    expect([stdout(bench), bench.log]).toEqual(["é\n", [expect.stringContaining("CRLF")]]);
    expect(readFileSync(join(bench.folder, "app/run"), "utf8")).toBe(script);
  });
});

test("captured output is Java properties, and above Oozie's limit only a warning", async () => {
  const bench = attemptBench({}, { site: { "oozie.action.max.output.data": "10" } });
  const outcome = await bench.run(sh("printf '%s\\n' '# no' 'a = 1' 'b:x\\ty' 'a=2' 'c'", "<capture-output/>"));
  expect(outcome.data).toEqual({ a: "2", b: "x\ty", c: "" });
  expect(bench.log).toEqual([expect.stringContaining("oozie.action.max.output.data")]);
});

test("OOZIE_ACTION_CONF_XML holds the job-xml files and then the configuration", async () => {
  const property = (name, value) => `<property><name>${name}</name><value>${value}</value></property>`;
  const configuration = (inner) => `<configuration>${inner}</configuration>`;
  const content = { "app/job.xml": configuration(property("a", "old") + property("b", "${queue}")) };
  const bench = attemptBench(content, { properties: { queue: "night" } });
  await bench.run(
    sh('cat "$OOZIE_ACTION_CONF_XML"', `<job-xml>job.xml</job-xml>${configuration(property("a", "x&amp;y"))}`),
  );
  const written = stdout(bench).replace(/\s/g, "");
  expect(written).toContain(property("a", "x&amp;y") + property("b", "night"));
  expect(written).toContain(property("oozie.action.id", "7-W@step"));
  const reserved = await attemptBench().run(sh("", configuration(property("user.name", "root"))));
  expect(reserved).toMatchObject(failure("JA010", "user.name", "FAILED"));
});

describe("staging", () => {
  test("copies files and folders, unpacks archives, and lets a <file> beat lib/", async () => {
    const bench = attemptBench({ "app/sql/q/a.sql": "a", "app/b": "b", "app/lib/b": "lib", "app/lib/c": "c" });
    execFileSync("tar", ["-czf", "pack.tgz", "sql"], { cwd: join(bench.folder, "app") });
    const staged = "<file>sql, b</file><archive>pack.tgz#pack</archive>";
    await bench.run(sh("cat sql/q/a.sql b c pack/sql/q/a.sql; echo changed >b", staged));
    expect([stdout(bench), readFileSync(join(bench.folder, "app/b"), "utf8")]).toEqual(["abca", "b"]);
  });

  test("leaves out the jars of a large lib/", async () => {
    const bench = attemptBench({ "app/lib/big.jar": "", "app/lib/site.xml": "" });
    truncateSync(join(bench.folder, "app/lib/big.jar"), 33 * 2 ** 20);
    await bench.run(sh("ls"));
    expect([stdout(bench), bench.log]).toEqual(["site.xml\n", [expect.stringContaining("jars in lib/")]]);
  });

  test.each(["fails", "is killed", "cannot start"])("leaves no keytab when the program %s", async (how) => {
    const bench = attemptBench({ "app/etl.keytab": "key" });
    const gate = gateIn(bench.folder);
    const more = how === "cannot start" ? "<env-var>bad</env-var>" : "";
    const outcome = bench.run(sh(`cat key; ${gate.script}; exit 1`, `<file>etl.keytab#key</file>${more}`));
    if (how !== "cannot start") {
      await gate.reached();
      expect(stdout(bench)).toBe("key");
      await (how === "fails" ? gate.open() : bench.kill());
    }
    expect((await outcome).status).not.toBe("OK");
    expect([existsSync(join(bench.files.work, "key")), existsSync(bench.files.secrets)]).toEqual([false, false]);
  });
});

test("<prepare> runs before the program, and never again once that has started", async () => {
  const bench = attemptBench({ "data/out/day/old": "" });
  const [gate, out] = [gateIn(bench.folder), join(bench.folder, "data/out/day")];
  const prepare = `<prepare><delete path="file://${out}"/><mkdir path="file://${out}"/></prepare>`;
  const xml = sh(`${gate.script}; echo files=$(ls '${out}')`, `${prepare}<capture-output/>`);
  const first = bench.run(xml);
  await gate.reached();
  bench.abort();
  await expect(first).rejects.toThrow("abort");
  writeFileSync(join(out, "new"), "");
  const second = bench.run(xml);
  await gate.open();
  expect((await second).data).toEqual({ files: "new" });
  expect((await bench.run(xml)).data).toEqual({ files: "new" });
});

describe("under --local", () => {
  test("programs get file: URIs and a local configuration", async () => {
    const bench = attemptBench({}, { local: true });
    const more = "<argument>--in=hdfs://nn/a/1,hdfs://nn/a/2</argument><env-var>OUT=s3a://b/k</env-var>";
    await bench.run(sh('echo "$0 $OUT"; cat "$HADOOP_CONF_DIR/core-site.xml" "$HIVE_CONF_DIR/hive-site.xml"', more));
    const root = `file://${bench.folder}`;
    expect(stdout(bench).split("\n")[0]).toBe(`--in=${root}/a/1,${root}/a/2 ${root}/.s3/b/k`);
    expect(stdout(bench)).toContain("<value>file:///</value>");
    expect(stdout(bench)).toContain(`${root}/user/hive/warehouse`);
  });

  test("a missing keytab or jar is a log line, and a missing script an error", async () => {
    const bench = attemptBench({}, { local: true });
    expect((await bench.run(sh("", "<file>/keys/etl.keytab</file><file>udf.jar</file>"))).status).toBe("OK");
    expect(bench.log).toEqual([expect.stringContaining("etl.keytab"), expect.stringContaining("udf.jar")]);
    const outcome = await attemptBench({}, { local: true }).run(sh("", "<file>run.sh</file>"));
    expect(outcome).toMatchObject(failure("JA008", "in neither the checkout nor"));
  });
});

test("only known variables are stored with a job, and with a local one none that lead to a cluster", () => {
  const tools = { PATH: "/bin", JAVA_HOME: "/jdk", LC_ALL: "C" };
  const cluster = { HADOOP_CONF_DIR: "/conf", KRB5CCNAME: "/cache", AWS_PROFILE: "prod" };
  const env = { ...tools, ...cluster, AWS_SECRET_ACCESS_KEY: "s", PGPASSWORD: "s", HADOOP_OPTS: "-Dpassword=s" };
  expect(captureEnvironment(env, false)).toEqual({ ...tools, ...cluster });
  expect(captureEnvironment(env, true)).toEqual(tools);
});
