import { describe, expect, it } from "vitest";
import { Source } from "../../src/diagnostics/source.ts";
import { Text } from "../../src/diagnostics/text.ts";
import { evaluateInAction } from "../../src/schedule/evaluate.ts";
import { call, dataset, firstPlan, input, instance, output, range, scheduleOf } from "./support.ts";

const today = input("a", instance("current(0)"));
const planned = (instances, options = {}, parts = {}) =>
  firstPlan({ datasets: dataset("a", options), inputs: input("a", instances), ...parts }).inputs[0];
const days = (event) => event.instances.map(({ uri }) => uri.slice("/a/".length)).join(" ");

describe("instances on 10 January", () => {
  it.each([
    [instance("current(1)") + instance("current(-1)"), "0111 0109"],
    [range("current(-2)", "current(0)"), "0110 0109 0108"],
    [instance("offset(-25, 'HOUR')"), "0108"],
    [range("offset(-49, 'HOUR')", "offset(1, 'HOUR')"), "0110 0109 0108"],
    [range("absolute('2021-01-08T00:00Z')", "current(-1)"), "0109 0108"],
    [range("absolute(coord:dateOffset('2021-01-08T00:00Z', 1, 'DAY'))", "current(0)"), "0110 0109"],
    [range("endOfDays(-2)", "current(0)"), "0110 0109"],
    [range("endOfWeeks(-2)", "current(-5)"), "0105 0104 0103"],
    [range("endOfMonths(-1)", "current(-8)"), "0102 0101"],
    [instance("current(coord:daysInMonth(0) - 31)"), "0110"],
    [instance("formatTime(coord:current(0), &quot;yyyy-MM-'05T00:00Z'&quot;)"), "0105"],
    ["<instance>2020-12-24T00:00Z</instance>", "1224"],
  ])("%s", (instances, expected) => expect(days(planned(instances))).toBe(expected));

  it("may be called for by a property", () => {
    const instances = `<start-instance>\${from}</start-instance><end-instance>${call("current(0)")}</end-instance>`;
    expect(days(planned(instances, {}, { properties: { from: call("current(-1)") } }))).toBe("0110 0109");
  });

  it("are dropped before the initial instance, however many", () => {
    const event = planned(range("current(-2000000000)", "current(-8)"));
    expect([days(event), event.dropped]).toEqual(["0102 0101", 1_999_999_991]);
    expect(planned(range("offset(-1, 'YEAR')", "offset(0, 'YEAR')"))).toMatchObject({
      instances: { length: 10 },
      dropped: 357,
    });
    expect(planned(instance("current(5)"), { initial: "2021-01-11T00:00Z" })).toMatchObject({
      instances: [],
      dropped: 1,
    });
  });

  it.each([
    ["the limit is 100000", range("current(0)", "current(2000000000)"), {}],
    [
      "the limit is 100000",
      range("offset(-50, 'YEAR')", "offset(0, 'YEAR')"),
      { frequency: "1", initial: "1970-01-01T00:00Z" },
    ],
    ["not an instance of the dataset", range("absolute('2021-01-08T05:00Z')", "current(0)"), {}],
    ["before the dataset's first instance", range("endOfMonths(-2)", "current(0)"), {}],
    ["after its end", range("absolute('2021-01-12T00:00Z')", "current(0)"), {}],
    [
      "some months lack its day",
      instance("offset(-1, 'DAY')"),
      { frequency: call("months(1)"), initial: "2019-01-31T00:00Z" },
    ],
    [
      "some days its local time",
      instance("offset(-1, 'DAY')"),
      { zone: "America/Sao_Paulo", initial: "2017-07-01T03:00Z" },
    ],
    ["outside the years", instance("current(2000000000)"), {}],
  ])("are refused: %s", (words, instances, options) => expect(() => planned(instances, options)).toThrow(words));
});

describe("daylight saving", () => {
  const hourly = { frequency: call("hours(1)"), zone: "America/Los_Angeles", template: "/a/${HOUR}" };

  it("shortens a day's window", () => {
    const window = range("current(0)", "current(coord:hoursInDay(0) - 1)");
    expect(planned(window, hourly, { start: "2021-03-14T08:00Z" }).instances).toHaveLength(23);
  });

  it("changes tzOffset", () => {
    const at = (start) => days(planned(instance("current(coord:tzOffset() / 60)"), hourly, { start }));
    expect([at("2021-01-10T12:00Z"), at("2021-07-10T12:00Z")]).toEqual(["04", "05"]);
  });
});

