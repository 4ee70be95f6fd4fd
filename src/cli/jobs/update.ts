import { printable } from "../../diagnostics/render.ts";
import { Desk } from "../../jobs/desk.ts";
import { findJob, requireKind } from "../../jobs/lookup.ts";
import { summonEngine } from "../../jobs/owner.ts";
import { applyUpdate, planUpdate } from "../../jobs/update.ts";
import type { PropertyOptions } from "../options.ts";
import { stdoutColour as colour, note, print, printJson } from "../terminal.ts";
import type { StateOptions } from "./options.ts";
import { givenProperties } from "./properties.ts";
import { openState } from "./state.ts";

export interface UpdateOptions extends StateOptions, PropertyOptions {
  readonly dryRun?: boolean;
}

export async function update(reference: string, options: UpdateOptions): Promise<void> {
  const desk = new Desk(openState(options));
  const job = requireKind(findJob(desk.store, reference), "coordinator", "update");
  // A file replaces the properties, as in Oozie. -D alone adds to them.
  const kept = options.config ? new Map([["user.name", job.user]]) : desk.library.application(job).properties;
  const planned = await planUpdate(desk, job, new Map([...kept, ...givenProperties(options, kept)]));
  const applied = !options.dryRun && planned.diff !== "";
  if (applied) {
    desk.request((changes) => applyUpdate(changes, planned));
    summonEngine(desk.store);
  }
  if (options.format === "json") printJson({ coordJobId: job.id, applied, diff: planned.diff });
  else if (planned.diff !== "") print(paintDiff(planned.diff));
  if (applied) note(`Updated ${job.id}. The actions made so far keep the old definition, until \`rerun --refresh\`.`);
  else note(planned.diff === "" ? "Nothing differs." : "Nothing was changed (--dry-run).");
}

export function paintDiff(diff: string): string {
  return printable(diff.trimEnd())
    .replace(/^\+.*/gm, (line) => colour.green(line))
    .replace(/^-.*/gm, (line) => colour.red(line));
}
