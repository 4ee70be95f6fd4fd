import { expect, test } from "vitest";
import { current, event, HOURLY, property, shell, writer } from "../../../src/validate/catalog/lint-parts.ts";
import {
  action,
  coordinator,
  dataset,
  node,
  properties,
  together,
  workflow,
} from "../../../src/validate/catalog/rule.ts";
import { hits, marked } from "./lint.ts";

const OVERLAPPING = "<concurrency>3</concurrency>";
const output = property("output", "${coord:dataOut('output')}");
const day = (name, days) =>
  property(name, `\${coord:formatTime(coord:dateOffset(coord:nominalTime(), ${days}, 'DAY'), 'yyyy-MM-dd')}`);
const running = (...args) => shell("<exec>sum</exec>", ...args.map((argument) => `<argument>${argument}</argument>`));

test("an output is found by its path, however it is put together", async () => {
  const example = together(writer({ configuration: day("day", 0) }), action(running("--to=/data/totals/${day}/part")));
  expect(await marked("missing-prepare-delete", example)).toEqual(["--to=/data/totals/${day}/part"]);
});

test.each([
  [
    "an earlier action deletes it",
    workflow(node("clear", "sum", '<fs><delete path="${output}"/></fs>') + node("sum", "end", running("${output}"))),
  ],
  [
    "the action takes it as its source",
    together(action(running("${source_folder}")), properties("source_folder=${output}")),
  ],
  ["the action overwrites", action(running("--mode=overwrite", "${output}"))],
  ["the path only begins like it", action(running("${output}-report"))],
  ["only its flag is written", action('<fs><touchz path="${output}/_SUCCESS"/></fs>')],
])("no delete is asked for when %s", async (_, flow) => {
  expect(await hits("missing-prepare-delete", together(writer({ configuration: output }), flow))).toEqual([]);
});

test("an input in the same folder under another flag is at risk from a rerun, short of nocleanup", async () => {
  const parts = {
    datasets: dataset("totals") + dataset("raw", {}, "<done-flag>_RAW</done-flag>").replace("data/raw", "data/totals"),
    inputs: event("data-in", "raw", current(0)),
  };
  const outputs = event("data-out", "totals", current(0)).replace(">", ' nocleanup="true">');
  expect(await hits("output-is-input", writer(parts))).toMatchObject([{ message: expect.stringContaining("rerun") }]);
  expect(await hits("output-is-input", writer({ ...parts, outputs }))).toEqual([]);
});

test("an output that only formats a date is no place", async () => {
  const datasets = dataset("totals").replace(/hdfs:[^<]*/, "${YEAR}");
  expect(await hits("concurrent-output", writer({ datasets, controls: OVERLAPPING }))).toEqual([]);
});

test("hourly actions that overlap share a daily output", async () => {
  expect(await hits("concurrent-output", writer({ attributes: HOURLY, controls: OVERLAPPING }))).toHaveLength(1);
  expect(await hits("concurrent-output", writer({ attributes: HOURLY }))).toEqual([]);
  expect(await hits("fixed-output", writer({ attributes: HOURLY }))).toEqual([]);
});

test.each([
  [1, "${staging}", OVERLAPPING],
  [1, "hdfs://nn/user/${wf:user()}/staging", OVERLAPPING],
  [0, "${staging}", "<concurrency>1</concurrency>"],
  [0, "${staging}/${day}", OVERLAPPING],
  [0, "${daily}", OVERLAPPING],
  [0, "${staging}/${wf:id()}", OVERLAPPING],
])("concurrent-output gives %i for a delete of %s with %s", async (count, path, controls) => {
  const example = together(
    coordinator({ controls, configuration: day("day", 0) }),
    action(`<fs><delete path="${path}"/></fs>`),
    properties("staging=hdfs://nn/tmp/staging\ndaily=${staging}/${day}"),
  );
  expect(await hits("concurrent-output", example)).toHaveLength(count);
});

test.each([
  [1, { controls: OVERLAPPING }],
  [0, {}],
  [0, { controls: OVERLAPPING, inputs: event("data-in", "totals", current(-1)) }],
])("undeclared-input gives %i for %j", async (count, parts) => {
  const example = together(
    writer({ configuration: day("yesterday", -1), ...parts }),
    action(running("/data/totals/${yesterday}")),
  );
  expect(await hits("undeclared-input", example)).toHaveLength(count);
});
