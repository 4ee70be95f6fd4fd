import { expect, test } from "vitest";
import {
  APPS,
  action,
  check,
  configuration,
  coordinator,
  dataset,
  job,
  making,
  required,
  workflow,
} from "./walk-support.ts";

const scheduled = (definition, lines = "", more = {}) => ({
  "a/job.properties": job("coord", "a", lines),
  "a/coordinator.xml": definition,
  "a/workflow.xml": making("hdfs://nn/out/a"),
  ...more,
});
const reading = (datasets, instances = "<instance>${coord:current(0)}</instance>") =>
  `<controls><timeout>3000</timeout></controls><datasets>${datasets.join("")}</datasets><input-events>${datasets
    .map((one) => /name="(\w+)"/.exec(one)[1])
    .map((name) => `<data-in name="${name}" dataset="${name}">${instances}</data-in>`)
    .join("")}</input-events>`;

test("dates for a server in another timezone are one finding, and its hint mends them", async () => {
  const definition = coordinator({ body: reading([dataset("d")]) }).replaceAll(":00Z", ":00+0900");
  const { findings } = await check(scheduled(definition));
  expect(findings).toMatchObject([{ rule: "invalid-date", hint: expect.stringContaining("2025-12-31T15:00Z") }]);
  const [, key, value] = /--set (\S+)=(\S+)/.exec(findings[0].hint);
  const settings = { "oozie.config.json": JSON.stringify({ site: { [key]: value } }) };
  expect((await check(scheduled(definition, "", settings))).errors).toEqual([]);
});

test("a missing attribute is not also a bad date", async () => {
  const { findings } = await check(scheduled(coordinator().replace(/ end="[^"]*"/, "")));
  expect(findings.map(({ rule }) => rule)).toEqual(["schema"]);
  const datasets = `<datasets>${dataset("d").replace(' timezone="UTC"', "")}</datasets>`;
  expect((await check({ "datasets.xml": datasets })).errors).toEqual(["datasets-file datasets.xml dataset"]);
});

test("a slip inside a property's value is one finding, which names that property", async () => {
  const datasets = ["d", "e"].map((name) => dataset(name).replace("hdfs://nn/data", "${data}"));
  const lines = "nameNode=hdfs://nn\ndata=${namenode}/data";
  const { findings } = await check(scheduled(coordinator({ body: reading(datasets) }), lines));
  expect(findings).toMatchObject([{ hint: expect.stringMatching(/value of "data" .* Did you mean "nameNode"/) }]);
});

test("a slip that reaches the application path marks all of it", async () => {
  const definition = coordinator({ body: reading([dataset("d")]) }).replace(`${APPS}/a`, "${app}");
  expect((await check(scheduled(definition, "app=${nn}/a"))).errors).toEqual([
    "undefined-variable a/coordinator.xml ${app}",
  ]);
});

test("datasets that are out of phase alike are one finding", async () => {
  const datasets = ["d", "e"].map((name) => dataset(name, "2025-01-01T08:00Z"));
  expect((await check(scheduled(coordinator({ body: reading(datasets) })))).findings).toMatchObject([
    { rule: "out-of-phase", hint: expect.stringContaining('Likewise for "e"') },
  ]);
});

test("retries that one setting would mend are one finding", async () => {
  const shell = '<shell xmlns="uri:oozie:shell-action:1.0"><exec>x</exec></shell>';
  const nodes = (action("a", shell, "b") + action("b", shell)).replaceAll("<action", '<action retry-max="2"');
  const { findings } = await check({ "workflow.xml": workflow(nodes) });
  expect(findings.filter(({ rule }) => rule === "ineffective-retry")).toHaveLength(1);
});

test("a folder of markers needs neither a flag nor a full window", async () => {
  const weekly = (name) => {
    const body = reading([dataset(name).replace("</dataset>", "<done-flag/></dataset>")]);
    return scheduled(coordinator({ body }).replace("days(1)", "days(7)"));
  };
  expect((await check(weekly("done_flag"))).warnings).toEqual([]);
  expect((await check(weekly("flagged"))).warnings).toHaveLength(2);
});

test("a branch that only a later action takes is checked", async () => {
  const value =
    "${coord:formatTime(coord:nominalTime(), 'MMdd') == '0701' ? coord:dateOffset(coord:nominalTime(), 1, 'DAYS') : 'x'}";
  expect((await check(scheduled(coordinator({ values: { value } })))).findings).toMatchObject([
    { severity: "error", message: expect.stringContaining("action 182, of 2026-07-01T00:00Z") },
  ]);
});

test("a range that only February turns round is found", async () => {
  const range =
    "<start-instance>${coord:current(29)}</start-instance><end-instance>${coord:current(coord:daysInMonth(0) - 1)}</end-instance>";
  const { findings } = await check(scheduled(coordinator({ body: reading([dataset("d")], range) })));
  expect(findings.filter(({ severity }) => severity === "error")).toMatchObject([
    { rule: "invalid-range", message: expect.stringContaining("2026-02-01") },
  ]);
});

test("a job.properties with no application path is reported, and what it lacks is no error", async () => {
  const withJob = (text) => check({ "a/job.properties": text, "a/workflow.xml": making("${out}") });
  expect(await withJob("")).toMatchObject({ errors: [], warnings: ["application-path a/job.properties "] });
  expect(await withJob("queue=q")).toMatchObject({
    errors: [],
    warnings: ["application-path a/job.properties ", "undefined-variable a/workflow.xml out"],
  });
  expect((await withJob("oozie.wf.aplication.path=/a\nout=x")).errors).toEqual([
    "application-path a/job.properties oozie.wf.aplication.path",
  ]);
});

test("such a file is the coordinator's, and not also that of the workflow beside it", async () => {
  const { warnings } = await check({
    "b/job.properties": "queue=q",
    "b/coordinator.xml": coordinator({ values: { day: "1" } }),
    "b/workflow.xml": making("${day}", required("day")),
  });
  expect(warnings).toEqual(["application-path b/job.properties "]);
});

test.each(["a/cordinator.xml", "a/coord.xml"])("the application path %s is missing from its folder", async (path) => {
  const { findings } = await check(scheduled(coordinator(), "", { "a/job.properties": job("coord", path) }));
  expect(findings.at(-1)).toMatchObject({ rule: "missing-file", file: "a/job.properties" });
});

test("a missing file's near name is suggested", async () => {
  const { findings } = await check(scheduled(coordinator().replace(`${APPS}/a`, `${APPS}/a/workflw.xml`)));
  expect(findings).toMatchObject([{ rule: "missing-file", hint: expect.stringMatching(/a\/workflow\.xml\?$/) }]);
  const elsewhere = await check({ "a/job.properties": job("wf", "b/workflw.xml"), "a/workflow.xml": making("/a/b") });
  expect(elsewhere.findings).toMatchObject([{ rule: "not-checked", hint: expect.stringMatching(/^Did you mean/) }]);
});

test.each([
  [making("${wf:id();}"), 'Remove the ";".'],
  [making("${wf:conf('a'}"), 'Close the parenthesis with ")".'],
  [making("${user.name}"), "Write wf:user(), or wf:conf('user.name')."],
  [making("/a/b", `<global>${configuration({ a: "1" }).replace(/name>/g, "n>")}</global>`), "Did you mean <name>?"],
])("the hint says what to do (%#)", async (definition, hint) => {
  expect((await check({ "workflow.xml": definition })).findings).toMatchObject([{ hint }]);
});
