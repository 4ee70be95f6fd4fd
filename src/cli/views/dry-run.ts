import { printable } from "../../diagnostics/render.ts";
import type { DescribedAction, Overview } from "../../preview/description.ts";
import type { CoordinatorPreview, Preview } from "../../preview/dry-run.ts";
import type { UsualSeam } from "../../preview/seams.ts";
import { count, duration, withCommas } from "../../preview/wording.ts";
import type { Controls, Execution, Schedule } from "../../schedule/schedule.ts";
import { formatInstant } from "../../time/format.ts";
import { actionLines } from "./dry-run-action.ts";
import { calendarLines } from "./dry-run-calendar.ts";
import { type Page, prose } from "./dry-run-page.ts";
import { workflowLines } from "./dry-run-workflow.ts";

const BACKLOG_ORDER: Readonly<Record<Execution, string>> = {
  FIFO: "oldest first",
  LIFO: "newest first of those let in by the throttle",
  LAST_ONLY: "and LAST_ONLY skips all but the newest",
  NONE: "and NONE skips those that are late",
};

const paragraph = (lines: readonly string[]): string => `${lines.join("\n")}\n`;

/** In pieces. It shows `most` actions of each coordinator. */
export async function* dryRunText(preview: Preview, most: number, page: Page): AsyncGenerator<string> {
  if (preview.kind === "workflow") yield paragraph(workflowLines(preview, page));
  else if (preview.kind === "coordinator") yield* coordinatorText(preview, most, page);
  else {
    const { name, kickOffTime, coordinators, skipped } = preview;
    const members = count(coordinators.length + skipped.length, "coordinator");
    yield paragraph([
      `${page.colour.bold(`Bundle ${printable(name)}`)}: ${members}${kickOffTime ? `, from ${kickOffTime}` : ""}`,
      ...skipped.flatMap((member) => prose(`${printable(member.name)} is not shown: ${member.why}`, page, "  ", 4)),
    ]);
    for (const coordinator of coordinators) {
      yield "\n";
      yield* coordinatorText(coordinator, most, page);
    }
  }
}

async function* coordinatorText(preview: CoordinatorPreview, most: number, page: Page): AsyncGenerator<string> {
  const { overview, actions, calendars } = preview.describe();
  yield paragraph([
    page.colour.bold(`Coordinator ${printable(preview.name)}`),
    ...summary(preview, overview).flatMap((line) => prose(line, page, "  ", 4)),
  ]);
  let shown = 0;
  let first: DescribedAction | undefined;
  let previous: DescribedAction | undefined;
  for await (const action of actions) {
    yield `\n${paragraph(actionLines(action, previous, preview.schedule, page))}`;
    first ??= action;
    previous = action;
    if (++shown >= most) break;
  }
  const closing = closingWords(preview, overview, shown, shown >= most);
  if (closing) yield `\n${paragraph(prose(closing, page))}`;
  if (!first) return;
  for (const calendar of calendars() ?? []) yield `\n${paragraph(calendarLines(calendar, page))}`;
  const workflow = await preview.workflow();
  if (workflow) yield `\n${paragraph(workflowLines(workflow, page, `, for @${first.number}`))}`;
}

function summary({ schedule, total }: CoordinatorPreview, { inWords, dueAtOnce, usualSeams }: Overview): string[] {
  const { frequency, start, end, processingZone, controls } = schedule;
  const [from, until] = [start, end].map((time) => formatInstant(time, processingZone));
  return [
    inWords,
    ...(frequency.unit === "CRON" ? [`as cron: ${printable(frequency.text)}`] : []),
    `from ${from} until ${until}: ${count(total, "action")}`,
    backlog(dueAtOnce, total, schedule),
    controlWords(controls),
    ...usualSeams.map(usualWords),
  ];
}

function backlog(due: number, total: number, { controls }: Schedule): string {
  if (due === 0) return "none is due yet on submission";
  if (due === 1) return "1 is due on submission";
  return `${due === total ? "all " : ""}${withCommas(due)} are due at once on submission, ${BACKLOG_ORDER[controls.execution]}`;
}

function controlWords({ timeout, concurrency, execution, throttle }: Controls): string {
  const waits = timeout < 0 ? "no timeout" : `timeout ${duration(timeout)}`;
  return `${waits}, concurrency ${Number.isFinite(concurrency) ? concurrency : "unlimited"}, ${execution}, throttle ${throttle}`;
}

function usualWords({ kind, dataset, instances }: UsualSeam): string {
  const some = `${instances === undefined ? "some instances" : count(instances, "instance")} of ${printable(dataset)}`;
  return kind === "overlap"
    ? `sliding window: an action shares ${some} with the one before`
    : `regular gap: ${some} between one action and the next ${instances === 1 ? "is" : "are"} not read`;
}

function closingWords(
  preview: CoordinatorPreview,
  { dstZones }: Overview,
  shown: number,
  isFull: boolean,
): string | undefined {
  const advice = "Choose with --limit, --from, --to, --at or --action.";
  // Counting the actions around clock changes would mean finding every change until the end.
  if (dstZones) {
    if (shown === 0) return `The clocks do not change in ${dstZones.join(" or ")} during these actions.`;
    return `${count(shown, "action")} around clock changes.${isFull ? " For later ones, use --from or --limit." : ""}`;
  }
  const { chosen, total } = preview;
  if (shown === total) return undefined;
  if (shown === chosen) return `${withCommas(chosen)} of ${count(total, "action")}.`;
  return `The first ${shown} of ${count(chosen, chosen === total ? "action" : "chosen action")}. ${advice}`;
}
