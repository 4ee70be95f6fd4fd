import { stripVTControlCharacters } from "node:util";
import type { ChalkInstance } from "chalk";
import { printable } from "../../diagnostics/render.ts";
import { ACTION_STATUSES, type Tally } from "../../store/statuses.ts";
import type { Instant } from "../../time/instant.ts";

const width = (text: string): number => stripVTControlCharacters(text).length;

/** Columns as wide as their widest cell. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => {
      widths[column] = Math.max(widths[column] ?? 0, width(cell));
    });
  }
  const padded = (cell: string, column: number): string => cell + " ".repeat((widths[column] ?? 0) - width(cell));
  return rows.map((row) => row.map(padded).join("  ").trimEnd());
}

export function headed(
  colour: ChalkInstance,
  heading: readonly string[],
  rows: readonly (readonly string[])[],
): string[] {
  const [first = "", ...rest] = table([heading, ...rows]);
  return [colour.dim(first), ...rest];
}

/** Labelled values. Those with nothing to say are left out. */
export function fields(
  colour: ChalkInstance,
  values: Readonly<Record<string, string | false | null | undefined>>,
): string[] {
  return table(
    Object.entries(values).flatMap(([label, value]) => (value ? [[colour.dim(label), printable(value)]] : [])),
  );
}

export function paintStatus(colour: ChalkInstance, status: string): string {
  if (/^(SUCCEEDED|OK)$/.test(status)) return colour.green(status);
  if (/ERROR|KILLED|FAILED|TIMEDOUT|MANUAL/.test(status)) return colour.red(status);
  if (/WAITING|SUSPENDED|PAUSED|RETRY/.test(status)) return colour.yellow(status);
  return /SKIPPED|IGNORED/.test(status) ? colour.dim(status) : colour.cyan(status);
}

export function tallyText(tally: Tally): string {
  return ACTION_STATUSES.flatMap((status) => (tally[status] ? `${tally[status]} ${status}` : [])).join(", ");
}

/** To the second, in UTC: for when things happened, as against nominal times. */
export function moment(time: Instant): string {
  return new Date(time).toISOString().replace(/\.\d+/, "");
}

/** Text from a job or a program, fit for one cell. */
export function oneLine(text: string, limit = 200): string {
  const line = printable(text).replace(/\s+/g, " ").trim();
  return line.length > limit ? `${line.slice(0, limit - 1)}…` : line;
}

/** Of the terminal. Text for a pipe has no limit unless COLUMNS sets one. */
export function screenWidth(): number {
  return Number(process.env.COLUMNS) || process.stdout.columns || Number.POSITIVE_INFINITY;
}

/** Words in lines that begin with `first` and then `rest`. A word is never split, so a path can still be copied. */
export function wrapped(words: readonly string[], columns: number, first: string, rest: string): string[] {
  const lines: string[] = [];
  let [line, used] = [first, width(first)];
  for (const [index, word] of words.entries()) {
    if (index > 0 && used + 1 + width(word) > columns) {
      lines.push(line);
      [line, used] = [rest + word, width(rest) + width(word)];
    } else {
      const piece = index > 0 ? ` ${word}` : word;
      [line, used] = [line + piece, used + width(piece)];
    }
  }
  return [...lines, line];
}

export function indented(lines: readonly string[]): string[] {
  return lines.flatMap((line) => printable(line).split("\n")).map((line) => `  ${line}`);
}

/** Paragraphs with a blank line between them. */
export function paragraphs(...blocks: readonly (readonly string[])[]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join("\n") : [])).join("\n\n");
}
