import { Checkout } from "../app/checkout.ts";
import type { Entry } from "../app/entry.ts";
import type { Settings } from "../config/settings.ts";
import type { WorkflowNode } from "../definition/model.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { InvalidInput, Refusal, UsageError } from "../diagnostics/failures.ts";
import { type Runtime, toRuntime } from "../engine/library.ts";
import { type LoadedSubmission, loadSubmission, type Member, setupFor } from "../jobs/submit.ts";
import { type Choice, countChosen, type NumberRange, nextChosen } from "../schedule/choice.ts";
import type { ActionPlan, ResolvedDataset, Schedule, Slot } from "../schedule/schedule.ts";
import { formatWallClock } from "../time/format.ts";
import { DAY, type Instant } from "../time/instant.ts";
import { checkEntry } from "../validate/check.ts";
import { SimulatedFiles } from "./files.ts";
import { SimulatedStorage } from "./storage.ts";

/** The state is in memory, and grows with each action. */
export const MOST_ACTIONS = 50_000;

/** A coordinator or a bundle, ready for one simulation. */
export interface Pipeline extends LoadedSubmission {
  readonly runtime: Runtime & { readonly storage: SimulatedStorage; readonly files: SimulatedFiles };
  readonly isBundle: boolean;
  readonly firstNominalTime: Instant;
  /** Those that are read or written. Coordinators may each have their own of one name. */
  readonly datasets: readonly ResolvedDataset[];
  /** Of every workflow that it reaches. */
  readonly nodes: readonly WorkflowNode[];
  /** The errors in its workflows, which Oozie meets only when an action starts. */
  readonly errors: readonly Diagnostic[];
}

export async function loadPipeline(entry: Entry, settings: Settings, { from, to }: Choice): Promise<Pipeline> {
  if (entry.kind === "workflow") {
    const hint = "Name its coordinator, or see its path with `oozie dryrun`.";
    throw new UsageError("simulate takes a coordinator or a bundle, and this is a workflow", { hint });
  }
  const [storage, files] = [new SimulatedStorage(), new SimulatedFiles(Checkout.around(entry, settings))];
  const runtime = { ...toRuntime(setupFor(entry, settings, {}, {}), storage), storage, files };
  const { coordinators, submit } = await loadSubmission(entry, runtime, { from, to });
  const firstNominalTime = Math.min(...coordinators.flatMap(firstTimeOf));
  const total = coordinators.reduce((sum, { schedule, only }) => sum + countChosen(schedule, only, schedule.end), 0);
  if (total === 0) throw new Refusal(`the bundle has no action${(from ?? to) ? " in that range" : ""}`);
  if (total > MOST_ACTIONS) {
    const soon = formatWallClock(firstNominalTime + 7 * DAY, runtime.zone).split("T")[0];
    throw tooManyActions(`it has ${total.toLocaleString("en-US")} actions`, `Choose a part, as with --to ${soon}.`);
  }

  const { diagnostics, workflows } = await checkEntry(entry, files, settings);
  const paths = new Set(workflows.map(({ workflow }) => workflow.source.path));
  const events = coordinators.flatMap(({ schedule }) => [...schedule.inputs, ...schedule.outputs]);
  return {
    coordinators,
    submit,
    runtime,
    isBundle: entry.kind === "bundle",
    firstNominalTime,
    datasets: [...new Set(events.map(({ dataset }) => dataset))],
    nodes: workflows.flatMap(({ workflow }) => workflow.nodes),
    errors: diagnostics.filter((finding) => isError(finding) && paths.has(finding.span.source.path)),
  };
}

export function tooManyActions(problem: string, hint: string): Refusal {
  return new Refusal(`${problem}, and a simulation takes at most ${MOST_ACTIONS.toLocaleString("en-US")}`, { hint });
}

function firstTimeOf({ schedule, only }: Member): Instant[] {
  const first = nextChosen(schedule, only);
  return first ? [first.nominalTime] : [];
}

/** Of its chosen actions, up to one that cannot be made, where the engine stops too. */
export function* plansOf({ schedule, only }: Member): Generator<ActionPlan> {
  try {
    for (const slot of slotsFrom(nextChosen(schedule, only), schedule, only, schedule.end))
      yield schedule.plan(slot, { actualTime: slot.nominalTime, actionId: "" });
  } catch (thrown) {
    if (!(thrown instanceof InvalidInput)) throw thrown;
  }
}

export function* slotsFrom(
  first: Slot | undefined,
  schedule: Schedule,
  only: readonly NumberRange[] | undefined,
  end: Instant,
): Generator<Slot> {
  let slot = first;
  for (let left = MOST_ACTIONS; left > 0 && slot && slot.nominalTime < end; left--) {
    yield slot;
    slot = nextChosen(schedule, only, slot);
  }
}
