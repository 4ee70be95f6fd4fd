import { Checkout } from "../app/checkout.ts";
import type { Entry } from "../app/entry.ts";
import { checkoutFiles } from "../app/files.ts";
import { loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findOrRefuse } from "../app/missing.ts";
import type { Properties } from "../config/properties.ts";
import type { Settings } from "../config/settings.ts";
import { Refusal, UsageError } from "../diagnostics/failures.ts";
import type { Text } from "../diagnostics/text.ts";
import { evaluateText } from "../el/located.ts";
import { workflowEnvironment } from "../el/workflow-functions.ts";
import { evaluateInAction } from "../schedule/evaluate.ts";
import type { Schedule, Slot } from "../schedule/schedule.ts";
import { withFileFacts } from "../storage/file-facts.ts";
import type { Storage } from "../storage/file-system.ts";
import { formatInstant, parseInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { unstartedWorkflow } from "./unstarted.ts";

export interface Evaluating {
  readonly settings: Settings;
  readonly storage: Storage;
  readonly now: Instant;
}

/** The value that a workflow with these properties would compute. */
export async function evaluateInWorkflow(
  text: Text,
  { name, properties }: { readonly name: string; readonly properties: Properties },
  { settings, storage, now }: Evaluating,
): Promise<string> {
  return withFileFacts(storage, (files) =>
    evaluateText(text, workflowEnvironment(unstartedWorkflow(name, properties, settings.site, now, files))),
  );
}

/** In a workflow, or in the coordinator action of nominal time `at`: by default the first. */
export async function evaluateInApp(
  text: Text,
  entry: Entry,
  at: string | undefined,
  evaluating: Evaluating,
): Promise<string> {
  const { kind, appPath, appPathText, properties } = entry;
  if (kind === "bundle" || (kind === "workflow" && at !== undefined)) {
    const hint = "Give --app a coordinator, or a workflow without --at.";
    throw new UsageError(`a ${kind} has no coordinator actions of its own to evaluate in`, { hint });
  }
  const { settings, now } = evaluating;
  const loading = { files: checkoutFiles(Checkout.around(entry, settings)), site: settings.site };
  const file = await findOrRefuse(appPath, kind, loading.files, appPathText);
  if (kind === "workflow")
    return evaluateInWorkflow(text, orRefuse(await loadWorkflow(file, properties, loading)), evaluating);
  const { schedule } = orRefuse(await loadCoordinator(file, properties, loading));
  return evaluateInAction(schedule, slotAt(schedule, at), text, now);
}

function slotAt(schedule: Schedule, at: string | undefined): Slot {
  const { start, end, processingZone: zone } = schedule;
  const time = at === undefined ? (schedule.firstSlot()?.nominalTime ?? start) : parseInstant(at, zone);
  if (time === undefined) {
    throw new UsageError(`--at "${at}" is not a time`, { hint: `Write it like ${formatInstant(start, zone)}.` });
  }
  const earlier = schedule.countBefore(Math.max(start, Math.min(time, end)));
  const near = [earlier, earlier + 1]
    .flatMap((number) => (number > 0 && schedule.slotNumbered(number)) || [])
    .filter(({ nominalTime }) => nominalTime < end);
  const slot = near.find(({ nominalTime }) => nominalTime === time);
  if (slot) return slot;
  const times = near.map(({ nominalTime }) => formatInstant(nominalTime, zone));
  throw new Refusal(`the coordinator has no action at ${formatInstant(time, zone)}`, {
    hint: times.length > 0 ? `The nearest: ${times.join(" and ")}.` : "It has none between its start and its end.",
  });
}
