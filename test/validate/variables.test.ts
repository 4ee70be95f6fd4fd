import { describe, expect, test } from "vitest";
import { action, call, check, configuration, coordinator, job, making, mkdir, workflow } from "./walk-support.ts";

const app = (definition, lines = "", more = {}) =>
  check({ "a/job.properties": job("wf", "a", lines), "a/workflow.xml": definition, ...more });
const decision = (predicate, body) =>
  workflow(`<decision name="d"><switch><case to="x">${predicate}</case><default to="end"/></switch></decision>
    ${action("x", body)}`);
const brief = ({ findings }) => findings.map(({ severity, rule, at }) => `${severity} ${rule} ${at}`);

describe("the hint for an undefined variable", () => {
  const hintOf = async (...args) => (await app(...args)).findings[0].hint;

  test("names a near one and counts the other uses", async () => {
    expect(await hintOf(making("${outDir}/${outDir}"), "out_dir=x")).toMatch(/1 more like it.*Did you mean "out_dir"/);
  });

  test("says that the property is empty", async () => {
    expect(await hintOf(making("${out}"), "out=")).toMatch(/job.properties:2, but its value is empty/);
  });

  test("suggests propagation only when the parent has the property", async () => {
    const [parent, child] = [workflow(action("go", call("child.xml"))), { "a/child.xml": making("${out}") }];
    expect(await hintOf(parent, "out=x", child)).toContain('add <propagate-configuration/> to the action "go"');
    expect(await hintOf(parent, "", child)).toMatch(/^Set it in the <configuration> of the action "go"/);
  });
});

test.each([
  ["${on ? out : 'x'}", "on=false", []],
  ["${on ? out : 'x'}", "on=true", ["error undefined-variable out"]],
  ["${wf:run() gt 0 ? out : 'x'}", "", ["warning undefined-variable out"]],
  ["${firstNotNull(wf:conf('out'), 'x')}", "", []],
  ["${on ? wf:usr() : 'x'}", "on=false", ["error unknown-function wf:usr"]],
  ["${coord:user()}/${out}", "", ["error unknown-function coord:user", "error undefined-variable out"]],
  ["${concat('a')}", "", ["error argument-count concat('a')"]],
  ["${5 * MINUTES}/${2 * KB}", "", ["error undefined-variable MINUTES"]],
  ["${n + 1}", "n=one", ["error expression-error n + 1"]],
  ["${out.dir}", "out.dir=x", ["error dotted-name out.dir"]],
  ["${out-dir}", "out-dir=x", ["error dotted-name out-dir"]],
  ["${last-first}/${last-1}", "last=3\nfirst=1", []],
  ["${project.version}/${project.name}", "", ["error build-placeholder project.version"]],
])("%s with %j", async (text, lines, expected) => {
  expect(brief(await app(making(`hdfs://nn/out/${text}`), lines))).toEqual(expected);
});

test.each([
  ["${mode eq 'full'}", "mode=quick", []],
  ["${mode eq 'full'}", "mode=full", ["error undefined-variable out"]],
  ["${not empty wf:conf('out')}", "", []],
  ["${fs:exists('/x')}", "", ["error undefined-variable out"]],
  ["${fs:exists('/x') and not empty wf:conf('out')}", "", ["warning undefined-variable out"]],
])("a use behind the decision %s with %j", async (predicate, lines, expected) => {
  expect(brief(await app(decision(predicate, mkdir("${out}")), lines))).toEqual(expected);
});

test("a branch that only some of a coordinator's actions take is checked", async () => {
  const { errors } = await check({
    "a/job.properties": job("coord", "a"),
    "a/coordinator.xml": coordinator({ values: { day: "${coord:formatTime(coord:nominalTime(), 'd')}" } }),
    "a/workflow.xml": decision("${day eq 28}", mkdir("${out}")),
  });
  expect(errors).toEqual(["undefined-variable a/workflow.xml out"]);
});

test("nothing in an unreachable node is an error", async () => {
  const result = await app(workflow(action("a", mkdir("hdfs://nn/out/a")) + action("b", mkdir("${out}/${wf:usr()}"))));
  expect(result.errors).toEqual([]);
  expect(result.warnings).toContain("unknown-function a/workflow.xml wf:usr");
});

test("<global> is evaluated only where an action takes it", async () => {
  const global = `<global><name-node>\${nn}</name-node>${configuration({ k: "${v}" })}</global>`;
  const own = `<fs><name-node>hdfs://nn</name-node>${configuration({ k: "1" })}<mkdir path="/out/a"/></fs>`;
  expect((await app(workflow(action("a", own), global))).errors).toEqual([]);
  expect((await app(making("/out/a", global))).errors).toHaveLength(2);
});

test("the name, retry settings and kill messages are checked, and comments are not", async () => {
  const definition = making("hdfs://nn/out/a")
    .replace('name="w">', 'name="${title}"><!-- ${nope -->')
    .replace('name="make"', 'name="make" retry-max="${tries}"')
    .replace("failed", "${reason}");
  expect((await app(definition)).findings.map(({ at, oozieCode }) => [at, oozieCode])).toEqual([
    ["title", "E0803"],
    ["tries", "E0703"],
    ["reason", undefined],
  ]);
});

test("with unknown properties a dot is still an error, and a variable never", async () => {
  const files = {
    "workflow.xml": workflow(action("a", mkdir("${a.b}/${c-d}/${e}"), "go") + action("go", call("child.xml"))),
    "child.xml": making("${out}"),
  };
  expect(brief(await check(files, ["workflow.xml"]))).toEqual([
    "warning undefined-variable out",
    "error dotted-name a.b",
    "warning dotted-name c-d",
  ]);
});

describe("a reference left in a value", () => {
  test("is reported once, where it is written, if the value is used", async () => {
    const lines = "base=${root}/x\nin=${base}/in\nout=${base}/out\nspare=${other}";
    expect((await app(making("${in}${out}"), lines)).warnings).toEqual([
      "unresolved-reference a/job.properties ${root}",
    ]);
  });

  test("is not reported when a child or a program fills it in", async () => {
    const parent = workflow(action("go", call("child.xml", configuration({ out: "${pattern}", day: "1" }))));
    const lines = "pattern=hdfs://nn/${day}/${java.io.tmpdir}";
    expect((await app(parent, lines, { "a/child.xml": making("${out}") })).warnings).toEqual([]);
  });

  test("is reported when it is an expression", async () => {
    const [{ message }] = (await app(making("${out}"), "out=hdfs://nn/user/${wf:user()}/x")).findings;
    expect(message).toContain("not evaluated");
  });
});
