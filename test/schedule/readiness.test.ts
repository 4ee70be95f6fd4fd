import { describe, expect, it } from "vitest";
import { MINUTE } from "../../src/time/instant.ts";
import { call, dataset, firstPlan, input, instance, range } from "./support.ts";

const twoDays = range("current(-1)", "current(0)");
const flag = (day) => `/${day}/_SUCCESS`;
const flags = (days) => days.split(" ").filter(Boolean).map(flag);
const uris = (days) => days.split(" ").map((day) => `/${day}`);

/** `present` is like "a/0109 b/0110". */
async function check(plan, present, minutesWaited = 0) {
  const asked = [];
  const exists = async (uri) => asked.push(uri) > 0 && flags(present).includes(uri);
  return { asked, ...(await plan.checkInputs(exists, { now: minutesWaited * MINUTE, waitingSince: 0 })) };
}

describe("plain inputs", () => {
  const plan = firstPlan({ inputs: input("a", twoDays) + input("b", twoDays) + input("again", twoDays, "a") });

  it("stop at the first missing instance", async () => {
    expect(await check(plan, "a/0110 b/0110")).toMatchObject({
      ready: false,
      asked: flags("a/0110 a/0109"),
      watch: flags("a/0109"),
      missing: flags("a/0109 b/0110 b/0109 a/0110"),
    });
  });

  it("are ready once all exist, each asked about once", async () => {
    const all = "a/0110 a/0109 b/0110 b/0109";
    expect(await check(plan, all)).toMatchObject({
      ready: true,
      asked: flags(all),
      confirmed: flags(all),
      inputs: { b: uris("b/0110 b/0109") },
    });
  });

  it("never take a failed check for an answer", async () => {
    await expect(
      plan.checkInputs(() => Promise.reject(new Error("down")), { now: 0, waitingSince: 0 }),
    ).rejects.toThrow("down");
  });
});

describe("latest and future", () => {
  const present = "a/0105 a/0110 a/0113 a/0118 a/0121";

  it.each([
    [instance("latest(0)"), "a/0118"],
    [range("latest(-2)", "latest(-1)"), "a/0113 a/0110"],
    [range("future(0, 3)", "future(1, 3)"), "a/0110 a/0113"],
    [instance("current(-5)") + instance("future(1, 9)"), "a/0113 a/0105"],
  ])("%s skips gaps", async (instances, expected) => {
    const plan = firstPlan({ inputs: input("a", instances), values: { data: call("dataIn('a')") } });
    const { inputs } = await check(plan, present);
    expect(plan.workflow(inputs).configuration.get("data")).toBe(uris(expected).join(","));
  });

  it("future looks no further than its limit", async () => {
    expect(await check(firstPlan({ inputs: input("a", instance("future(1, 2)")) }), present)).toMatchObject({
      ready: false,
      asked: flags("a/0110 a/0111 a/0112"),
      missing: [call("future(1, 2)")],
      recheckAt: MINUTE,
    });
  });

  it("latest gives up at a limit, and rests in proportion", async () => {
    const template = "/a/${YEAR}${MONTH}${DAY}${HOUR}${MINUTE}";
    const datasets = dataset("a", { frequency: "1", initial: "1970-01-01T00:00Z", template });
    const { asked, watch, recheckAt } = await check(
      firstPlan({ datasets, inputs: input("a", instance("latest(0)")) }),
      "",
    );
    expect([asked.length, recheckAt]).toEqual([100_001, 10_000_100]);
    expect(watch).toEqual(asked.slice(0, 3));
  });
});

describe("input logic", () => {
  const inputs = ["a", "b", "c"].map((name) => input(name, twoDays)).join("");
  const [a, b, c] = ["a", "b", "c"].map((name) => `<data-in dataset="${name}"/>`);
  const planOf = (logic) => firstPlan({ inputs, logic, values: { data: call("dataIn('x')") } });

  it.each([
    [`<or name="x">${a}${b}</or>`, "a/0110 b/0110 b/0109", "b/0110 b/0109"],
    [`<and name="x">${a}${b}</and>`, "a/0110 a/0109 b/0110 b/0109", "b/0110 b/0109 a/0110 a/0109"],
    [`<combine name="x">${a}${b}${c}</combine>`, "a/0109 b/0109 b/0110 c/0110", "b/0110 a/0109"],
    [`<and name="x" min="1">${a}<or>${b}${c}</or></and>`, "a/0109 c/0110", "c/0110 a/0109"],
    [`<and name="x"><data-in dataset="a" min="0"/>${b}</and>`, "b/0110 b/0109", "b/0110 b/0109"],
  ])("%s", async (logic, present, expected) => {
    const plan = planOf(logic);
    const { inputs: resolved, confirmed } = await check(plan, present);
    expect(plan.workflow(resolved).configuration.get("data")).toBe(uris(expected).join(","));
    expect(confirmed).toEqual(flags(expected));
  });

  it.each([
    [`<or name="x">${a}${b}</or>`, "a/0110", "a/0109 b/0110"],
    [`<and name="x">${a}${b}</and>`, "", "a/0110"],
    [`<combine name="x">${a}${b}</combine>`, "b/0110", "a/0109 b/0109"],
    ['<data-in name="x" dataset="a" min="1"/>', "", "a/0110 a/0109"],
  ])("%s watches what could satisfy it", async (logic, present, watched) => {
    expect(await check(planOf(logic), present)).toMatchObject({ ready: false, watch: flags(watched) });
  });

  it("waits for the first choice before it takes the second", async () => {
    const plan = planOf(`<or name="x"><data-in dataset="a" wait="30"/>${b}</or>`);
    expect(await check(plan, "b/0110 b/0109", 29)).toMatchObject({ ready: false, recheckAt: 30 * MINUTE });
    expect((await check(plan, "b/0110 b/0109", 30)).inputs.x).toEqual(uris("b/0110 b/0109"));
    expect((await check(plan, "a/0110 a/0109", 1)).inputs.x).toEqual(uris("a/0110 a/0109"));
  });

  it("waits for all before it settles for min", async () => {
    const plan = planOf('<data-in name="x" dataset="a" min="1" wait="30"/>');
    expect((await check(plan, "a/0109", 29)).ready).toBe(false);
    expect((await check(plan, "a/0109", 30)).inputs.x).toEqual(uris("a/0109"));
  });

  it("applies min to latest", async () => {
    const plan = firstPlan({
      inputs: input("a", range("latest(-4)", "latest(0)")),
      logic: '<data-in name="x" dataset="a" min="2"/>',
    });
    expect((await check(plan, "a/0102")).ready).toBe(false);
    expect((await check(plan, "a/0102 a/0107")).inputs.x).toEqual(uris("a/0107 a/0102"));
  });

  it("is shown unresolved in a dry run", () => {
    expect(planOf(`<or name="x">${a}${b}</or>`).workflow().configuration.get("data")).toBe(call("dataIn('x')"));
  });

  it("combines only inputs that line up", () => {
    const uneven = input("a", twoDays) + input("b", instance("current(0)"));
    expect(() => firstPlan({ inputs: uneven, logic: `<combine>${a}${b}</combine>` })).toThrow("E1028");
  });
});
