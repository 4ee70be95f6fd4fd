// The words of a comparison, apart from their format. What comes from the user's files is kept apart from ours.

import { diffArrays } from "diff";
import { printable } from "../../diagnostics/render.ts";
import type { ActionGroup, ActionsDiff, Change, Comparison, JobDiff, Stretch } from "../../preview/diff/model.ts";
import { count } from "../../preview/wording.ts";

/** A user's text, on one line and of a bounded length. */
export interface Quoted {
  readonly quoted: string;
}

export type Phrase = readonly (string | Quoted)[];

export interface Line {
  readonly depth: number;
  readonly phrase: Phrase;
  readonly tone?: "heading" | "was" | "now" | "aside";
}

const LONGEST = 400;
const CONTEXT = 30;
const MOST_EDITS = 200;
/** Values up to this length stand on the line of their name. */
const SHORT = 24;

const deeper = (lines: readonly Line[]): Line[] => lines.map((line) => ({ ...line, depth: line.depth + 1 }));
const line = (phrase: Phrase, tone?: Line["tone"]): Line => ({ depth: 0, phrase, tone });

function quote(text: string): Quoted {
  const flat = printable(text)
    .replace(/[\n\u2028\u2029]/g, "\\n")
    .replaceAll("\t", "\\t");
  return { quoted: flat.length > LONGEST ? `${flat.slice(0, LONGEST - 1)}…` : flat || '""' };
}

export function outline(comparison: Comparison): Line[] {
  const { revision, commit, borrowed } = comparison;
  const since: Phrase = [
    quote(revision),
    ...(commit.startsWith(revision) ? [] : [" (", quote(commit.slice(0, 7)), ")"]),
  ];
  const notes = borrowed.map((path) =>
    line([quote(path), " is not in the revision: both sides use the working tree's."], "aside"),
  );
  const [heading, ...rest] = jobLines(comparison, since);
  return [heading as Line, ...deeper(notes), ...rest];
}

function jobLines(job: JobDiff, since?: Phrase): Line[] {
  const { kind, name, changes, actions, workflow, coordinators = [], notCompared = [] } = job;
  const title = `${kind[0]?.toUpperCase()}${kind.slice(1)} `;
  const nodes = (workflow?.nodes ?? []).flatMap((node) => [
    line(["node ", quote(node.name), node.how === "changed" ? "" : ` is ${node.how}`]),
    ...deeper(node.changes.flatMap((change) => (node.how === "changed" ? changeLines(change) : [statement(change)]))),
  ]);
  const inWorkflow = [...(workflow?.changes ?? []).flatMap(changeLines), ...nodes];
  const isUnchanged = ({ status }: JobDiff): number => Number(status === "unchanged");
  return [
    line([title, quote(name), ": ", ...verdict(job, since)], "heading"),
    ...deeper([
      ...(actions ? extent(actions).map((text) => line([text], "aside")) : []),
      ...notCompared.map((part) =>
        line(["Workflow ", quote(part.name), " was not compared: ", quote(part.why)], "aside"),
      ),
      ...changes.flatMap(changeLines),
      ...(actions?.groups.flatMap((group) => groupLines(group, actions)) ?? []),
      ...(workflow?.nominalTime && inWorkflow.length > 0
        ? [line([`workflow of the action at ${workflow.nominalTime}`]), ...deeper(inWorkflow)]
        : inWorkflow),
      ...coordinators.toSorted((a, b) => isUnchanged(a) - isUnchanged(b)).flatMap((member) => jobLines(member)),
    ]),
  ];
}

function isWhole({ status, actions, notCompared = [], coordinators = [] }: JobDiff): boolean {
  const leftOut = status === "not-compared" || actions?.chosen || actions?.stoppedAt || notCompared.length > 0;
  return !leftOut && coordinators.every(isWhole);
}

