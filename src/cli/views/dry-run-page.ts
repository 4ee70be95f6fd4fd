import type { ChalkInstance } from "chalk";
import { wrapped } from "./layout.ts";

/** What the text of a dry run is fitted to. */
export interface Page {
  readonly colour: ChalkInstance;
  readonly columns: number;
}

/** A sentence after `lead`, whose further lines begin under its first word unless `hang` says how far in. */
export function prose(text: string, { columns }: Page, lead = "", hang = lead.length): string[] {
  return wrapped(text.split(" "), columns, lead, " ".repeat(hang));
}
