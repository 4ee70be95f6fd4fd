import { join } from "node:path";
import { readEntry } from "../../src/app/entry.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { Source } from "../../src/diagnostics/source.ts";
import { loadPipeline } from "../../src/simulation/pipeline.ts";
import { readScenario } from "../../src/simulation/read-scenario.ts";
import { simulate } from "../../src/simulation/simulate.ts";
import { action, shell, workflow } from "./apps.ts";
import { folderWith } from "./files.ts";

/** Simulates the first of the files. Without a workflow.xml among them it gets one with the node "work". */
export async function simulated(files, scenario = {}, options = {}) {
  const folder = folderWith({ "workflow.xml": workflow(action("work", shell("work"))), ...files });
  const settings = loadSettings(folder, options);
  const entry = readEntry(join(folder, Object.keys(files)[0]), options, settings);
  const pipeline = await loadPipeline(entry, settings, options);
  const text = typeof scenario === "string" ? scenario : JSON.stringify(scenario, undefined, 2);
  return simulate(pipeline, readScenario(new Source(join(folder, "scenario.json"), text), pipeline));
}

const short = (time) => (time === undefined ? "-" : new Date(time).toISOString().slice(8, 16));

/** `STATUS start end` of each action's last run, with times as `DDThh:mm`. */
export function course({ coordinators }, index = 0) {
  return coordinators[index].actions.map(
    ({ status, runs }) => `${status} ${short(runs.at(-1).startTime)} ${short(runs.at(-1).endTime)}`,
  );
}
