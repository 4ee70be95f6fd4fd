import { parseJson } from "../config/json-file.ts";
import type { Source } from "../diagnostics/source.ts";
import { readChange } from "../jobs/change.ts";
import { readDateRange, readStatuses } from "../jobs/selection.ts";
import { parseNumberRanges } from "../schedule/choice.ts";
import { ACTION_STATUSES } from "../store/statuses.ts";
import type { Zone } from "../time/zone.ts";
import { instancesDuring } from "./arrivals.ts";
import { Field } from "./field.ts";
import type { Pipeline } from "./pipeline.ts";
import {
  COUNTS,
  type Count,
  type Deadline,
  type Expectation,
  type Lateness,
  type NodeFailure,
  type OperatorCommand,
  type Period,
  type Scenario,
  type Scope,
  VERBS,
} from "./scenario.ts";

type Members = ReadonlyMap<string, Field>;

const KEYS = [
  "description",
  "submitted",
  "durations",
  "outputs",
  "decisions",
  "late",
  "failures",
  "outages",
  "commands",
  "expect",
];
const SCOPE = ["coordinator", "action", "from", "to"];
const CHECKS = ["status", "startsBy", "endsBy", "atMost"];
const SELECTION = ["action", "date", "status"];
const RERUN_FLAGS = ["inOrder", "downstream", "failed", "nocleanup", "force"];
const OPTIONS: Readonly<Record<OperatorCommand["verb"], readonly string[]>> = {
  rerun: [...SELECTION, ...RERUN_FLAGS],
  ignore: SELECTION,
  kill: SELECTION,
  suspend: [],
  resume: [],
  change: ["value"],
};

/** Throws InvalidInput at the first mistake, or name that the pipeline does not have. */
export function readScenario(source: Source, pipeline: Pipeline): Scenario {
  const top = new Field(source, parseJson(source)).members(KEYS);
  const each = <T>(key: string, read: (item: Field, pipeline: Pipeline) => T): T[] =>
    (top.get(key)?.items() ?? []).map((item) => read(item, pipeline));
  const byNode = <T>(key: string, read: (field: Field) => T): Map<string, T> =>
    new Map(
      Array.from(top.get(key)?.members() ?? [], ([name, field]) => {
        const [, coordinator, node = ""] = /^(?:(.*)\/)?(.*)$/s.exec(name) ?? [];
        if (coordinator !== undefined) field.known("coordinator", coordinator, namesOf(pipeline));
        if (node !== "*") requireNode(field, node, pipeline);
        return [name, read(field)];
      }),
    );
  const submitted = top.get("submitted")?.time(pipeline.runtime.zone);
  return {
    submitted,
    durations: byNode("durations", (field) => field.duration()),
    outputs: byNode("outputs", (field) =>
      Object.fromEntries(Array.from(field.members(), ([key, value]) => [key, value.text()])),
    ),
    decisions: new Map(
      Array.from(top.get("decisions")?.members() ?? [], ([name, field]) => [name, readWay(field, name, pipeline)]),
    ),
    late: each("late", readLateness),
    failures: each("failures", readFailure),
    outages: each("outages", readOutage),
    commands: each("commands", readCommand),
    expect: each("expect", readExpectation),
  };
}

function namesOf({ coordinators }: Pipeline): string[] {
  return coordinators.map(({ name }) => name);
}

function required(item: Field, key: string): Field {
  return item.members().get(key) ?? item.lacks(`"${key}"`);
}

function requireNode(field: Field, name: string, { nodes }: Pipeline): string {
  const steps = nodes.filter((node) => node.kind === "action" && node.body.name !== "sub-workflow");
  const names = [...new Set(steps.map((node) => node.name))];
  if (!names.includes(name) && nodes.some((node) => node.name === name)) {
    const hint = "Name an action. For a sub-workflow, name one of the actions in it.";
    field.refuse(`node "${name}" does no work of its own`, hint);
  }
  return field.known("node", name, names);
}

function readWay(field: Field, name: string, { nodes }: Pipeline): string {
  const decisions = nodes.filter(({ kind }) => kind === "decision");
  field.known("decision", name, [...new Set(decisions.map((node) => node.name))]);
  const ways = decisions.flatMap((node) => (node.name === name ? node.transitions.map(({ value }) => value) : []));
  return field.oneOf("transition", [...new Set(ways)]);
}

function readPeriod(members: Members, zone: Zone): Period {
  const from = members.get("from")?.time(zone) ?? Number.NEGATIVE_INFINITY;
  const to = members.get("to")?.time(zone) ?? Number.POSITIVE_INFINITY;
  if (to < from) members.get("to")?.refuse('"to" is before "from"');
  return { from, to };
}

