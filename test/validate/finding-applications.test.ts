import { expect, test } from "vitest";
import { APPS, action, call, check, coordinator, dataset, job, making, required, workflow } from "./walk-support.ts";

test("other files, node_modules and what git ignores are passed over", async () => {
  const { findings, files } = await check({
    ".gitignore": "target/\n",
    "a/workflow.xml": making("hdfs://nn/out/a"),
    "pom.xml": "<project><broken></project>",
    "log4j.properties": 'level="INFO" ',
    "other/workflow.xml": "<workflow><steps/></workflow>",
    "other/datasets.xml": "<datasets><table/></datasets>",
    "target/workflow.xml": "<workflow-app>",
    "node_modules/x/workflow.xml": "<workflow-app>",
  });
  expect({ findings, files }).toEqual({ findings: [], files: ["a/workflow.xml"] });
});

test("a malformed, empty or namespace-less workflow.xml is not passed over", async () => {
  const { findings } = await check({
    "a/workflow.xml": "<workflow-app><start></workflow-app>",
    "b/workflow.xml": "",
    "c/workflow.xml": making("hdfs://nn/out/a").replace(/ xmlns="[^"]*"/, ""),
    "d/workflow.xml": making("hdfs://nn/out/a").replaceAll("workflow-app", "workflow-ap"),
  });
  expect(findings.map(({ rule }) => rule)).toEqual(["xml-syntax", "xml-syntax", "schema", "schema"]);
});

test("a finding in a shared file comes once, with the entry points that reach it", async () => {
  const parent = workflow(action("go", call(`${APPS}/shared`, "<propagate-configuration/>")));
  const { findings } = await check({
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`${name}/workflow.xml`, parent])),
    "a/job.properties": job("wf", "a"),
    "b/job.properties": job("wf", "b", "out=hdfs://nn/out/b"),
    "c/job.properties": job("wf", "c"),
    "shared/workflow.xml": making("${out}"),
  });
  expect(findings).toMatchObject([
    { file: "shared/workflow.xml", entryPoints: ["a/job.properties", "c/job.properties"] },
  ]);
});

test("each set of properties in the settings is checked, as the hint tells", async () => {
  const files = { "a/job.properties": job("wf", "a"), "a/workflow.xml": making("${day}", required("day")) };
  const [{ hint }] = (await check(files)).findings;
  const suggested = /"properties": (\{.*\})\./.exec(hint)[1];
  expect((await check({ ...files, "oozie.config.json": `{"properties": ${suggested}}` })).errors).toEqual([]);
  const sets = JSON.stringify({ properties: { a: [{ day: "1" }, { other: "2" }] } });
  expect((await check({ ...files, "oozie.config.json": sets })).errors).toEqual([
    "missing-parameter a/workflow.xml day",
  ]);
});

test("what all jobs are given says nothing about a definition that none reaches", async () => {
  const files = {
    "a/job.properties": job("wf", "a"),
    "a/workflow.xml": making("${day}"),
    "spare/workflow.xml": making("${out}"),
  };
  const settings = (properties) => ({ ...files, "oozie.config.json": JSON.stringify({ properties }) });
  expect((await check(files, ["."], { define: [["day", "1"]] })).errors).toEqual([]);
  expect((await check(settings({ "**": { day: "1" } }))).errors).toEqual([]);
  expect((await check(settings({ "**": { day: "1" }, spare: { dir: "x" } }))).errors).toHaveLength(1);
});

test("a sub-workflow that sorts before its parent is checked only through it", async () => {
  const passing = "<configuration><property><name>out</name><value>x</value></property></configuration>";
  const files = {
    "a/child.xml": making("${out}"),
    "a/workflow.xml": workflow(action("go", call("child.xml", passing))),
  };
  expect((await check(files, ["."], { define: [["queue", "q"]] })).errors).toEqual([]);
});

test("a definition file gets only -c and -D", async () => {
  const files = { "a/job.properties": job("wf", "a", "out=x"), "a/workflow.xml": making("${out}/${day}") };
  const errorsWith = async (options) => (await check(files, ["a/workflow.xml"], options)).errors;
  expect(await errorsWith({})).toEqual([]);
  expect(await errorsWith({ define: [["day", "1"]] })).toEqual(["undefined-variable a/workflow.xml out"]);
  expect(await errorsWith({ config: "a/job.properties" })).toEqual(["undefined-variable a/workflow.xml day"]);
});

test("with unknown variables, what needs none is still checked", async () => {
  const range = (from, to) => `<start-instance>${from}</start-instance><end-instance>${to}</end-instance>`;
  const body = `<datasets>${dataset("d", "${first}")}${dataset("e", "2026-13-01")}</datasets><input-events>
    <data-in name="a" dataset="d">${range("${coord:current(0)}", "${coord:current(-1)}")}</data-in>
    <data-in name="b" dataset="d">${range("${coord:current(0)}", "${coord:conf('last')}")}</data-in>
    <data-in name="c" dataset="nope"><instance>\${coord:current(n)}</instance></data-in></input-events>`;
  const { findings } = await check({ "coordinator.xml": coordinator({ start: "${start}", zone: "Mars", body }) });
  expect(findings.filter(({ severity }) => severity === "error").map(({ rule }) => rule)).toEqual([
    "invalid-timezone",
    "invalid-date",
    "invalid-range",
    "unknown-dataset",
  ]);
});

test("a file of datasets that nothing includes is checked alone", async () => {
  const datasets = `<datasets>${dataset("d", "${first}")}${dataset("e", "soon")}</datasets>`;
  expect((await check({ "datasets.xml": datasets })).errors).toEqual(["invalid-date datasets.xml soon"]);
});

test("a job configuration that cannot be read hides nothing in its definitions", async () => {
  const { errors } = await check({
    "a/job.properties": job("wf", "a", "x=${x}\ny=${x}"),
    "a/workflow.xml": making("${wf:usr()}"),
  });
  expect(errors).toEqual(["circular-property a/job.properties ${x}", "unknown-function a/workflow.xml wf:usr"]);
});

test("a path that does not exist is refused", async () => {
  await expect(check({}, ["nope"])).rejects.toThrow(/no file or folder/);
});
