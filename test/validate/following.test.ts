import { expect, test } from "vitest";
import {
  APPS,
  action,
  call,
  check,
  configuration,
  coordinator,
  dataset,
  job,
  making,
  mkdir,
  required,
  workflow,
} from "./walk-support.ts";

const PROPAGATE = "<propagate-configuration/>";
const bundle = (attributes, values) => `<bundle-app xmlns="uri:oozie:bundle:0.2" name="b">
<coordinator name="c" ${attributes}><app-path>${APPS}/a</app-path>${configuration(values)}</coordinator></bundle-app>`;

test("properties are followed from a bundle to a sub-workflow, and the chain is shown", async () => {
  const { findings } = await check({
    "a/job.properties": job("bundle", "a", "root=hdfs://nn/out"),
    "a/bundle.xml": bundle("", { site: "en" }),
    "a/coordinator.xml": coordinator({ values: { day: "${coord:formatTime(coord:nominalTime(), 'yyyyMMdd')}" } }),
    "a/workflow.xml": workflow(action("go", call("${wf:appPath()}/child.xml", PROPAGATE))),
    "a/child.xml": making("${root}/${site}/${day}/${sight}"),
  });
  expect(findings).toMatchObject([{ rule: "undefined-variable", file: "a/child.xml", at: "sight" }]);
  expect(findings[0].hint).toMatch(
    /job.properties -> .*bundle.xml -> .*coordinator.xml -> .*workflow.xml -> .*child.xml/,
  );
});

test("an error in a coordinator hides none in its workflow, and causes none", async () => {
  const { errors } = await check({
    "a/job.properties": job("coord", "a"),
    "a/coordinator.xml": coordinator({ start: "soon", body: required("root"), values: { day: "${dey}/${root}" } }),
    "a/workflow.xml": making("${root}/${day}/${dey}/${hour}", required("root")),
  });
  expect(errors).toEqual([
    "invalid-date a/coordinator.xml soon",
    "missing-parameter a/coordinator.xml root",
    "undefined-variable a/coordinator.xml dey",
    "undefined-variable a/workflow.xml hour",
  ]);
});

test("one bad value is one finding, which says where it is set", async () => {
  const { findings } = await check({
    "a/job.properties": job("coord", "a", "first=2026-01-01"),
    "a/coordinator.xml": coordinator({ start: "${first}", body: "<datasets><include>d.xml</include></datasets>" }),
    "a/d.xml": `<datasets>${dataset("d", "${first}")}${dataset("e", "${first}")}</datasets>`,
    "a/workflow.xml": making("hdfs://nn/out/a"),
  });
  expect(findings).toMatchObject([{ rule: "invalid-date", hint: expect.stringContaining("job.properties:2") }]);
});

test("a missing include does not make its datasets unknown", async () => {
  const body = `<datasets><include>${APPS}/a/d.xml</include></datasets><input-events>
    <data-in name="in" dataset="d"><instance>\${coord:current(0)}</instance></data-in></input-events>`;
  const { errors } = await check({
    "a/job.properties": job("coord", "a"),
    "a/coordinator.xml": coordinator({ body, values: { input: "${coord:dataIn('in')}" } }),
    "a/workflow.xml": making("${input}"),
  });
  expect(errors).toEqual([`missing-file a/coordinator.xml ${APPS}/a/d.xml`]);
});

test("references on error paths are followed", async () => {
  const nodes = [
    action("work", mkdir("hdfs://nn/out/a"), "end", "alert"),
    action("alert", call(`${APPS}/a/alert.xml`), "fail", "page"),
    action("page", call(`${APPS}/a/page.xml`), "fail"),
  ];
  const { errors } = await check({
    "a/job.properties": job("wf", "a"),
    "a/workflow.xml": workflow(nodes.join("")),
    "a/alert.xml": coordinator().replace(`${APPS}/a<`, "${path}<"),
  });
  expect(errors).toEqual([
    `wrong-definition a/workflow.xml ${APPS}/a/alert.xml`,
    `missing-file a/workflow.xml ${APPS}/a/page.xml`,
  ]);
});

test("a workflow that calls itself is followed to the branches of later rounds", async () => {
  const again = call("${wf:appPath()}", PROPAGATE + configuration({ n: "${n + 1}" }));
  const nodes = `<decision name="more"><switch><case to="again">\${n lt 1000}</case><default to="last"/></switch></decision>
    ${action("again", again)}${action("last", mkdir("${out}"))}`;
  const { errors } = await check({ "a/job.properties": job("wf", "a", "n=0"), "a/workflow.xml": workflow(nodes) });
  expect(errors).toEqual(["undefined-variable a/workflow.xml out"]);
});

test("calls that double at every level do not double the work", async () => {
  const files = { "a/job.properties": job("wf", "a/0.xml", "p=x"), "a/40.xml": making("${p}/${q}") };
  for (let level = 0; level < 40; level++) {
    const next = (side) => call(`${level + 1}.xml`, PROPAGATE + configuration({ p: `\${p}${side}` }));
    files[`a/${level}.xml`] = workflow(action("left", next("l"), "right") + action("right", next("r")));
  }
  expect((await check(files)).errors).toEqual(["undefined-variable a/40.xml q"]);
});

test("defaults and <global> reach the variables of a sub-workflow", async () => {
  const defaults = "<parameters><property><name>b</name><value>${a}</value></property></parameters>";
  const { findings } = await check({
    "a/job.properties": job("wf", "a"),
    "a/workflow.xml": workflow(
      action("go", call(`${APPS}/b`, PROPAGATE)),
      `<global>${configuration({ a: "1" })}</global>`,
    ),
    "b/workflow.xml": workflow(action("go", call(`${APPS}/c`))),
    "c/workflow.xml": making("hdfs://nn/out/${a}/${b}/${c}", defaults),
    "c/config-default.xml": configuration({ c: "3" }),
  });
  expect(findings).toEqual([]);
});

test("a coordinator that is not enabled gets no properties, and one that may be is followed", async () => {
  const files = (enabled) => ({
    "a/job.properties": job("bundle", "a"),
    "a/bundle.xml": bundle(`enabled="${enabled}"`, { x: "1" }),
    "a/coordinator.xml": coordinator({ start: "${start}" }),
    "a/workflow.xml": making("hdfs://nn/out/a"),
  });
  expect((await check(files("false"))).errors).toEqual(["invalid-bundle a/bundle.xml bundle-app"]);
  expect((await check(files("${on}"))).errors).toEqual([
    "undefined-variable a/bundle.xml on",
    "undefined-variable a/coordinator.xml start",
  ]);
});

test("an included file's own includes are followed, once", async () => {
  const { errors } = await check({
    "a/job.properties": job("coord", "a"),
    "a/coordinator.xml": coordinator({ body: "<datasets><include>outer.xml</include></datasets>" }),
    "a/outer.xml": "<datasets><include>inner.xml</include></datasets>",
    "a/inner.xml": `<datasets><include>outer.xml</include>${dataset("d", "${first}")}</datasets>`,
    "a/workflow.xml": making("hdfs://nn/out/a"),
  });
  expect(errors).toEqual(["undefined-variable a/inner.xml first"]);
});
