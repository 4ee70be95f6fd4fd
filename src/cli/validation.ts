// What `oozie validate` does with its options.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { Chalk, type ChalkInstance } from "chalk";
import { InvalidInput, UsageError } from "../diagnostics/failures.ts";
import { printable } from "../diagnostics/render.ts";
import { type Format, RENDERERS } from "../validate/report/formats.ts";
import { buildReport, passes, type Report, type ReportOptions } from "../validate/report/report.ts";
import { renderText } from "../validate/report/text.ts";
import { counted, summaryOf } from "../validate/report/wording.ts";
import { reportFailure } from "./report-failure.ts";
import { note, print, printJson, stdoutColour } from "./terminal.ts";

export interface ValidateOptions extends ReportOptions {
  readonly format: Format;
  readonly output?: string;
  readonly baseline?: string;
  readonly updateBaseline?: boolean;
  readonly watch?: boolean;
  readonly explain?: string | true;
}

interface Outcome {
  readonly report: Report;
  /** Findings in the baseline that are no longer found. */
  readonly fixed: number;
}

const NO_COLOUR = new Chalk({ level: 0 });

/** Gives the exit status. */
export async function validate(paths: readonly string[], options: ValidateOptions): Promise<number> {
  if (options.explain !== undefined) await explain(options.explain, options.format);
  else if (options.updateBaseline) await accept(paths, options);
  else if (options.watch) await keepChecking(paths, options);
  else {
    const outcome = await check(paths, options);
    await show(outcome, paths, options);
    return passes(outcome.report) ? 0 : 1;
  }
  return 0;
}

async function check(paths: readonly string[], options: ValidateOptions): Promise<Outcome> {
  const report = await buildReport(paths, options, process.cwd());
  if (options.baseline === undefined || !report.settings) return { report, fixed: 0 };
  return (await import("../validate/report/baseline.ts")).applyBaseline(report, options.baseline);
}

async function show({ report, fixed }: Outcome, paths: readonly string[], options: ValidateOptions): Promise<void> {
  const { format, output, verbose } = options;
  const text = (colour: ChalkInstance): string => renderText(report, paths, { colour, verbose });
  const formatted = async (colour: ChalkInstance): Promise<string> =>
    format === "text" ? text(colour) : (await RENDERERS[format]())(report);

  for (const line of report.inferred) note(printable(line));
  if (output === undefined) {
    print(await formatted(stdoutColour));
    if (format !== "text" && format !== "json") note(summaryOf(report));
  } else {
    mkdirSync(dirname(output), { recursive: true });
    writeFileSync(output, `${await formatted(NO_COLOUR)}\n`);
    print(text(stdoutColour));
  }
  // With a part of the repository, a finding in a shared file may only be out of reach.
  if (fixed > 0 && paths.join() === ".")
    note(`Fixed since the baseline: ${fixed}. Run with --update-baseline to keep them out.`);
}

async function accept(paths: readonly string[], options: ValidateOptions): Promise<void> {
  if (options.baseline === undefined) {
    throw new UsageError("--update-baseline needs a file", { hint: "Add --baseline .oozie-baseline.json." });
  }
  const report = await buildReport(paths, options, process.cwd());
  if (!report.settings) throw new InvalidInput(report.findings);
  const total = (await import("../validate/report/baseline.ts")).updateBaseline(report, options.baseline);
  note(
    `Wrote ${counted(total, "finding")} to ${options.baseline}. Commit it, and check with --baseline ${options.baseline}`,
  );
}

async function keepChecking(paths: readonly string[], options: ValidateOptions): Promise<void> {
  const { CheckoutWatcher } = await import("../validate/report/watch.ts");
  const named = [options.config, options.baseline].flatMap((file) => file ?? []);
  const watcher = new CheckoutWatcher(paths, named);
  let shown: string | undefined;
  for (;;) {
    watcher.renew();
    const outcome = await check(paths, options).catch((thrown: unknown) => ({ thrown }));
    if ("report" in outcome) watcher.follow(outcome.report);
    // Most events are no news: an editor's backup, or this command's own output landing in the folder.
    const state = "report" in outcome ? stateOf(outcome) : String(outcome.thrown);
    if (state !== shown) {
      shown = state;
      if (process.stdout.isTTY) console.clear();
      if ("report" in outcome) await show(outcome, paths, options);
      else reportFailure(outcome.thrown);
      note("Watching for changes. Press Ctrl-C to stop.");
    }
    await watcher.changed();
  }
}

function stateOf({ report, fixed }: Outcome): string {
  const texts = report.files.map(({ source }) => [source.path, source.text]);
  return JSON.stringify([texts, fixed, renderText(report, [], { colour: NO_COLOUR, verbose: true })]);
}

async function explain(name: string | true, format: Format): Promise<void> {
  if (format !== "text" && format !== "json")
    throw new UsageError(`--explain has no format "${format}"`, { hint: "Use text or json." });
  const { explainAsData, explainInText, listRules, ruleNamed } = await import("../validate/catalog/explain.ts");
  const { RULES } = await import("../validate/catalog/index.ts");
  if (format === "json") printJson(name === true ? RULES.map(explainAsData) : explainAsData(ruleNamed(name)));
  else print(name === true ? listRules() : explainInText(ruleNamed(name), stdoutColour));
}
