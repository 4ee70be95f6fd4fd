// Options that several commands share. Each function makes a fresh one, as commander keeps state in them.
import { type Command, InvalidArgumentError, Option } from "commander";

export type Pair = readonly [string, string];

export interface PropertyOptions {
  readonly config?: string;
  readonly define?: readonly Pair[];
}

export interface SettingsOptions {
  readonly set?: readonly Pair[];
  readonly map?: readonly Pair[];
  readonly webhdfs?: string;
}

/** A repeatable option whose values are split at their first `=`. */
export function pairOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text: string, earlier: readonly Pair[] = []): Pair[] => {
    const at = text.indexOf("=");
    if (at < 1) throw new InvalidArgumentError('It needs an "=" after the name.');
    return [...earlier, [text.slice(0, at), text.slice(at + 1)]];
  });
}

/** A repeatable option whose values may also be joined by commas. */
export function listOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text: string, earlier: readonly string[] = []): string[] => [
    ...earlier,
    ...text.split(",").flatMap((item) => item.trim() || []),
  ]);
}

/** An empty value, as from a variable that is not set, must not come to mean the current folder. */
export function folderOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text: string): string => {
    if (text === "") throw new InvalidArgumentError("It must name a folder.");
    return text;
  });
}

export function countOption(flags: string, description: string): Option {
  return new Option(flags, description).argParser((text: string): number => {
    if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
    return Number(text);
  });
}

export function formatOption(...others: readonly string[]): Option {
  return new Option("--format <format>", "output format").choices(["text", "json", ...others]).default("text");
}

export function addPropertyOptions(command: Command): Command {
  return command
    .option("-c, --config <file>", "job properties: a .properties or Hadoop .xml file")
    .addOption(pairOption("-D, --define <key=value>", "set a job property"));
}

export function addSettingsOptions(command: Command): Command {
  return command
    .addOption(pairOption("--map <prefix=folder>", "find a cluster path in the checkout, as in hdfs://nn/apps=./oozie"))
    .addOption(pairOption("--set <key=value>", "override an oozie-site.xml setting"));
}

export function webhdfsOption(): Option {
  return new Option("--webhdfs <url>", "the NameNode's HTTP address, for hdfs: paths");
}
