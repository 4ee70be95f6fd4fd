import type { Value } from "./value.ts";

/** The places that differ in what an expression may use, in the words that messages have for them. */
export const SCOPES = {
  "workflow-submit": "an application's name",
  workflow: "a workflow's nodes",
  "workflow-sla": "a workflow's <sla:info>",
  "coordinator-attribute": "a coordinator's attributes, controls and paths",
  frequency: "a frequency",
  timeout: "a coordinator's <timeout>",
  "initial-instance": "a dataset's initial-instance",
  "uri-template": "a dataset's <uri-template>",
  instance: "<instance>, <start-instance> and <end-instance>",
  "coordinator-action": "the <configuration> of a coordinator's action",
  "coordinator-sla": "a coordinator's <sla:info>",
  bundle: "a bundle",
} as const;

export type Scope = keyof typeof SCOPES;

/** What an argument is coerced to before the call. */
export type ParameterType = "string" | "int" | "map" | "any";

export interface FunctionEntry {
  /** With its prefix: `wf:conf`. */
  readonly name: string;
  readonly parameters: readonly { readonly name: string; readonly type: ParameterType }[];
  readonly scopes: readonly Scope[];
}

export interface ConstantEntry {
  readonly value: Value;
  readonly scopes: readonly Scope[];
}

const ACTION_AND_SLA: readonly Scope[] = ["coordinator-action", "coordinator-sla"];
const COORDINATOR: readonly Scope[] = [
  "coordinator-attribute",
  "frequency",
  "initial-instance",
  "uri-template",
  "instance",
  ...ACTION_AND_SLA,
];

/** A parameter is a string unless it says otherwise. */
const SIGNATURES: readonly (readonly [scopes: readonly Scope[], signatures: string])[] = [
  [
    ["workflow"],
    `firstNotNull(first:any, second:any) concat(first, second) replaceAll(text, regex, replacement)
     appendAll(text, suffix, delimiter) trim(text) timestamp() urlEncode(text)
     toJsonStr(map:map) toPropertiesStr(map:map) toConfigurationStr(map:map)
     wf:id() wf:name() wf:appPath() wf:conf(name) wf:user() wf:group() wf:callback(status) wf:run()
     wf:transition(node) wf:lastErrorNode() wf:errorCode(node) wf:errorMessage(node) wf:actionData(node)
     wf:actionExternalId(node) wf:actionTrackerUri(node) wf:actionExternalStatus(node)
     fs:exists(path) fs:isDir(path) fs:dirSize(path) fs:fileSize(path) fs:blockSize(path)
     hadoop:counters(node) hcat:exists(uri)`,
  ],
  [["workflow", "timeout", ...COORDINATOR], "hadoop:conf(address, name)"],
  [COORDINATOR, "coord:conf(name) coord:user()"],
  [["frequency", "timeout"], "coord:minutes(n:int) coord:hours(n:int) coord:days(n:int) coord:months(n:int)"],
  [["frequency", "instance"], "coord:endOfDays(n:int) coord:endOfWeeks(n:int) coord:endOfMonths(n:int)"],
  [
    ["instance"],
    `coord:current(n:int) coord:currentRange(start:int, end:int) coord:offset(n:int, unit) coord:absolute(time)
     coord:latest(n:int) coord:latestRange(start:int, end:int)
     coord:future(n:int, limit:int) coord:futureRange(start:int, end:int, limit:int)
     coord:hoursInDay(n:int) coord:daysInMonth(n:int) coord:tzOffset()`,
  ],
  [
    ["initial-instance", "instance", ...ACTION_AND_SLA],
    "coord:dateOffset(time, n:int, unit) coord:dateTzOffset(time, zone)",
  ],
  [["instance", ...ACTION_AND_SLA], "coord:formatTime(time, pattern) coord:epochTime(time, inMilliseconds)"],
  [
    ACTION_AND_SLA,
    `coord:nominalTime() coord:actualTime() coord:actionId() coord:name() coord:dataOut(event)
     coord:databaseOut(event) coord:tableOut(event) coord:dataOutPartitions(event)
     coord:dataOutPartitionValue(event, partition)`,
  ],
  [
    ["coordinator-action"],
    `coord:dataIn(event) coord:databaseIn(event) coord:tableIn(event) coord:dataInPartitions(event, type)
     coord:dataInPartitionFilter(event, type) coord:dataInPartitionMin(event, partition)
     coord:dataInPartitionMax(event, partition)`,
  ],
  [["bundle"], "bundle:conf(name)"],
];

function readSignatures(scopes: readonly Scope[], signatures: string): [string, FunctionEntry][] {
  return Array.from(signatures.matchAll(/([\w:]+)\((.*?)\)/g), ([, name = "", list = ""]) => {
    const parameters = Array.from(list.matchAll(/(\w+)(?::(\w+))?/g), ([, name = "", type = "string"]) => ({
      name,
      type: type as ParameterType,
    }));
    return [name, { name, parameters, scopes }];
  });
}

export const FUNCTIONS: ReadonlyMap<string, FunctionEntry> = new Map(
  SIGNATURES.flatMap(([scopes, signatures]) => readSignatures(scopes, signatures)),
);

function constants(scopes: readonly Scope[], values: Record<string, Value>): [string, ConstantEntry][] {
  return Object.entries(values).map(([name, value]) => [name, { value, scopes }]);
}

/** A variable of the same name wins over a constant. */
export const CONSTANTS: ReadonlyMap<string, ConstantEntry> = new Map([
  ...constants(["workflow"], {
    KB: 2 ** 10,
    MB: 2 ** 20,
    GB: 2 ** 30,
    TB: 2 ** 40,
    PB: 2 ** 50,
    RECORDS: "org.apache.hadoop.mapred.Task$Counter",
    MAP_IN: "MAP_INPUT_RECORDS",
    MAP_OUT: "MAP_OUTPUT_RECORDS",
    REDUCE_IN: "REDUCE_INPUT_RECORDS",
    REDUCE_OUT: "REDUCE_OUTPUT_RECORDS",
    GROUPS: "REDUCE_INPUT_GROUPS",
  }),
  ...constants(["workflow-sla", "coordinator-sla"], { MINUTES: 1, HOURS: 60, DAYS: 24 * 60 }),
  // At submission these stand for themselves, so that they last until an instance gives them values.
  ...constants(["uri-template", "coordinator-attribute"], {
    YEAR: "${YEAR}",
    MONTH: "${MONTH}",
    DAY: "${DAY}",
    HOUR: "${HOUR}",
    MINUTE: "${MINUTE}",
  }),
]);

export function functionIn(scope: Scope, name: string): FunctionEntry | undefined {
  const entry = FUNCTIONS.get(name);
  return entry?.scopes.includes(scope) ? entry : undefined;
}

export function constantIn(scope: Scope, name: string): Value | undefined {
  const entry = CONSTANTS.get(name);
  return entry?.scopes.includes(scope) ? entry.value : undefined;
}

export function signatureOf({ name, parameters }: FunctionEntry): string {
  return `${name}(${parameters.map((parameter) => parameter.name).join(", ")})`;
}
