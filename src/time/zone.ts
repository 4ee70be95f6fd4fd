import { Refusal } from "../diagnostics/failures.ts";
import { type Instant, MINUTE } from "./instant.ts";

export interface Zone {
  readonly id: string;
  /** What to add to `time` to get the wall clock, in milliseconds. */
  offsetAt(time: Instant): number;
}

export function fixedZone(id: string, offset: number): Zone {
  return { id, offsetAt: () => offset };
}

export const UTC: Zone = fixedZone("UTC", 0);

/** The zone of an id such as `GMT+0530` or `GMT-08:00`. */
export function offsetZone(id: string): Zone | undefined {
  const [, sign, hours, minutes] = /^GMT([+-])([01]\d|2[0-3]):?([0-5]\d)$/.exec(id) ?? [];
  if (sign === undefined) return undefined;
  const size = (Number(hours) * 60 + Number(minutes)) * MINUTE;
  return fixedZone(id, sign === "-" ? 0 - size : size);
}

/** The zone that every date in a definition is written in: the site's `oozie.processing.timezone`. */
export function processingZone(id: string): Zone {
  const zone = id === "UTC" ? UTC : id.includes(":") ? undefined : offsetZone(id);
  if (zone) return zone;
  throw new Refusal(`the processing timezone "${id}" is not valid`, {
    hint: "Set oozie.processing.timezone to UTC, or to an offset such as GMT+0530.",
  });
}
