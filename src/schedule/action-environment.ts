// What the expressions in an action's <configuration> can ask for.
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Implementation } from "../el/environment.ts";
import { fail, quote } from "../el/error.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { formatInstant } from "../time/format.ts";
import type { Zone } from "../time/zone.ts";
import { dateFunctions } from "./date-functions.ts";
import { type Functions, PROPERTY_FUNCTIONS, PropertyEnvironment } from "./findings.ts";
import {
  type Partition,
  partitionFilter,
  partitionOf,
  partitionToExport,
  partitionToStore,
  sortedValues,
} from "./hcatalog.ts";
import { namesIn } from "./input-logic.ts";
import type { ActionFacts, ActionPlan, ResolvedInputs, Schedule } from "./schedule.ts";

export type Direction = "data-in" | "data-out";

export function unknownEvent(name: string, direction: Direction, known: Iterable<string>): never {
  const names = [...known];
  const others =
    names.length > 0 ? `There ${names.length > 1 ? "are" : "is"} ${names.map(quote).join(", ")}.` : "There is none.";
  return fail(`there is no <${direction}> named ${quote(name)}`, didYouMean(name, names) ?? others);
}

export class ActionEnvironment extends PropertyEnvironment {
  constructor(
    readonly schedule: Schedule,
    functions: Functions,
    readonly plan: ActionPlan,
    readonly facts: ActionFacts,
    private readonly resolved: ResolvedInputs | undefined,
  ) {
    super("coordinator-action", schedule.properties, functions);
  }

  /** Undefined where only a look at the data can tell, and there has been none. */
  urisOf(name: string, direction: Direction): readonly string[] | undefined {
    const { resolved, plan, schedule } = this;
    const isInput = direction === "data-in";
    if (isInput && resolved && Object.hasOwn(resolved, name)) return resolved[name];
    const events = isInput ? plan.inputs : plan.outputs;
    const event = events.find((candidate) => candidate.name === name);
    if (event) return event.unresolved === undefined ? event.instances.map(({ uri }) => uri) : undefined;
    const logicNames = isInput ? namesIn(schedule.inputLogic) : [];
    if (logicNames.includes(name)) return undefined;
    return unknownEvent(name, direction, [...events.map((known) => known.name), ...logicNames]);
  }
}

type Reading = (uris: readonly string[], argument: string) => string;

const partitions = (uris: readonly string[]): Partition[] => uris.map(partitionOf);
const ofFirst =
  (read: (partition: Partition, argument: string) => string | undefined): Reading =>
  ([uri], argument) =>
    (uri === undefined ? undefined : read(partitionOf(uri), argument)) ?? "";

/** The functions whose first argument names an event. */
export const EVENT_FUNCTIONS: readonly (readonly [name: string, direction: Direction, read: Reading])[] = [
  ["coord:dataIn", "data-in", (uris) => uris.join(",")],
  ["coord:dataOut", "data-out", (uris) => uris.join(",")],
  ["coord:databaseIn", "data-in", ofFirst(({ database }) => database)],
  ["coord:databaseOut", "data-out", ofFirst(({ database }) => database)],
  ["coord:tableIn", "data-in", ofFirst(({ table }) => table)],
  ["coord:tableOut", "data-out", ofFirst(({ table }) => table)],
  ["coord:dataInPartitionFilter", "data-in", (uris, type) => partitionFilter(partitions(uris), type)],
  ["coord:dataInPartitions", "data-in", (uris, type) => partitionToExport(partitions(uris), type)],
  ["coord:dataInPartitionMin", "data-in", (uris, key) => sortedValues(partitions(uris), key)[0] ?? ""],
  ["coord:dataInPartitionMax", "data-in", (uris, key) => sortedValues(partitions(uris), key).at(-1) ?? ""],
  ["coord:dataOutPartitions", "data-out", ofFirst(partitionToStore)],
  ["coord:dataOutPartitionValue", "data-out", ofFirst(({ values }, key) => values.get(key))],
];

function eventFunction(name: string, direction: Direction, read: Reading): Implementation {
  return function (this: ActionEnvironment, event: string, argument?: string): string {
    const uris = this.urisOf(event, direction);
    if (uris) return read(uris, argument ?? "");
    return `\${${name}('${event}'${argument === undefined ? "" : `, '${argument}'`})}`;
  };
}

/** `zone` is the processing timezone. */
export const actionFunctions: (zone: Zone) => Functions = memoizeWeakly((zone) => {
  return {
    ...PROPERTY_FUNCTIONS,
    ...dateFunctions(zone),
    ...Object.fromEntries(EVENT_FUNCTIONS.map((entry) => [entry[0], eventFunction(...entry)])),
    "coord:nominalTime"(this: ActionEnvironment): string {
      return formatInstant(this.plan.nominalTime, zone);
    },
    "coord:actualTime"(this: ActionEnvironment): string {
      return formatInstant(this.facts.actualTime, zone);
    },
    "coord:actionId"(this: ActionEnvironment): string {
      return this.facts.actionId;
    },
    // Oozie gives the name as written. The workflow's submission then expands any property in it.
    "coord:name"(this: ActionEnvironment): string {
      return this.schedule.definition.name.value;
    },
  };
});
