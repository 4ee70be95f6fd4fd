import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readEntry } from "../app/entry.ts";
import { loadSettings } from "../config/settings.ts";
import { errnoOf, Refusal } from "../diagnostics/failures.ts";
import { Source } from "../diagnostics/source.ts";
import type { Choice } from "../schedule/choice.ts";
import { simulationJson, simulationLines } from "../simulation/json.ts";
import { loadPipeline } from "../simulation/pipeline.ts";
import { readScenario } from "../simulation/read-scenario.ts";
import { UNEVENTFUL } from "../simulation/scenario.ts";
import { simulate } from "../simulation/simulate.ts";
import type { PropertyOptions, SettingsOptions } from "./options.ts";
import { note, print, printDiagnostics, stderrColour, stdoutColour } from "./terminal.ts";
import { ganttPage } from "./views/gantt.ts";
import { simulationText } from "./views/simulation.ts";

export interface SimulateOptions extends PropertyOptions, SettingsOptions, Choice {
  readonly scenario?: string;
  readonly format: "text" | "json" | "jsonl";
  readonly html?: string;
}

const CHART_MARK = "<!-- Made by oozie simulate -->\n";

/** Gives the exit status. */
export async function simulateCommand(app: string, options: SimulateOptions): Promise<number> {
  const { format, html } = options;
  if (html !== undefined) refuseChartFile(html);
  const settings = loadSettings(process.cwd(), options);
  const entry = readEntry(app, options, settings);
  const pipeline = await loadPipeline(entry, settings, options);
  const scenario = options.scenario === undefined ? UNEVENTFUL : readScenario(sourceOf(options.scenario), pipeline);
  const simulation = await simulate(pipeline, scenario);

  const { zone } = pipeline.runtime;
  if (html !== undefined) writeFileSync(html, ganttPage(simulation, zone) + CHART_MARK);
  if (format === "json") process.stdout.write(simulationJson(simulation, zone));
  else if (format === "jsonl") process.stdout.write(simulationLines(simulation, zone, entry.kind === "bundle"));
  else print(simulationText(simulation, { colour: stdoutColour, width: process.stdout.columns || 100, zone }));

  printDiagnostics(pipeline.errors);
  for (const text of simulation.notes ?? []) note(`${stderrColour.bold("note")}: ${text}`);
  const unmet = simulation.expectations.filter(({ met }) => !met);
  if (format !== "text") for (const { text, instead } of unmet) note(`not met: ${text} (${instead})`);
  return unmet.length > 0 || pipeline.errors.length > 0 ? 1 : 0;
}

function sourceOf(file: string): Source {
  try {
    return Source.read(resolve(file));
  } catch (thrown) {
    if (!["ENOENT", "EISDIR", "ENOTDIR"].includes(errnoOf(thrown) ?? "")) throw thrown;
    throw new Refusal(`there is no scenario file "${file}"`);
  }
}

/** Only an earlier chart is replaced, so that a slip such as `--html job.properties` loses nothing. */
function refuseChartFile(file: string): void {
  const path = resolve(file);
  if (!existsSync(`${dirname(path)}/`)) throw new Refusal(`--html "${file}" is in a folder that does not exist`);
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found || (!found.isDirectory() && (found.size === 0 || readFileSync(path, "utf8").endsWith(CHART_MARK)))) return;
  throw new Refusal(`--html would replace "${file}", which is not a chart`, {
    hint: "Name a new file, as in chart.html.",
  });
}
