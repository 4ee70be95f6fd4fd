import { readEntry, readProperties } from "../app/entry.ts";
import { storageOptions } from "../app/storage-options.ts";
import { COMMAND_LINE } from "../config/properties.ts";
import { loadSettings } from "../config/settings.ts";
import { UsageError } from "../diagnostics/failures.ts";
import { Masker } from "../diagnostics/secrets.ts";
import { Source } from "../diagnostics/source.ts";
import { Text } from "../diagnostics/text.ts";
import { evaluateInApp, evaluateInWorkflow } from "../preview/evaluate.ts";
import { openStorage } from "../storage/open.ts";
import { systemClock } from "../time/clock.ts";
import type { PropertyOptions, SettingsOptions } from "./options.ts";
import { print, printJson } from "./terminal.ts";

export interface EvalOptions extends PropertyOptions, SettingsOptions {
  readonly format: "text" | "json";
  readonly app?: string;
  readonly at?: string;
  readonly local?: string;
}

export async function evaluate(written: string, options: EvalOptions): Promise<void> {
  const { app, at, local, format } = options;
  if (at !== undefined && app === undefined)
    throw new UsageError("--at needs a coordinator", { hint: "Name one with --app." });
  const settings = loadSettings(process.cwd(), options);
  const entry = app === undefined ? undefined : readEntry(app, options, settings);
  const { properties } = entry ?? readProperties(options, settings);
  const source = new Source(COMMAND_LINE, written);
  const text = Text.verbatim(source, 0, source.text.length);

  const storage = openStorage(storageOptions(properties, entry?.appPath ?? "", settings, local, process.env));
  try {
    const evaluating = { settings, storage, now: systemClock.now() };
    const value = await (entry
      ? evaluateInApp(text, entry, at, evaluating)
      : evaluateInWorkflow(text, { name: "eval", properties }, evaluating));
    const masked = new Masker(properties).text(value);
    if (format === "json") printJson({ value: masked });
    else print(masked);
  } finally {
    storage.close();
  }
}
