import { once } from "node:events";
import { Checkout } from "../app/checkout.ts";
import { type Entry, readEntry } from "../app/entry.ts";
import { type AppFiles, checkoutFiles } from "../app/files.ts";
import { storageOptions } from "../app/storage-options.ts";
import { loadSettings, type Settings } from "../config/settings.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { Masker } from "../diagnostics/secrets.ts";
import { withoutSecrets } from "../diagnostics/written-secrets.ts";
import { type CoordinatorPreview, DryRun, type Preview, type Selection } from "../preview/dry-run.ts";
import { jsonDocument, jsonLines } from "../preview/json.ts";
import { openStorage } from "../storage/open.ts";
import { systemClock } from "../time/clock.ts";
import { checkEntry } from "../validate/check.ts";
import type { PropertyOptions, SettingsOptions } from "./options.ts";
import { note, printDiagnostics, stdoutColour } from "./terminal.ts";
import { dryRunText } from "./views/dry-run.ts";
import { screenWidth } from "./views/layout.ts";

export interface DryRunOptions extends PropertyOptions, SettingsOptions, Selection {
  readonly format: "text" | "json" | "jsonl";
  readonly check?: boolean;
  readonly local?: string;
  readonly verbose?: boolean;
}

const ACTIONS_IN_TEXT = 10;
/** Three for each change, for two years. */
const ACTIONS_AROUND_CHANGES = 12;
const WRITE_SIZE = 1 << 16;

/** Gives the exit status. */
export async function dryRun(app: string, options: DryRunOptions): Promise<number> {
  const settings = loadSettings(process.cwd(), options);
  const entry = readEntry(app, options, settings);
  const checkout = Checkout.around(entry, settings);
  const files = checkoutFiles(checkout);
  const storage = options.check
    ? openStorage(storageOptions(entry.properties, entry.appPath, settings, options.local, process.env))
    : undefined;
  const run = new DryRun(files, { site: settings.site, now: systemClock.now(), storage }, options);
  try {
    return await previewAndReport({ run, entry, checkout, files, settings }, options, async (preview) => {
      await writeOut(render(preview, options));
      if (options.dst && options.format !== "text" && coordinatorsOf(preview).every(({ chosen }) => chosen === 0)) {
        note("The clocks do not change during these actions.");
      }
    });
  } finally {
    storage?.close();
  }
}

interface Subject {
  readonly run: DryRun;
  readonly entry: Entry;
  readonly checkout: Checkout;
  readonly files: AppFiles;
  readonly settings: Settings;
}

/** Has `show` print the preview, then prints the findings. Gives the exit status. */
export async function previewAndReport(
  { run, entry, checkout, files, settings }: Subject,
  { verbose }: Pick<DryRunOptions, "verbose">,
  show: (preview: Preview) => Promise<void>,
): Promise<number> {
  try {
    const preview = await run.of(entry);
    await show(preview);
    return report(await deeperFindings(preview, entry, files, settings, run.diagnostics), entry);
  } catch (thrown) {
    if (thrown instanceof InvalidInput) return report([...thrown.diagnostics], entry);
    throw thrown;
  } finally {
    const masker = new Masker(entry.properties);
    if (verbose) for (const fact of checkout.explain()) note(masker.text(fact));
  }
}

function render(preview: Preview, { format, limit, dst }: DryRunOptions): AsyncIterable<string> {
  const most = limit ?? (dst ? ACTIONS_AROUND_CHANGES : ACTIONS_IN_TEXT);
  if (format === "text") return dryRunText(preview, most, { colour: stdoutColour, columns: screenWidth() });
  return format === "json" ? jsonDocument(preview) : jsonLines(preview);
}

/** Waits for a slow reader. What came before a failure is still written. */
async function writeOut(pieces: AsyncIterable<string>): Promise<void> {
  let pending = "";
  try {
    for await (const piece of pieces) {
      pending += piece;
      if (pending.length < WRITE_SIZE) continue;
      const flowing = process.stdout.write(pending);
      pending = "";
      if (!flowing) await once(process.stdout, "drain");
    }
  } finally {
    process.stdout.write(pending);
  }
}

export function coordinatorsOf(preview: Preview): readonly CoordinatorPreview[] {
  return preview.kind === "bundle" ? preview.coordinators : preview.kind === "coordinator" ? [preview] : [];
}

/** The dry run's own findings, and the errors that `validate` finds in the workflows. */
async function deeperFindings(
  preview: Preview,
  entry: Entry,
  files: AppFiles,
  settings: Settings,
  own: readonly Diagnostic[],
): Promise<Diagnostic[]> {
  const shown = new Set(coordinatorsOf(preview).map(({ schedule }) => schedule.definition.source.path));
  const { diagnostics } = await checkEntry(entry, files, settings);
  const deeper = diagnostics.flatMap((finding): Diagnostic[] => {
    const absent = finding.rule === "missing-file" || finding.rule === "not-checked";
    // A coordinator was judged by the actions that were chosen, and its workflow need not be in the checkout.
    if (shown.has(finding.span.source.path)) return absent ? [{ ...finding, severity: "info" }] : [];
    return isError(finding) ? [finding] : [];
  });
  return [...deeper, ...own];
}

/** One finding for each place and rule. */
function report(findings: readonly Diagnostic[], { properties }: Entry): number {
  const places = new Map(
    findings.toReversed().map((one) => [`${one.span.source.path}:${one.span.start}:${one.rule}`, one]),
  );
  const distinct = [...places.values()].reverse();
  printDiagnostics(distinct.map((one) => withoutSecrets(one, [], [...properties])));
  return distinct.some(isError) ? 1 : 0;
}
