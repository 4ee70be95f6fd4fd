import { describe, expect, test } from "vitest";
import { current, currentRange, event, HOURLY, reader, writer } from "../../../src/validate/catalog/lint-parts.ts";
import { action, coordinator, dataset, file, together } from "../../../src/validate/catalog/rule.ts";
import { hits, marked } from "./lint.ts";

const hourly = dataset("clicks", HOURLY);
const MONTHLY = { frequency: "${coord:months(1)}" };
const dataIn = (name, source, instances) => event("data-in", source, instances).replace('"input"', `"${name}"`);

describe("partial-window", () => {
  test.each([
    ["one hour of a day", current(0), { datasets: hourly }, "1 of the 24"],
    ["one hour short", currentRange(-23, -1), { datasets: hourly }, "23 of the 24"],
    [
      "30 days of a month",
      currentRange(0, 29),
      { attributes: { ...MONTHLY, start: "2025-02-01T00:00Z" } },
      "30 of the 31",
    ],
    ["one day of a week", current(-1), { attributes: { frequency: "${coord:days(7)}" } }, "1 of the 7"],
    ["a daily cron job", current(-1), { datasets: hourly, attributes: { frequency: "0 2 * * *" } }, "1 of the 24"],
    [
      "a dataset that begins with the job",
      currentRange(-12, -1),
      { datasets: dataset("clicks", { ...HOURLY, "initial-instance": "2026-01-01T00:00Z" }) },
      "12 of the 24",
    ],
  ])("finds %s", async (_, instances, parts, share) => {
    expect(await hits("partial-window", reader(instances, parts))).toMatchObject([
      { message: expect.stringContaining(share) },
    ]);
  });

  test.each([
    ["a window that overlaps the next", currentRange(0, 25), { datasets: hourly }],
    ["the days of each month", currentRange(0, "coord:daysInMonth(0) - 1"), { attributes: MONTHLY }],
    [
      "a job that rests at the weekend",
      current(-1),
      { attributes: { frequency: "0 2 * * MON-FRI", start: "2026-01-02T00:00Z" } },
    ],
    [
      "the hours of the month before",
      currentRange("-coord:daysInMonth(-1) * 24", -1),
      { attributes: MONTHLY, datasets: hourly },
    ],
    ["LAST_ONLY", current(0), { datasets: hourly, controls: "<execution>LAST_ONLY</execution>" }],
    ["hours that share a folder", current(0), { datasets: hourly.replace("/${HOUR}", "") }],
    [
      "two inputs that cover the day together",
      "",
      {
        datasets: hourly,
        inputs: dataIn("a", "clicks", currentRange(0, 11)) + dataIn("b", "clicks", currentRange(12, 23)),
      },
    ],
    [
      "a closing snapshot",
      "",
      {
        datasets: hourly + dataset("users", HOURLY),
        inputs: dataIn("a", "clicks", currentRange(0, 23)) + dataIn("b", "users", current(23)),
      },
    ],
  ])("accepts %s", async (_, instances, parts) => {
    expect(await hits("partial-window", reader(instances, parts))).toEqual([]);
  });

  test("finds a first hour beside a full window", async () => {
    const inputs = dataIn("a", "clicks", currentRange(0, 23)) + dataIn("b", "views", current(0));
    expect(
      await marked("partial-window", coordinator({ datasets: hourly + dataset("views", HOURLY), inputs })),
    ).toEqual(["${coord:current(0)}"]);
  });
});

test("dropped-instances counts what the first action loses, outputs too", async () => {
  const datasets = dataset("clicks", { "initial-instance": "2025-12-30T00:00Z" });
  expect(await hits("dropped-instances", reader(currentRange(-7, -1), { datasets }))).toMatchObject([
    { at: "${coord:current(-7)}", message: expect.stringContaining("2 of the 7") },
  ]);
  expect(
    await hits(
      "dropped-instances",
      writer({ datasets: dataset("totals", { "initial-instance": "2026-01-05T00:00Z" }) }),
    ),
  ).toMatchObject([{ message: expect.stringContaining("no instance") }]);
});

test.each([
  [1, { "initial-instance": "2025-01-01T08:00Z" }, { start: "2026-01-01T02:00Z" }],
  [1, { ...HOURLY, "initial-instance": "2025-01-01T00:30Z" }, {}],
  [1, { ...MONTHLY, "initial-instance": "2025-01-15T00:00Z" }, MONTHLY],
  [1, { frequency: "${coord:days(7)}", "initial-instance": "2025-12-26T00:00Z" }, { frequency: "${coord:days(7)}" }],
  [1, { "initial-instance": "2025-06-01T07:00Z", timezone: "America/Los_Angeles" }, { start: "2025-07-01T07:00Z" }],
  [0, {}, { start: "2026-01-01T23:00Z" }],
  [0, { "initial-instance": "2025-01-01T23:00Z" }, { start: "2026-01-01T01:00Z" }],
  [0, { "initial-instance": "2025-01-01T08:00Z" }, { start: "2026-01-01T08:00Z" }],
  [0, { "initial-instance": "2025-01-01T08:00Z" }, HOURLY],
])("out-of-phase gives %i for the dataset %j and the job %j", async (count, own, attributes) => {
  expect(await hits("out-of-phase", reader(current(0), { datasets: dataset("clicks", own), attributes }))).toHaveLength(
    count,
  );
});

test("a job that reads its own earlier output may begin without one", async () => {
  const datasets = dataset("totals", { "initial-instance": "2026-01-01T00:00Z" });
  expect(
    await hits("dropped-instances", writer({ datasets, inputs: event("data-in", "totals", current(-1)) })),
  ).toEqual([]);
});

