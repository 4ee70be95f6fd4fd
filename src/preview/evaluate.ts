import { Checkout } from "../app/checkout.ts";
import type { Entry } from "../app/entry.ts";
import { checkoutFiles } from "../app/files.ts";
import { loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findOrRefuse } from "../app/missing.ts";
import type { Properties } from "../config/properties.ts";
import type { Settings } from "../config/settings.ts";
import { UsageError } from "../diagnostics/failures.ts";
import type { Text } from "../diagnostics/text.ts";
import { evaluateText } from "../el/located.ts";
import { workflowEnvironment } from "../el/workflow-functions.ts";
import { slotAt } from "../schedule/choice.ts";
import { evaluateInAction } from "../schedule/evaluate.ts";
import { withFileFacts } from "../storage/file-facts.ts";
import type { Storage } from "../storage/file-system.ts";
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
