import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { InvalidInput } from "../../src/diagnostics/failures.ts";
import { call, dataset, firstPlan, input, instance, outline, output, range, resolve, scheduleOf } from "./support.ts";

const today = input("a", instance("current(0)"));

describe("submission", () => {
  it("finds every mistake in one pass, each at its text", () => {
    const { schedule, diagnostics } = resolve({
      frequency: "0 0 * * 0",
      start: "2021-01-10",
      zone: "UTC+2",
      controls: "<timeout>soon</timeout><execution>fifo</execution>",
      datasets: dataset("a", { initial: "1969-12-31T00:00Z" }),
      inputs: input("a", range("current(0)", "current(-3)")) + input("a", instance("current(0)"), "aa"),
      values: { both: "${one}/${two}", data: call("dataIn('b')") },
    });
    expect(schedule).toBeUndefined();
    expect(outline(diagnostics)).toEqual([
      "invalid-frequency E1003 0",
      "invalid-date E1003 2021-01-10",
      "invalid-timezone E1003 UTC+2",
      "invalid-control E1003 soon",
      "invalid-control E1003 fifo",
      "invalid-date E1021 1969-12-31T00:00Z",
      "invalid-range E1010 ${coord:current(0)}",
      "duplicate-event E0803 a",
      "unknown-dataset E0803 aa",
      "undefined-variable E1004 one",
      "undefined-variable E1004 two",
      "expression-error E1004 coord:dataIn('b')",
    ]);
  });

  it.each([
    ["under 5 minutes", "E1003", { frequency: "4" }],
    ["not after the start", "E1003", { end: "2021-01-10T00:00Z" }],
    ["never fires", "E1003", { frequency: "0 0 30 2 *" }],
    ["does not fire before the end", "E1003", { frequency: "0 0 1 6 *", end: "2021-02-01T00:00Z" }],
    ["from coord:current to coord:latest", "E1010", { inputs: input("a", range("current(-1)", "latest(0)")) }],
    ["which Oozie takes to be", "E1010", { inputs: input("a", range("offset(-1, 'DAY')", "offset(-1, 'HOUR')")) }],
    [
      "more than one instance",
      "E1021",
      { inputs: input("a", `<instance>${call("current(0)")},${call("current(1)")}</instance>`) },
    ],
    ["<instance> is empty", "E1021", { inputs: input("a", "<instance></instance>") }],
    ["is not a date", "E1004", { inputs: input("a", "<instance>yesterday</instance>") }],
    ["but not in <instance>", "E1004", { inputs: input("a", instance("absolute('2021-01-01T00:00Z')")) }],
    ["has no instance 1", "E1004", { inputs: input("a", instance("latest(1)")) }],
    ["from 1 to 100000", "E1004", { inputs: input("a", instance("future(0, 2000000000)")) }],
    ["an output cannot be", "E1006", { outputs: output("a", instance("latest(0)")) }],
    ["is not a URI", "E0902", { inputs: today, datasets: dataset("a", { template: "/a b/${DAY}" }) }],
    ["not an HCatalog partition", "E0906", { inputs: today, datasets: dataset("a", { template: "hcat://h/db" }) }],
    [
      "for an instance",
      "E1004",
      { inputs: today, datasets: dataset("a", { template: "/${x}" }), properties: { x: "${y}" } },
    ],
    [
      "both an input and an output",
      "E1004",
      { inputs: today, outputs: output("a", instance("current(1)")), values: { x: call("dataIn('a')") } },
    ],
    ["as a number", "E1004", { values: { x: "${coord:formatTime(coord:nominalTime(), 'H') % 2}" } }],
    [
      'no <data-in> named "b"',
      "E1028",
      { inputs: today, logic: '<or><data-in dataset="a"/><data-in dataset="b"/></or>' },
    ],
    ["included twice", "E0803", { includes: [dataset("x"), dataset("x")] }],
    ["schema 0.1", "E1319", { version: "0.1", properties: { "oozie.bundle.application.path": "/bundle" } }],
  ])("says %s", (words, oozieCode, parts) => {
    expect(resolve(parts).diagnostics).toMatchObject([{ message: expect.stringContaining(words), oozieCode }]);
  });

  it("says how to compute with a field of a URI template", () => {
    const { diagnostics } = resolve({ datasets: dataset("a", { template: "/${HOUR + 0}" }) });
    expect(diagnostics[0].hint).toContain('${"$"}{HOUR + 0}');
  });

  it("does not call a range reversed when that depends on the action", () => {
    expect(
      resolve({ inputs: input("a", range("current(0)", "current(coord:daysInMonth(0) - 31)")) }).diagnostics,
    ).toEqual([]);
  });

  it("allows a fast frequency when the site does", () => {
    const site = { "oozie.service.coord.check.maximum.frequency": "false" };
    expect(scheduleOf({ frequency: "1", site }).frequency.text).toBe("1");
  });

  it("lets the coordinator's own dataset replace an included one", () => {
    const includes = [dataset("a", { template: "/old" }) + dataset("b", { template: "/included" })];
    const { datasets } = scheduleOf({ includes, datasets: dataset("a", { template: "/new" }) });
    expect(datasets.map(({ uriTemplate }) => uriTemplate)).toEqual(["/new", "/included"]);
  });

  it("answers any text with an action or a finding", () => {
    const number = fc.constantFrom(
      "0",
      "-1",
      "3",
      "2147483647",
      "-2147483648",
      "1.5",
      "'x'",
      "coord:hoursInDay(2000000000)",
    );
    const name = fc.constantFrom("current", "latest", "endOfMonths", "absolute", "days", "months");
    const unit = fc.constantFrom("'MINUTE'", "'YEAR'", "'EON'", "5");
    const calls = fc.oneof(
      fc.tuple(name, number).map(([called, n]) => call(`${called}(${n})`)),
      fc
        .tuple(fc.constantFrom("offset", "future"), number, unit)
        .map(([called, n, by]) => call(`${called}(${n}, ${by})`)),
      fc.stringMatching(/^[${}():,#a-z0-9 *-]{0,12}$/),
    );
    const periods = fc.constantFrom("5", call("days(1)"), call("months(1)"), call("months(2147483647)"));
    fc.assert(
      fc.property(calls, fc.option(calls), periods, (first, second, frequency) => {
        const instances =
          second === null
            ? `<instance>${first}</instance>`
            : `<start-instance>${first}</start-instance><end-instance>${second}</end-instance>`;
        let plan: ReturnType<typeof firstPlan>;
        try {
          plan = firstPlan({ datasets: dataset("a", { frequency }), inputs: input("a", instances) });
        } catch (thrown) {
          expect(thrown).toBeInstanceOf(InvalidInput);
          return;
        }
        expect(plan.inputs[0].instances.filter(({ uri }) => !/^\/a\/\d{4}$/.test(uri))).toEqual([]);
      }),
      { seed: 6, numRuns: 300 },
    );
  });
});

describe("controls", () => {
  it.each([
    ["", { timeout: 120, concurrency: 1, execution: "FIFO", throttle: 12 }],
    [
      `<timeout>${call("days(90)")}</timeout><execution>LAST_ONLY</execution>`,
      { timeout: 129_600, execution: "LAST_ONLY" },
    ],
    [
      "<timeout>-1</timeout><concurrency>-1</concurrency><throttle>0</throttle>",
      { timeout: -1, concurrency: Infinity, throttle: 500 },
    ],
    ["<timeout>0</timeout><throttle>9999</throttle>", { timeout: 0, throttle: 500 }],
  ])("%j", (controls, expected) => expect(scheduleOf({ controls }).controls).toMatchObject(expected));
});
