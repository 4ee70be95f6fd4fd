// A coordinator with its properties filled in. Everything here is pure: the same slot always gives the same plan.
import type { Properties } from "../config/properties.ts";
import type { Coordinator, DataEvent, Dataset } from "../definition/model.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import type { XmlElement } from "../xml/element.ts";
import type { Lookup } from "./instance-calls.ts";
import type { Series } from "./series.ts";

export interface Slot {
  /** From 1. */
  readonly number: number;
  readonly nominalTime: Instant;
}

/** These ignore the coordinator's `end`, which `change` can move. */
export interface Timetable {
  /** The first slot at or after `from`, numbered as in the whole. */
  firstSlot(from?: Instant): Slot | undefined;
  nextSlot(slot: Slot): Slot | undefined;
  slotNumbered(number: number): Slot | undefined;
  countBefore(end: Instant): number;
}

export type Execution = "FIFO" | "LIFO" | "LAST_ONLY" | "NONE";

export interface Controls {
  /** In minutes. Negative means never. */
  readonly timeout: number;
  /** Infinity where the definition's is negative. */
  readonly concurrency: number;
  readonly execution: Execution;
  readonly throttle: number;
}

export interface ActionFacts {
  readonly actualTime: Instant;
  readonly actionId: string;
}

export interface Schedule extends Timetable {
  readonly definition: Coordinator;
  readonly properties: Properties;
  readonly name: string;
  readonly start: Instant;
  readonly end: Instant;
  readonly timeZone: Zone;
  readonly processingZone: Zone;
  /** As Oozie's REST reply has them: "1" and "DAY", "60" and "MINUTE", or the expression and "CRON". */
  readonly frequency: { readonly text: string; readonly unit: string };
  readonly controls: Controls;
  /** The workflow's path, as written but with its variables filled in. */
  readonly appPath: string;
  /** Every dataset in force, used or not. */
  readonly datasets: readonly ResolvedDataset[];
  readonly inputs: readonly ResolvedEvent[];
  readonly outputs: readonly ResolvedEvent[];
  /** Without it, an action waits for every input. */
  readonly inputLogic?: InputLogic;
  /** Throws InvalidInput where Oozie fails on materializing. */
  plan(slot: Slot, facts: ActionFacts): ActionPlan;
}

/** A frequency other than cron. Hours are counted in minutes. */
export interface Period {
  readonly amount: number;
  readonly unit: "MINUTE" | "DAY" | "WEEK" | "MONTH";
  /** Whether it was written with `endOfDays`, `endOfWeeks` or `endOfMonths`. */
  readonly endOf: boolean;
}

export interface ResolvedDataset {
  readonly definition: Dataset;
  readonly name: string;
  readonly frequency: Period;
  /** As written. With an `endOf` frequency the first instance is later. */
  readonly initialInstance: Instant;
  readonly timeZone: Zone;
  /** The times of its instances. */
  readonly series: Series;
  /** `_SUCCESS` unless another is written. Empty means that the folder is enough. */
  readonly doneFlag: string;
  /** With properties filled in, and `${YEAR}` and the like left. */
  readonly uriTemplate: string;
  readonly isHCatalog: boolean;
  instanceAt(time: Instant): Instance;
}

export interface ResolvedEvent {
  readonly definition: DataEvent;
  readonly name: string;
  readonly dataset: ResolvedDataset;
  /** The functions that its instances call, such as "coord:current". */
  readonly functions: ReadonlySet<string>;
  readonly nocleanup: boolean;
}

export type InputLogic = LogicGroup | LogicInput;

interface LogicBase {
  readonly element: XmlElement;
  /** For `coord:dataIn`. */
  readonly name?: string;
}

export interface LogicGroup extends LogicBase {
  readonly kind: "and" | "or";
  readonly children: readonly InputLogic[];
}

/** A `<data-in>`, or a `<combine>` of several. */
export interface LogicInput extends LogicBase {
  readonly kind: "input";
  readonly events: readonly string[];
  /** How many instances are enough, where that is not all. */
  readonly min?: number;
  /** Minutes to wait for all of them first. */
  readonly wait?: number;
}

export interface Instance {
  readonly uri: string;
  /** What must exist. For an empty done flag it is `uri`. */
  readonly flag: string;
  readonly time: Instant;
}

export interface PlannedEvent {
  readonly name: string;
  readonly dataset: string;
  readonly instances: readonly Instance[];
  /** How many more were asked for, and lie before the dataset's initial instance. */
  readonly dropped: number;
  /** Its `latest` and `future` instances, as text: only a look at the data can resolve them. */
  readonly unresolved?: string;
  readonly lookups: readonly Lookup[];
  readonly nocleanup: boolean;
}

/** URIs by event and input-logic name. Plain JSON. */
export type ResolvedInputs = Readonly<Record<string, readonly string[]>>;

export type Readiness =
  | {
      readonly ready: true;
      readonly inputs: ResolvedInputs;
      /** The flags that this rests on. */
      readonly confirmed: readonly string[];
    }
  | {
      readonly ready: false;
      /** As Oozie's missingDependencies: the first absent flag, and all that were not yet looked at. */
      readonly missing: readonly string[];
      /** A few flags, found absent. Until `recheckAt`, no arrival but theirs can change the answer. */
      readonly watch: readonly string[];
      /** When an input-logic wait ends, or `latest` and `future` should look again. */
      readonly recheckAt?: Instant;
    };

export type Exists = (flag: string) => Promise<boolean>;

export interface CheckTimes {
  readonly now: Instant;
  readonly waitingSince: Instant;
}

export interface WorkflowRequest {
  readonly appPath: string;
  /** The action's own. Empty values are kept. */
  readonly configuration: Map<string, string>;
  /** All that the workflow is submitted with. It is worked out when first read. */
  readonly properties: Map<string, string>;
}

export interface ActionPlan extends Slot {
  readonly inputs: readonly PlannedEvent[];
  readonly outputs: readonly PlannedEvent[];
  /** Stops at the next missing instance. A rejection of `exists` passes through. */
  checkInputs(exists: Exists, times: CheckTimes): Promise<Readiness>;
  /** Without `inputs`, as a dry run shows it. Throws InvalidInput. */
  workflow(inputs?: ResolvedInputs): WorkflowRequest;
}
