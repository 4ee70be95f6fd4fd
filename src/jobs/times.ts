import { Site } from "../config/site.ts";
import { Refusal } from "../diagnostics/failures.ts";
import type { Job } from "../store/jobs.ts";
import type { Store } from "../store/store.ts";
import { formatInstant, parseInstant } from "../time/format.ts";
import { DAY, HOUR, type Instant, MINUTE, SECOND } from "../time/instant.ts";
import { processingZone, type Zone } from "../time/zone.ts";

/** The processing timezone that the job was submitted with, in which its times are read and shown. */
export function zoneOf(store: Store, job: Job): Zone {
  return processingZone(new Site(store.setups.get(job.setup).site).text("oozie.processing.timezone"));
}

export function readTime(text: string, zone: Zone, oozieCode: string): Instant {
  const time = parseInstant(text.trim(), zone);
  if (time !== undefined) return time;
  const example = formatInstant(Date.UTC(2026, 0, 31, 14), zone);
  throw new Refusal(`"${text}" is not a time`, { hint: `Write it like ${example}.`, oozieCode });
}

/** The two largest units, as in "3 min 20 s". */
export function duration(millis: number): string {
  if (millis < 10 * SECOND) return `${(Math.max(0, millis) / SECOND).toFixed(1)} s`;
  const parts: [number, string][] = [
    [Math.floor(millis / DAY), "d"],
    [Math.floor(millis / HOUR) % 24, "h"],
    [Math.floor(millis / MINUTE) % 60, "min"],
    [Math.floor(millis / SECOND) % 60, "s"],
  ];
  const first = parts.findIndex(([count]) => count > 0);
  return parts
    .slice(first, first + 2)
    .flatMap(([count, unit]) => (count > 0 ? `${count} ${unit}` : []))
    .join(" ");
}

export function ago(time: Instant, now: Instant): string {
  return `${duration(now - time)} ago`;
}