function verdict(job: JobDiff, since?: Phrase): Phrase {
  const { status, why = "", total } = job;
  const when = since ? [" since ", ...since] : [];
  if (status === "changed") return ["changed", ...when];
  if (status === "unchanged") return ["no change", ...when, isWhole(job) ? "" : " in what was compared"];
  if (status === "not-compared") return ["not compared: ", quote(why)];
  if (status === "broken") return ["could not be loaded at ", ...(since ?? ["the revision"]), ": ", quote(why)];
  return [since ? "new" : status, ...when, total === undefined ? "" : `, with ${count(total, "action")}`];
}

function period({ first, last }: Stretch): string {
  return first === last ? first : `${first} to ${last}`;
}

function extent({ compared, stoppedAt, chosen }: ActionsDiff): string[] {
  const done = compared
    ? `Compared ${count(compared.count, chosen ? "chosen action" : "action")}, ${period(compared)}, and the workflow of the first.`
    : "No action that was looked at is in both versions.";
  return stoppedAt ? [done, `Not compared: ${stoppedAt} and later (see --from, --to and --limit).`] : [done];
}

function groupLines(group: ActionGroup, { compared, stoppedAt, chosen }: ActionsDiff): Line[] {
  const { how, example, instances } = group;
  if (!example) return [line([`${count(group.count, "action")} ${how}: ${period(group)}`])];
  const isAll = group.count > 1 && group.count === compared?.count;
  const which = isAll
    ? `all ${count(group.count, stoppedAt || chosen ? "compared action" : "action")}`
    : `${count(group.count, "action")} (${period(group)})`;
  const what = instances?.same
    ? ` has ${count(instances.now, "instance")}, was ${instances.was}`
    : instances
      ? ` has ${instances.now > instances.was ? "more" : "fewer"} instances`
      : ` ${happening(example)}`;
  const values = valueLines(example);
  const at = group.count > 1 && values.length > 0 ? `. At ${group.first}:` : "";
  return [line([`${which}: `, ...subject(example), what, at]), ...deeper(values)];
}

function subject({ what, name }: Change): Phrase {
  return name ? [`${what} `, quote(name)] : [what];
}

function happening({ was, now, secret }: Change): string {
  if (secret) return "changed (a secret)";
  return was === undefined ? "is added" : now === undefined ? "is removed" : "changed";
}

function statement(change: Change): Line {
  return line([...subject(change), " ", quote(change.now ?? change.was ?? "")]);
}

function changeLines(change: Change): Line[] {
  const { was, now, secret } = change;
  if (was !== undefined && now !== undefined && !secret && Math.max(was.length, now.length) <= SHORT) {
    return [line([...subject(change), " is ", quote(now), ", was ", quote(was)])];
  }
  return [line([...subject(change), ` ${happening(change)}`]), ...deeper(valueLines(change))];
}

function valueLines({ was, now, secret }: Change): Line[] {
  if (secret) return [];
  const [before, after] = was !== undefined && now !== undefined ? aroundDifference(was, now) : [was, now];
  return [
    ...(before === undefined ? [] : [line(["was ", quote(before)], "was")]),
    ...(after === undefined ? [] : [line(["now ", quote(after)], "now")]),
  ];
}

/** Of long texts, leaves out most of what they share, so that every difference can be seen. */
function aroundDifference(was: string, now: string): string[] {
  const words = (text: string): string[] => text.split(/(?<=[ ,/])/);
  const isLong = Math.max(was.length, now.length) > 3 * CONTEXT;
  const parts = isLong && diffArrays(words(was), words(now), { maxEditLength: MOST_EDITS });
  if (!parts) return [was, now];
  const texts = parts.map(({ value, added, removed }, at) => {
    const text = value.join("");
    const [head, tail] = [at > 0 ? text.slice(0, CONTEXT) : "", at < parts.length - 1 ? text.slice(-CONTEXT) : ""];
    return added || removed || text.length <= head.length + tail.length + 1 ? text : `${head}…${tail}`;
  });
  return (["added", "removed"] as const).map((other) => texts.filter((_, at) => !parts[at]?.[other]).join(""));
}
