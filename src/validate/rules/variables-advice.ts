// Why a property is not set, as far as the chain of jobs shows it, and what to do.
import { basename, relative, sep } from "node:path";
import { entryNamed } from "../../config/properties.ts";
import { didYouMean } from "../../diagnostics/near-names.ts";
import { displayPath } from "../../diagnostics/render.ts";
import { ancestry, cutOff, entriesAlong, type Lineage, placeOf } from "../lineage.ts";

/** `others` are names that are no slip for this one. `near` is a suggestion that the caller already has. */
export function adviseOn(name: string, lineage: Lineage, others: readonly string[] = [], near?: string): string {
  const candidates = [...lineage.values.properties.keys()].filter((key) => !others.includes(key));
  const slip = near ?? didYouMean(name, candidates);
  const advice = withheld(name, lineage) ?? emptied(name, lineage) ?? `${slip ?? ""} ${remedy(name, lineage)}`;
  const chain = ancestry(lineage).reverse();
  const through = chain.length > 1 ? ` Reached through ${chain.map(({ path }) => displayPath(path)).join(" -> ")}` : "";
  return advice.trim() + through;
}

/** How to tell `validate` about a value that the application gets when it is submitted. */
function fromSubmission(name: string, lineage: Lineage): string {
  const { path, settingsFolder } = ancestry(lineage).at(-1) as Lineage;
  const pattern = relative(settingsFolder ?? "", path).replaceAll(sep, "/");
  const setting = JSON.stringify({ [pattern]: { [name]: "VALUE" } });
  return `If it is given with -D at submission, say so in oozie.config.json: "properties": ${setting}.`;
}

function withheld(name: string, lineage: Lineage): string | undefined {
  for (let level = cutOff(lineage); level?.parent; level = cutOff(level.parent)) {
    if (!level.parent.values.properties.has(name) || entryNamed(level.entries, name)) continue;
    return `${basename(level.parent.path)} has it and does not pass it on: add <propagate-configuration/> to ${callOf(level)}, or set it in that action's <configuration>.`;
  }
  return undefined;
}

function emptied(name: string, lineage: Lineage): string | undefined {
  const entry = entryNamed(entriesAlong(lineage), name);
  return (
    entry && `It is set at ${placeOf(entry)}, but its value is empty, and to Oozie that is not set. Give it a value.`
  );
}

function remedy(name: string, lineage: Lineage): string {
  const level = cutOff(lineage);
  if (level) return `Set it in the <configuration> of ${callOf(level)}.`;
  const where = lineage.call ? `the <configuration> of ${callOf(lineage)}, or in ` : "";
  return `Set it in ${where}the job's properties. ${fromSubmission(name, lineage)}`;
}

function callOf({ call, parent }: Lineage): string {
  return `the action "${call?.node.name}" in ${displayPath(parent?.path ?? "")}`;
}
