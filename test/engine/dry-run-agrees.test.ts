import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readEntry } from "../../src/app/entry.ts";
import { storageFiles } from "../../src/app/files.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { DryRun } from "../../src/preview/dry-run.ts";
import { openStorage } from "../../src/storage/open.ts";
import { formatInstant } from "../../src/time/format.ts";
import { action, coordinator, dataset, shell, workflow } from "../support/apps.ts";
import { Rig } from "../support/rig.ts";

const frequencies = [
  "${coord:days(1)}",
  "${coord:hours(7)}",
  "${coord:months(1)}",
  "${coord:endOfDays(2)}",
  "${coord:endOfMonths(1)}",
];
const definitions = fc
  .record({
    frequency: fc.constantFrom(...frequencies, "30 2 * * 2-6"),
    timezone: fc.constantFrom("UTC", "America/Los_Angeles", "Europe/London", "Australia/Lord_Howe"),
    // Around changes of daylight saving, and month ends.
    start: fc.constantFrom(
      "2025-01-31T10:30Z",
      "2025-03-07T10:30Z",
      "2025-03-28T01:00Z",
      "2025-10-03T15:30Z",
      "2025-10-31T08:30Z",
    ),
    every: fc.constantFrom(...frequencies),
    back: fc.integer({ min: -3, max: 0 }),
    controls: fc.record({
      execution: fc.constantFrom("FIFO", "LIFO"),
      throttle: fc.integer({ min: 1, max: 4 }),
      concurrency: fc.integer({ min: 1, max: 3 }),
    }),
  })
  .map(({ every, back, ...rest }) => {
    const datasets = ["feed", "made"].map((name) =>
      dataset(name, { frequency: every, path: "${YEAR}${MONTH}${DAY}${HOUR}" }),
    );
    return coordinator({
      ...rest,
      end: "2026-03-01T00:00Z",
      datasets,
      inputs: { feed: [back, 0] },
      outputs: { made: 0 },
    });
  });

test("a dry run shows what the engine materializes and submits", async () => {
  const agrees = async (definition, first) => {
    const rig = new Rig({ "coordinator.xml": definition, "workflow.xml": workflow(action("work", shell("work"))) });
    const choice = { action: [`${first}-${first + 5}`] };
    const settings = loadSettings(rig.folder);
    const dryRun = new DryRun(
      storageFiles(openStorage({ user: "test" })),
      { site: settings.site, now: rig.clock.now() },
      choice,
    );
    const preview = await dryRun.of(readEntry(join(rig.folder, "app/coordinator.xml"), {}, settings));
    const shown = [];
    for await (const record of preview.actions()) shown.push(record);
    rig.put(...shown.flatMap(({ waitsFor }) => waitsFor.map((flag) => flag.replace("hdfs://nn/data/", ""))));

    const job = await rig.submit("coordinator.xml", choice);
    await rig.pass(10);
    const ran = rig.store.actions.numbered(job.key).map(({ number, nominalTime, workflow }) => ({
      number,
      nominalTime: formatInstant(nominalTime),
      configuration: Object.fromEntries(rig.store.revisions.get(workflow, 0).properties),
    }));
    // As in Oozie, an empty value is not passed on.
    const passed = (values) => Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ""));
    expect(ran).toMatchObject(
      shown.map(({ number, nominalTime, configuration }) => ({
        number,
        nominalTime,
        configuration: passed(configuration),
      })),
    );
    expect([ran.length > 0, rig.status(job)]).toEqual([true, "SUCCEEDED"]);
  };
  await fc.assert(fc.asyncProperty(definitions, fc.integer({ min: 1, max: 3 }), agrees), { seed: 7, numRuns: 40 });
});