function readScope(members: Members, pipeline: Pipeline): Scope {
  const action = members.get("action");
  return {
    ...readPeriod(members, pipeline.runtime.zone),
    coordinator: members.get("coordinator")?.oneOf("coordinator", namesOf(pipeline)),
    action: action?.readBy(() => parseNumberRanges(action.texts())),
  };
}

function readLateness(item: Field, pipeline: Pipeline): Lateness {
  const { zone } = pipeline.runtime;
  const members = item.members(["dataset", "from", "to", "arrives", "by", "after"]);
  const named = required(item, "dataset");
  const dataset = named.oneOf("dataset", [...new Set(pipeline.datasets.map(({ name }) => name))]);
  const [arrives, by, after] = ["arrives", "by", "after"].map((key) => members.get(key));
  if ([arrives, by, after].filter(Boolean).length !== 1) item.lacks('either "arrives", "by" or "after"');
  const lateness = {
    ...readPeriod(members, zone),
    dataset,
    arrives: arrives?.value === "never" ? Number.POSITIVE_INFINITY : arrives?.time(zone),
    by: by?.duration(),
    after: after?.duration(),
  };
  if (instancesDuring(lateness, pipeline.datasets) > 0) return lateness;
  return named.refuse(`dataset "${dataset}" has no instance in that range`, '"from" and "to" are instance times.');
}

function readFailure(item: Field, pipeline: Pipeline): NodeFailure {
  const members = item.members(["node", "code", "message", "times", ...SCOPE]);
  const node = required(item, "node");
  return {
    ...readScope(members, pipeline),
    node: requireNode(node, node.text(), pipeline),
    code: members.get("code")?.text() ?? "JA018",
    message: members.get("message")?.text() ?? "simulated error",
    times: members.get("times")?.count() ?? Number.POSITIVE_INFINITY,
  };
}

function readOutage(item: Field, { runtime }: Pipeline): Period {
  const members = item.members(["from", "to"]);
  if (members.size < 2) item.lacks('"from" and "to"');
  return readPeriod(members, runtime.zone);
}

function readCommand(item: Field, pipeline: Pipeline): OperatorCommand {
  item.members(["at", "command", "coordinator", ...new Set(Object.values(OPTIONS).flat())]);
  const verb = required(item, "command").oneOf("command", VERBS);
  const members = item.members(["at", "command", "coordinator", ...OPTIONS[verb]]);
  const given = (keys: readonly string[]): [string, Field][] => [...members].filter(([key]) => keys.includes(key));
  if (verb === "rerun" && given(SELECTION).length === 0) item.lacks('"action", "date" or "status"');
  const { zone } = pipeline.runtime;
  const { coordinator } = readScope(members, pipeline);
  // Read now, since a command that is refused later only gets a note.
  const [status, date, value] = ["status", "date", "value"].map((key) => members.get(key));
  status?.readBy(() => readStatuses(status.texts(), ACTION_STATUSES));
  date?.readBy(() => date.texts().map((text) => readDateRange(text, zone)));
  const isForBundle = pipeline.isBundle && coordinator === undefined;
  value?.readBy(() => readChange(value.texts(), isForBundle ? "bundle" : "coordinator", zone));
  return {
    at: required(item, "at").time(zone),
    verb,
    coordinator,
    options: Object.fromEntries([
      ...given(SELECTION).map(([key, field]) => [key, field.texts()]),
      ...given(RERUN_FLAGS).map(([key, field]) => [key, field.flag()]),
    ]),
    values: verb === "change" ? required(item, "value").texts() : [],
  };
}

function readExpectation(item: Field, pipeline: Pipeline): Expectation {
  const members = item.members([...CHECKS, ...SCOPE]);
  if (!CHECKS.some((key) => members.has(key))) item.lacks(`one of ${CHECKS.join(", ")}`);
  const deadline = (field: Field | undefined): Deadline | undefined =>
    field && (field.text().includes("-") ? { time: field.time(pipeline.runtime.zone) } : { after: field.duration() });
  const atMost = members.get("atMost");
  const limits = atMost?.members(COUNTS) ?? new Map<string, Field>();
  if (limits.size === 0) atMost?.lacks(`one of ${COUNTS.join(", ")}`);
  return {
    ...readScope(members, pipeline),
    status: members.get("status")?.oneOf("status", ACTION_STATUSES),
    startsBy: deadline(members.get("startsBy")),
    endsBy: deadline(members.get("endsBy")),
    atMost: new Map(Array.from(limits, ([count, field]) => [count as Count, field.count()])),
  };
}
