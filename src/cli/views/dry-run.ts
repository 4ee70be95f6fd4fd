import type { ChalkInstance } from "chalk";
import { displayPath, printable } from "../../diagnostics/render.ts";
import type { ActionRecord } from "../../preview/action-record.ts";
import { condense } from "../../preview/condense.ts";
import type { CoordinatorPreview, Preview, WorkflowPreview } from "../../preview/dry-run.ts";
import type { NodeRecord } from "../../preview/workflow-nodes.ts";
import type { Schedule } from "../../schedule/schedule.ts";
import { formatInstant } from "../../time/format.ts";
import { oneLine, table } from "./layout.ts";

const count = (amount: number, noun: string): string =>
  `${amount.toLocaleString("en-US")} ${noun}${amount === 1 ? "" : "s"}`;
const paragraph = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

/** In pieces. It shows `most` actions of each coordinator. */
export async function* dryRunText(preview: Preview, most: number, colour: ChalkInstance): AsyncGenerator<string> {
  if (preview.kind === "workflow") yield paragraph(workflowLines(preview, colour));
  else if (preview.kind === "coordinator") yield* coordinatorText(preview, most, colour);
  else {
    const { name, kickOffTime, coordinators, skipped } = preview;
    const members = count(coordinators.length + skipped.length, "coordinator");
    yield paragraph([
      `${colour.bold(`Bundle ${printable(name)}`)}: ${members}${kickOffTime ? `, from ${kickOffTime}` : ""}`,
      ...skipped.map((member) => `  ${printable(member.name)} is not shown: ${member.why}`),
    ]);
    for (const coordinator of coordinators) {
      yield "\n";
      yield* coordinatorText(coordinator, most, colour);
    }
  }
}

async function* coordinatorText(
  preview: CoordinatorPreview,
  most: number,
  colour: ChalkInstance,
): AsyncGenerator<string> {
  const { name, schedule, total, chosen } = preview;
  yield paragraph([colour.bold(`Coordinator ${printable(name)}`), ...scheduleLines(schedule)]);
  let shown = 0;
  let previous: ActionRecord | undefined;
  for await (const action of preview.actions()) {
    yield `\n${paragraph(actionLines(action, previous, colour))}`;
    previous = action;
    if (++shown >= most) break;
  }
  const whole = chosen === total ? count(total, "action") : `${chosen} of ${count(total, "action")}`;
  const more =
    shown < chosen ? `, of which the first ${shown} are shown. Choose with --limit, --from, --to or --action.` : ".";
  yield `\n${colour.bold(whole)}${more}\n`;
  const workflow = await preview.workflow();
  if (workflow) yield `\n${paragraph(workflowLines(workflow, colour, ", for the first of them"))}`;
}

function scheduleLines({ frequency, start, end, processingZone, timeZone, controls }: Schedule): string[] {
  const [from, until] = [start, end].map((time) => formatInstant(time, processingZone));
  const every =
    frequency.unit === "CRON"
      ? `at "${frequency.text}"`
      : `every ${count(Number(frequency.text), frequency.unit.toLowerCase())}`;
  const { timeout, concurrency, execution, throttle } = controls;
  const waits = timeout < 0 ? "no timeout" : `timeout ${count(timeout, "minute")}`;
  return [
    `  ${every} from ${from} until ${until} (${timeZone.id})`,
    `  ${waits}, concurrency ${Number.isFinite(concurrency) ? concurrency : "unlimited"}, ${execution}, throttle ${throttle}`,
  ];
}

/** Of the properties it shows those that differ from the action before, and that do not just repeat an event. */
function actionLines(action: ActionRecord, previous: ActionRecord | undefined, colour: ChalkInstance): string[] {
  const { number, nominalTime, inputs, outputs, unresolved, dropped, configuration, check } = action;
  const row = (label: string, name: string, value: string): string[] => [
    `  ${colour.dim(label)}`,
    printable(name),
    oneLine(value, 400),
  ];
  const input = (name: string, uris: readonly string[]): string =>
    [condense(uris), unresolved?.[name], dropped?.[name] && `(${dropped[name]} dropped: before the initial instance)`]
      .filter(Boolean)
      .join(" ");
  const events = new Map(
    [...Object.entries(outputs), ...Object.entries(inputs)].flatMap(([name, uris]) =>
      uris.length > 0 ? [[uris.join(","), name]] : [],
    ),
  );
  const properties = Object.entries(configuration).filter(
    ([name, value]) => !previous || (previous.configuration[name] !== value && !events.has(value)),
  );
  const verdict = check && (check.ready ? colour.green("  ready") : colour.yellow("  waiting"));
  return [
    `${colour.bold(`@${number}  ${nominalTime}`)}${verdict ?? ""}`,
    ...table([
      ...Object.entries(inputs).map(([name, uris]) => row("in", name, input(name, uris))),
      ...(check?.missing.length ? [row("missing", "", condense(check.missing))] : []),
      ...(check?.nearMiss ? [row("", "", check.nearMiss)] : []),
      ...Object.entries(outputs).map(([name, uris]) => row("out", name, condense(uris))),
      ...properties.map(([name, value]) => row("set", name, events.has(value) ? `<${events.get(value)}>` : value)),
      ...(previous?.appPath === action.appPath ? [] : [row("runs", "", action.appPath)]),
    ]),
  ];
}

function workflowLines({ name, path, nodes }: WorkflowPreview, colour: ChalkInstance, which = ""): string[] {
  return [
    `${colour.bold(`Workflow ${printable(name)}`)} (${displayPath(path)})${which}`,
    ...nodes.flatMap((node) => [
      `  ${colour.bold(node.type === "start" ? "start" : node.name)}${colour.dim(routes(node))}`,
      ...details(node).map((line) => `      ${line}`),
    ]),
  ];
}

function routes({ type, transitions }: NodeRecord): string {
  if (type === "start") return ` -> ${transitions[0]}`;
  if (type === "fork" || type === "join") return `  ${type} -> ${transitions.join(", ")}`;
  if (type === "decision" || transitions.length === 0) return `  ${type}`;
  return `  ${type} -> ${transitions[0]}, on error -> ${transitions[1]}`;
}

function details({ steps = [], command, cases, transitions, message, unknown }: NodeRecord): string[] {
  return [
    ...steps.map((step) => oneLine(step, 400)),
    ...(command ? [`$ ${printable(command.map(shellWord).join(" "))}`] : []),
    ...(cases ?? []).map(
      ({ predicate, to, value }) => `if ${oneLine(predicate)}${value ? ` (${oneLine(value)})` : ""} -> ${to}`,
    ),
    ...(cases ? [`else -> ${transitions.at(-1)}`] : []),
    ...(message ? [oneLine(message)] : []),
    ...(unknown ? [`not evaluated: ${oneLine(unknown)}`] : []),
  ];
}

function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
