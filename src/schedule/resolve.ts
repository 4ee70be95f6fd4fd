// A coordinator's submission. It is synchronous and pure, so a schedule can be rebuilt from stored texts.
import type { Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { Coordinator, DatasetsFile } from "../definition/model.ts";
import { type Diagnostic, error, isError } from "../diagnostics/diagnostic.ts";
import { javaTrim, type Text } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";
import { Cron } from "../time/cron.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { processingZone, UTC } from "../time/zone.ts";
import { resolveAction } from "./action-template.ts";
import { resolveControls } from "./controls.ts";
import { resolveDatasets } from "./datasets.ts";
import { checkTemplates, resolveEvents } from "./events.ts";
import { BAD_ATTRIBUTE, codedAs, Findings, UNCLASSIFIED } from "./findings.ts";
import { type CoordinatorFrequency, coordinatorFrequency } from "./frequency.ts";
import { namesIn, resolveInputLogic } from "./input-logic.ts";
import { withPlan } from "./plan.ts";
import type { Schedule } from "./schedule.ts";
import { Series } from "./series.ts";
import { cronTimetable, periodicTimetable } from "./timetable.ts";

export function includePaths(
  coordinator: Coordinator,
  properties: Properties,
): { paths: { path: string; text: Text }[]; diagnostics: Diagnostic[] } {
  const findings = new Findings(properties, UTC);
  const reads = coordinator.includes.flatMap((text) => findings.attribute(text) ?? []);
  return {
    paths: reads.map(({ value, text }) => ({ path: javaTrim(value), text })),
    diagnostics: findings.diagnostics,
  };
}

/**
 * Makes every check that Oozie makes at submission, and those of its later ones that hold for any action.
 * `properties` already have the defaults of `<parameters>`. There is a schedule only if there is no error.
 */
export function resolveSchedule(
  coordinator: Coordinator,
  includes: readonly DatasetsFile[],
  properties: Properties,
  site: Site,
): { schedule?: Schedule; diagnostics: Diagnostic[] } {
  const findings = new Findings(properties, processingZone(site.text("oozie.processing.timezone")));
  const { diagnostics } = findings;
  checkVersionInBundle(coordinator, findings);
  const name = findings.evaluate(coordinator.name, "workflow-submit", {}, codedAs(UNCLASSIFIED))?.value;
  const frequency = coordinatorFrequency(coordinator.frequency, site, findings);
  const start = findings.date("the start", findings.attribute(coordinator.start));
  const end = findings.date("the end", findings.attribute(coordinator.end));
  const timeZone = findings.zone(coordinator.timezone);
  if (start !== undefined && end !== undefined) checkSpan(coordinator, start, end, frequency, findings);
  const controls = resolveControls(coordinator.controls, site, findings);
  const datasets = resolveDatasets(coordinator, includes, findings);
  const inputs = resolveEvents(coordinator.inputs, datasets, findings);
  const inputLogic = resolveInputLogic(coordinator, findings);
  const outputs = resolveEvents(coordinator.outputs, datasets, findings);
  checkTemplates([...inputs, ...outputs], datasets, findings);
  const action = resolveAction(coordinator, namesIn(inputLogic), findings);

  if (name === undefined || !frequency || start === undefined || end === undefined || !timeZone) return { diagnostics };
  if (diagnostics.some(isError)) return { diagnostics };
  const { recurrence } = frequency;
  const isCron = recurrence instanceof Cron;
  const resolved = {
    ...(isCron ? cronTimetable(recurrence, start) : periodicTimetable(new Series(start, recurrence, timeZone))),
    definition: coordinator,
    properties,
    name,
    start,
    end,
    timeZone,
    processingZone: findings.processingZone,
    frequency: { text: frequency.value, unit: isCron ? "CRON" : recurrence.unit },
    controls,
    appPath: action.appPath,
    datasets: [...datasets.values()].filter((dataset) => dataset !== undefined),
    inputs,
    inputLogic,
    outputs,
  };
  return { schedule: withPlan(resolved, action, site), diagnostics };
}

function checkVersionInBundle({ version, element }: Coordinator, findings: Findings): void {
  if (version !== "0.1" || !findings.properties.has("oozie.bundle.application.path")) return;
  findings.diagnostics.push(
    error("invalid-bundle", element.span, "a bundle cannot run a coordinator of schema 0.1", {
      hint: "Change its xmlns to uri:oozie:coordinator:0.2 or later.",
      oozieCode: "E1319",
    }),
  );
}

function checkSpan(
  coordinator: Coordinator,
  start: Instant,
  end: Instant,
  frequency: CoordinatorFrequency | undefined,
  findings: Findings,
): void {
  const show = (time: Instant): string => formatInstant(time, findings.processingZone);
  if (start >= end) {
    findings.report("empty-schedule", coordinator.end, `the end ${show(end)} is not after the start ${show(start)}`, {
      hint: "Make the end later: no action runs at the end time itself.",
      oozieCode: BAD_ATTRIBUTE,
    });
  }
  if (!(frequency?.recurrence instanceof Cron)) return;
  const first = frequency.recurrence.firstFrom(start);
  if (first !== undefined && (first < end || start >= end)) return;
  const [problem, hint] =
    first === undefined
      ? ["never fires", "Check the day of month against the month."]
      : [`does not fire before the end, ${show(end)}`, `Its first time would be ${show(first)}.`];
  findings.report("empty-schedule", frequency.text, `${quote(frequency.value)} ${problem}`, {
    hint,
    oozieCode: BAD_ATTRIBUTE,
  });
}