describe("done flags", () => {
  const flagless = dataset("clicks", {}, "<done-flag></done-flag>");

  test("an empty one is fine on an output, a file, or a folder whose successor is awaited", async () => {
    const guarded = dataIn("a", "clicks", current(0)) + dataIn("b", "clicks", current(1));
    for (const example of [
      coordinator({ datasets: flagless, outputs: event("data-out", "clicks", current(0)) }),
      reader(current(0), { datasets: flagless.replace("${DAY}", "${DAY}.csv") }),
      coordinator({ datasets: flagless, inputs: guarded }),
    ]) {
      expect(await hits("empty-done-flag", example)).toEqual([]);
    }
  });

  test("an empty one is found when the properties are unknown", async () => {
    const { files } = reader(current(0), { datasets: flagless, attributes: { start: "${start}" } });
    expect(await marked("empty-done-flag", { files: { "coordinator.xml": files["coordinator.xml"] } })).toEqual([
      "done-flag",
    ]);
  });

  test("latest is reported once for a range", async () => {
    expect(await marked("latest-input", reader(currentRange(-2, 0).replaceAll("current", "latest")))).toEqual([
      "coord:latest(-2)",
    ]);
  });

  const pair = (writing, ...more) =>
    together(
      coordinator({ datasets: dataset("totals"), inputs: event("data-in", "totals", current(-1)) }, "reader.xml"),
      file("writer.properties", "oozie.coord.application.path=hdfs://nn/apps/example/coordinator.xml"),
      writer({
        datasets:
          dataset("totals", {}, "<done-flag>_DONE</done-flag>") + dataset("raw").replace("data/raw", "data/totals"),
        ...writing,
      }),
      ...more,
    );

  test("a reader that waits for the default flag disagrees with a writer of another", async () => {
    expect(await hits("done-flag-mismatch", pair({}))).toMatchObject([
      { at: "totals", message: expect.stringMatching(/"_SUCCESS".*"_DONE"/) },
    ]);
  });

  test("a writer may add a flag to a folder that it reads, or write both", async () => {
    expect(await hits("done-flag-mismatch", pair({ inputs: event("data-in", "raw", current(0)) }))).toEqual([]);
    expect(
      await hits("done-flag-mismatch", pair({}, action('<fs><touchz path="hdfs://nn/data/x/_SUCCESS"/></fs>'))),
    ).toEqual([]);
  });
});

describe("deadlines", () => {
  test.each([
    [1, currentRange(0, 23), 1400],
    [0, currentRange(0, 23), 1500],
    [1, current(3), 180],
    [0, current(3), 200],
    [0, currentRange(-23, 0), 0],
    [0, currentRange(0, 23), -1],
  ])("timeout-too-short gives %i for %s within %i minutes", async (count, instances, minutes) => {
    const example = reader(instances, { datasets: hourly, controls: `<timeout>${minutes}</timeout>` });
    expect(await hits("timeout-too-short", example)).toHaveLength(count);
  });

  test("the default timeout is too short, and is then not also noted as absent", async () => {
    expect(await marked("timeout-too-short", reader(current(1)))).toEqual(["input-events"]);
    expect(await hits("no-timeout", reader(current(1)))).toEqual([]);
    expect(await hits("no-timeout", coordinator())).toEqual([]);
  });

  test.each([
    [1, "2026-01-01T03:00Z", undefined],
    [0, "2026-01-01T01:00Z", undefined],
    [1, "2026-01-01T00:00Z", event("data-in", "clicks", currentRange(0, 23))],
  ])(
    "timeout-too-short gives %i for the reader of a job that starts at %s and reads %s",
    async (count, start, inputs) => {
      const example = together(
        coordinator({ datasets: dataset("totals"), inputs: event("data-in", "totals", current(0)) }, "reader.xml"),
        file("writer.properties", "oozie.coord.application.path=hdfs://nn/apps/example/coordinator.xml"),
        writer({
          attributes: { start },
          controls: "<timeout>-1</timeout>",
          datasets: dataset("totals") + hourly,
          inputs,
        }),
      );
      expect(await hits("timeout-too-short", example)).toHaveLength(count);
    },
  );

  test("the cap is the site's", async () => {
    const example = reader(current(-1), { controls: "<timeout>${coord:days(90)}</timeout>" });
    expect(await hits("capped-timeout", example)).toMatchObject([
      { message: expect.stringMatching(/90 days.*60 days/) },
    ]);
    expect(await hits("capped-timeout", example, [["oozie.service.coord.default.max.timeout", "200000"]])).toEqual([]);
  });

  const monthWithin = (base, limits) =>
    reader(currentRange(0, "coord:daysInMonth(0) - 1"), {
      attributes: { ...MONTHLY, start: "2025-02-01T00:00Z" },
      sla: `<sla:info><sla:nominal-time>\${${base}}</sla:nominal-time>${limits}</sla:info>`,
    });
  const end = (days) => `<sla:should-end>\${${days} * DAYS}</sla:should-end>`;

  test.each([
    [["${30 * DAYS}"], "coord:actualTime()", end(30)],
    [[], "coord:nominalTime()", end(32)],
    [[], "coord:dateOffset(coord:nominalTime(), 1, 'MONTH')", end(1)],
    [["10"], "coord:nominalTime()", `<sla:should-start>10</sla:should-start>${end(32)}`],
    [["${32 * DAYS}"], "coord:nominalTime()", `<sla:should-start>\${33 * DAYS}</sla:should-start>${end(32)}`],
  ])("impossible-sla marks %j from %s with %s", async (expected, base, limits) => {
    expect(await marked("impossible-sla", monthWithin(base, limits))).toEqual(expected);
  });
});
