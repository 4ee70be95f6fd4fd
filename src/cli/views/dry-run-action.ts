import { printable } from "../../diagnostics/render.ts";
import { MOST_MISSES } from "../../preview/bounded-search.ts";
import type { GivenUp } from "../../preview/check-inputs.ts";
import { condense } from "../../preview/condense.ts";
import type { DescribedAction } from "../../preview/description.ts";
import type { Mark } from "../../preview/marks.ts";
import { count, withCommas } from "../../preview/wording.ts";
import type { Schedule } from "../../schedule/schedule.ts";
import { formatInstant, parseInstant } from "../../time/format.ts";
import { type Page, prose } from "./dry-run-page.ts";
import { oneLine } from "./layout.ts";

type Row = readonly [label: string, name: string, value: string];

/** Of the properties it shows those that differ from the action before, and that do not just repeat an event. */
export function actionLines(
  action: DescribedAction,
  previous: DescribedAction | undefined,
  schedule: Schedule,
  page: Page,
): string[] {
  const { inputs, outputs, configuration, check, marks, appPath } = action;
  const events = new Map(
    [...Object.entries(outputs), ...Object.entries(inputs)].flatMap(([name, uris]) =>
      uris.length > 0 ? [[uris.join(","), name]] : [],
    ),
  );
  const properties = Object.entries(configuration).filter(
    ([name, value]) => !previous || (previous.configuration[name] !== value && !events.has(value)),
  );
  const rows: Row[] = [
    ...Object.keys(inputs).flatMap((name) => inputValues(action, name).map((value): Row => ["in", name, value])),
    ...(check?.missing.length ? [["missing", "", missingWords(check.missing)] as const] : []),
    ...(check?.nearMiss ? [["", "", check.nearMiss] as const] : []),
    ...Object.entries(outputs).map(([name, uris]): Row => ["out", name, condense(uris)]),
    ...properties.map(([name, value]): Row => ["set", name, events.has(value) ? `<${events.get(value)}>` : value]),
    ...(previous?.appPath === appPath ? [] : [["runs", "", appPath] as const]),
  ];
  const warnings = [...marks.map(markWords), ...(check?.gaveUp ?? []).map(gaveUpWords)];
  return [
    heading(action, schedule, page),
    ...warnings.flatMap((warning) => prose(warning, page, "  ! ").map((line) => page.colour.yellow(line))),
    ...aligned(rows, page),
  ];
}

function heading(
  { number, nominalTime, localTime, check }: DescribedAction,
  schedule: Schedule,
  { colour }: Page,
): string {
  const { timeZone, processingZone } = schedule;
  const time = parseInstant(nominalTime, processingZone) as number;
  const isElsewhere = timeZone.offsetAt(time) !== 0 || timeZone.id.includes("/");
  return [
    colour.bold(`@${number}  ${nominalTime}`),
    processingZone.offsetAt(time) !== 0 && formatInstant(time),
    isElsewhere && `${localTime} ${timeZone.id}`,
    check && (check.ready ? colour.green("ready") : colour.yellow(check.gaveUp ? "unknown" : "waiting")),
  ]
    .filter(Boolean)
    .join("  ");
}

/** One for each range, so that `..` never hides a hole. */
function inputValues({ inputs, ranges, resolved, unresolved }: DescribedAction, name: string): string[] {
  const [uris = [], own = []] = [inputs[name], ranges[name]];
  // What `latest` and `future` have found comes first.
  let next = uris.length - own.reduce((sum, range) => sum + range.count, 0);
  const found = resolved?.[name] ?? uris.slice(0, next);
  const fixed = own.map((range) => {
    next += range.count;
    return condense(uris.slice(next - range.count, next));
  });
  const lookups = unresolved?.[name] && `${unresolved[name]}${found.length > 0 ? " is" : ""}`;
  const values = [[lookups, condense(found)].filter(Boolean).join(" "), ...fixed].filter(Boolean);
  return values.length > 0 ? values : ["(no instance)"];
}

/** They need not be in a row, or of one dataset. The calendar shows them all. */
function missingWords(flags: readonly string[]): string {
  return flags.length > 1 ? `${flags[0]} and ${withCommas(flags.length - 1)} more` : (flags[0] ?? "");
}

function gaveUpWords({ input, lookup, at }: GivenUp): string {
  const misses = count(MOST_MISSES, "missing instance");
  return printable(`gave up on ${lookup} of ${input} after ${misses}, at ${at}. A run would search on`);
}

function markWords(mark: Mark): string {
  if (mark.kind === "clock-change") {
    const when = mark.ahead
      ? `go from ${mark.from} to ${mark.to} after`
      : `went from ${mark.from} to ${mark.to} before`;
    return `${mark.hours}-hour day: on ${mark.day} the clocks in ${mark.zone} ${when} this action`;
  }
  if (mark.kind === "dropped") {
    return `dropped: ${count(mark.instances, "instance")} of ${printable(mark.event)}, before the dataset begins at ${mark.firstInstance}`;
  }
  const { kind, dataset, instances, from, to, usually } = mark;
  const which = `${count(instances, "instance")} of ${printable(dataset)} (${from === to ? from : `${from} to ${to}`})`;
  const who =
    kind === "gap" ? "neither this action nor the one before reads" : "this action and the one before both read";
  return `${kind}: ${who} ${which}${usually === undefined ? "" : `, where it is usually ${usually}`}`;
}

/** A value that does not fit beside its name goes under it. */
function aligned(rows: readonly Row[], page: Page): string[] {
  const widest = (column: 0 | 1): number => rows.reduce((most, row) => Math.max(most, row[column].length), 0);
  const [labels, names] = [widest(0), widest(1)];
  return rows.flatMap(([label, name, whole]) => {
    const value = oneLine(whole, 400);
    const start = `  ${page.colour.dim(label.padEnd(labels))}  `;
    if (labels + names + value.length + 6 <= page.columns)
      return `${start}${printable(name).padEnd(names)}  ${value}`.trimEnd();
    if (name === "") return prose(value, page, start, labels + 4);
    return [start + printable(name), ...prose(value, page, "    ")];
  });
}
