import type { IANAZone } from "luxon";
import { didYouMean } from "../diagnostics/near-names.ts";
import { DAY, type Instant, MINUTE, SECOND } from "./instant.ts";
import { fixedZone, offsetZone, UTC, type Zone } from "./zone.ts";

/** No zone has changed its offset twice within this time. */
const STRETCH = 4 * DAY;
/** Within the range of a `Date`, which Intl needs. */
const FARTHEST = 8e15;

// Intl ignores case and Java does not, so the spelling of an id is checked here.
const REGION =
  "Africa|America|Antarctica|Arctic|Asia|Atlantic|Australia|Brazil|Canada|Chile|Europe|Indian|Mexico|Pacific|US";
const PLACE = "(?:[A-Z][a-z][A-Za-z_-]*|ACT|LHI|NSW)";
const OUTSIDE_REGIONS =
  "Cuba|Egypt|Eire|GB-Eire|Greenwich|Hongkong|Iceland|Iran|Israel|Jamaica|Japan|Kwajalein|Libya|Navajo|NZ-CHAT|Poland|" +
  "Portugal|Singapore|Turkey|Universal|W-SU|Zulu|GMT0|GB|NZ|(?!ROC)[A-Z]{3}|[A-Z]{3}\\d{1,2}(?:[A-Z]{3})?";
const SPELLING = new RegExp(
  `^(?:(?:${REGION})(?:/${PLACE}){1,2}|Etc/GMT[+-]\\d+|(?:Etc/|SystemV/)?(?:${OUTSIDE_REGIONS}))$`,
);

interface Stretch {
  readonly start: Instant;
  readonly before: number;
  readonly changeAt: Instant;
  readonly after: number;
}

/** Asking Intl for an offset takes microseconds, so each few days of a zone are asked about once. */
class NamedZone implements Zone {
  private readonly stretches = new Map<number, Stretch>();
  private recent: Stretch | undefined;

  constructor(
    readonly id: string,
    private readonly rules: IANAZone,
  ) {}

  offsetAt(time: Instant): number {
    let stretch = this.recent;
    if (!stretch || time < stretch.start || time >= stretch.start + STRETCH) {
      const index = Math.floor(Math.max(-FARTHEST, Math.min(time, FARTHEST)) / STRETCH);
      stretch = this.stretches.get(index) ?? this.survey(index);
      this.recent = stretch;
    }
    return time < stretch.changeAt ? stretch.before : stretch.after;
  }

  private survey(index: number): Stretch {
    const start = index * STRETCH;
    const ask = (time: Instant): number => Math.round(this.rules.offset(time) * MINUTE);
    const before = this.stretches.get(index - 1)?.after ?? ask(start);
    const after = this.stretches.get(index + 1)?.before ?? ask(start + STRETCH);
    let [unchanged, changeAt] = [start, start + STRETCH];
    while (before !== after && changeAt - unchanged > SECOND) {
      const middle = unchanged + Math.floor((changeAt - unchanged) / (2 * SECOND)) * SECOND;
      if (ask(middle) === before) unchanged = middle;
      else changeAt = middle;
    }
    const stretch = { start, before, changeAt, after };
    this.stretches.set(index, stretch);
    return stretch;
  }
}

const known = new Map<string, Zone>([
  ["UTC", UTC],
  ...["GMT", "Etc/UTC", "Etc/GMT", "Universal", "Etc/Universal", "Zulu"].map((id): [string, Zone] => [
    id,
    fixedZone(id, 0),
  ]),
]);

/** The zone of an id that Oozie accepts: one of Java's, or an offset such as `GMT+05:30` or `GMT-0700`. */
export function findZone(id: string): Zone | undefined {
  const zone = known.get(id) ?? offsetZone(id) ?? namedZone(id);
  if (zone) known.set(id, zone);
  return zone;
}

function namedZone(id: string): Zone | undefined {
  if (!SPELLING.test(id)) return undefined;
  const rules = (require("luxon") as typeof import("luxon")).IANAZone.create(id);
  if (!rules.isValid) return undefined;
  const canonical = new Intl.DateTimeFormat("en-US", { timeZone: id }).resolvedOptions().timeZone;
  return canonical !== id && canonical.toLowerCase() === id.toLowerCase() ? undefined : new NamedZone(id, rules);
}

/** What to write in place of an id that `findZone` does not know. */
export function zoneHint(id: string): string {
  const [, sign, hours, minutes = "00"] = /^(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?$/i.exec(id) ?? [];
  if (hours !== undefined) return `Write an offset as GMT${sign}${hours.padStart(2, "0")}:${minutes}.`;
  return (
    didYouMean(id, ["UTC", ...Intl.supportedValuesOf("timeZone")]) ??
    "Use UTC, a name such as America/Los_Angeles, or an offset such as GMT+05:30."
  );
}