describe("URIs", () => {
  it.each([
    ["", "/a/0110/_SUCCESS"],
    ["<done-flag>_trigger</done-flag>", "/a/0110/_trigger"],
    ["<done-flag/>", "/a/0110"],
  ])("with the flag %j", (flag, expected) =>
    expect(planned(instance("current(0)"), { flag }).instances[0].flag).toBe(expected),
  );

  it.each([
    ['/a/m=${"$"}{MONTH + 0}/h=${"$"}{HOUR + 0}', ["/a/m=1/h=0", "/a/m=1/h=23"]],
    ["/a/${HOUR}/${DAY}", ["/a/00/10", "/a/23/09"]],
    ["${YEAR}${MONTH}${DAY}", ["20210110", "20210109"]],
  ])("from %s", (template, uris) => {
    const { instances } = planned(range("current(-1)", "current(0)"), { template, frequency: "60" });
    expect(instances.map(({ uri }) => uri)).toEqual(uris);
  });

  it("use the clock of the processing timezone", () => {
    const plan = firstPlan({
      site: { "oozie.processing.timezone": "GMT+0530" },
      start: "2021-01-10T01:00+0530",
      end: "2021-02-01T00:00+0530",
      datasets: dataset("a", { initial: "2021-01-01T00:00+0530", template: "/${DAY}/${HOUR}${MINUTE}" }),
      inputs: today,
      values: { data: call("dataIn('a')"), time: call("nominalTime()") },
    });
    expect(plan.nominalTime).toBe(Date.UTC(2021, 0, 9, 19, 30));
    expect([...plan.workflow().configuration.values()]).toEqual(["/10/0000", "2021-01-10T01:00+0530"]);
  });
});

describe("the workflow's configuration", () => {
  const evaluated = (text, parts = {}) =>
    firstPlan({ values: { x: call(text) }, ...parts })
      .workflow()
      .configuration.get("x");

  it.each([
    ["dataIn('a')", "/a/0110,/a/0109"],
    ["dataIn('b')", "${coord:dataIn('b')}"],
    ["dataOut('c')", "/c/0111"],
    ["actualTime()", "2021-01-20T12:00Z"],
    ["dateOffset(coord:nominalTime(), -1, 'MONTH')", "2020-12-10T00:00Z"],
    ["dateOffset(coord:nominalTime(), coord:formatTime(coord:nominalTime(), 'd'), 'DAY')", "2021-01-20T00:00Z"],
    ["dateTzOffset(coord:nominalTime(), 'Asia/Kolkata')", "2021-01-10T05:30Z"],
    ["epochTime(coord:nominalTime(), 'false')", "1610236800"],
    ["actionId()", "job@1"],
    ["name()", "daily"],
    ["user()", "etl"],
    ["conf('not.set')", ""],
  ])("has coord:%s", (text, expected) => {
    const inputs = input("a", range("current(-1)", "current(0)")) + input("b", instance("latest(0)"));
    expect(evaluated(text, { inputs, outputs: output("c", instance("current(1)")) })).toBe(expected);
  });

  it.each([
    ["databaseIn('a')", "db"],
    ["tableOut('out')", "clicks"],
    ["dataInPartitionFilter('a', 'pig')", "(day=='10' AND region=='eu') OR (day=='09' AND region=='eu')"],
    ["dataInPartitions('one', 'hive-export')", "day='10',region='eu'"],
    ["dataInPartitionMin('a', 'day')", "09"],
    ["dataInPartitionMax('a', 'day')", "10"],
    ["dataOutPartitions('out')", "'day=11,region=eu'"],
    ["dataOutPartitionValue('out', 'region')", "eu"],
  ])("has coord:%s", (text, expected) => {
    const datasets = dataset("a", { template: "hcat://one:9083,hcat://two:9083/db/clicks/day=${DAY};region=eu" });
    const inputs = input("a", range("current(-1)", "current(0)")) + input("one", instance("current(0)"), "a");
    expect(evaluated(text, { datasets, inputs, outputs: output("out", instance("current(1)"), "a") })).toBe(expected);
  });

  it("is laid over the job's properties, but for empty values", () => {
    const request = firstPlan({ values: { x: " new ", y: "" }, properties: { x: "old", y: "kept" } }).workflow({});
    expect(Object.fromEntries(request.configuration)).toEqual({ x: "new", y: "" });
    expect(Object.fromEntries(request.properties)).toEqual({
      "user.name": "etl",
      x: "new",
      y: "kept",
      "oozie.wf.application.path": "/apps/daily",
    });
  });

  it("cannot change the user", () => {
    expect(() => firstPlan({ values: { "user.name": "root" } }).workflow({})).toThrow('cannot be "root"');
  });

  it("fails on a bad date pattern", () => {
    expect(() => evaluated("formatTime(coord:nominalTime(), 'yyyyTHH')")).toThrow("not a date pattern");
  });

  it("can be asked about any text", () => {
    const schedule = scheduleOf({ inputs: today });
    const ask = (text) =>
      evaluateInAction(schedule, schedule.slotNumbered(3), Text.verbatim(new Source("text", text), 0, text.length), 0);
    expect(ask(call("dataIn('a')"))).toBe("/a/0112");
    expect(() => ask(call("dataIn('z')"))).toThrow('no <data-in> named "z"');
  });
});
