import type { Masker } from "../diagnostics/secrets.ts";
import type { ActionPlan, PlannedEvent, Schedule, WorkflowRequest } from "../schedule/schedule.ts";
import { formatInstant } from "../time/format.ts";
import type { InputCheck } from "./check-inputs.ts";

/** A coordinator action as `--format json` and `jsonl` print it, with secrets masked. */
export interface ActionRecord {
  /** In a bundle: the name of its coordinator. */
  readonly coordinator?: string;
  readonly number: number;
  readonly nominalTime: string;
  readonly inputs: Record<string, string[]>;
  readonly outputs: Record<string, string[]>;
  readonly waitsFor: string[];
  /** The `latest` and `future` instances of each input, which only a look at the data resolves. */
  readonly unresolved?: Record<string, string>;
  /** How many instances of each input lie before its dataset begins. */
  readonly dropped?: Record<string, number>;
  readonly appPath: string;
  readonly configuration: Record<string, string>;
  readonly check?: Pick<InputCheck, "ready" | "missing" | "nearMiss" | "gaveUp">;
}

export function toRecord(
  schedule: Schedule,
  plan: ActionPlan,
  request: WorkflowRequest,
  masker: Masker,
  check?: InputCheck,
): ActionRecord {
  const mask = (text: string): string => masker.text(text);
  const uris = ({ instances }: PlannedEvent): string[] => instances.map(({ uri }) => mask(uri));
  const searched = (event: PlannedEvent): string[] | undefined =>
    event.unresolved ? check?.inputs?.[event.name]?.map(mask) : undefined;
  const waitsFor: string[] = [];
  for (const { instances } of plan.inputs) for (const { flag } of instances) waitsFor.push(mask(flag));
  return {
    number: plan.number,
    nominalTime: formatInstant(plan.nominalTime, schedule.processingZone),
    inputs: byName(plan.inputs, (event) => searched(event) ?? uris(event)) ?? {},
    outputs: byName(plan.outputs, uris) ?? {},
    waitsFor: plan.inputs.length > 1 ? [...new Set(waitsFor)] : waitsFor,
    unresolved: check?.inputs ? undefined : byName(plan.inputs, (event) => event.unresolved),
    dropped: byName(plan.inputs, (event) => event.dropped || undefined),
    appPath: mask(request.appPath),
    configuration: Object.fromEntries(
      Array.from(request.configuration, ([name, value]) => [name, masker.property(name, value)]),
    ),
    check: check && {
      ready: check.ready,
      missing: check.missing.map(mask),
      nearMiss: check.nearMiss && mask(check.nearMiss),
      gaveUp: check.gaveUp?.map((one) => ({ ...one, at: mask(one.at) })),
    },
  };
}

/** Undefined when no event has a value. */
function byName<T>(
  events: readonly PlannedEvent[],
  pick: (event: PlannedEvent) => T | undefined,
): Record<string, T> | undefined {
  const entries: [string, T][] = [];
  for (const event of events) {
    const value = pick(event);
    if (value !== undefined) entries.push([event.name, value]);
  }
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}
