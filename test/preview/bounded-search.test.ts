import { expect, test } from "vitest";
import { boundedSearch, MOST_MISSES } from "../../src/preview/bounded-search.ts";
import { dataset, firstPlan, input, instance, scheduleOf } from "../schedule/support.ts";

const NOW = Date.UTC(2027, 0, 1);

async function latest(isThere) {
  const parts = {
    datasets: dataset("a", { frequency: "60", template: "hdfs://nn/a/${YEAR}/${MONTH}/${DAY}/${HOUR}" }),
    inputs: input("a", instance("latest(0)")),
  };
  const asked = new Set();
  const exists = async (uri) => asked.add(uri) && isThere(uri);
  const [lookup] = firstPlan(parts).inputs[0].lookups;
  const search = await boundedSearch(lookup, scheduleOf(parts).inputs[0].dataset, NOW, exists, NOW);
  return { ...search, requests: asked.size };
}

test("an empty dataset costs a few requests a year", async () => {
  expect(await latest(() => false)).toMatchObject({ complete: false, stoppedAt: undefined, requests: 35 });
});

test("an old instance is found behind absent folders", async () => {
  const flag = "hdfs://nn/a/2021/03/04/05/_SUCCESS";
  const { found, requests } = await latest((uri) => flag.startsWith(uri));
  expect(found.map((one) => one.flag)).toEqual([flag]);
  expect(requests).toBeLessThan(300);
});

test("folders without flags are given up on", async () => {
  const { stoppedAt, requests } = await latest((uri) => !uri.endsWith("_SUCCESS"));
  expect([stoppedAt, requests]).toEqual(["hdfs://nn/a/2026/11/20/09/_SUCCESS", 2 * MOST_MISSES]);
});
