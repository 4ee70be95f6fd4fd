// Which instances of a dataset are there, one character each.
import type { Instance, Period, ResolvedDataset } from "../schedule/schedule.ts";
import { wallTime } from "../time/calendar.ts";
import { type CivilTime, civilTime } from "../time/civil.ts";
import { formatWallClock } from "../time/format.ts";
import { DAY, HOUR, type Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { lengthOf } from "../validate/rules/sample.ts";

export const READY = "#";
export const MISSING = ".";

export interface CalendarRecord {
  readonly dataset: string;
  readonly ready: number;
  readonly missing: number;
  /** What one cell is. */
  readonly cell: "minute" | "hour" | "day" | "month";
  /** By the hour, day, month or year that they lie in, oldest first. A blank is an instance that no action asks for. */
  readonly rows: readonly { readonly label: string; readonly cells: string }[];
}

/** `finer` is the part of a written time that a row's label leaves out. */
export const GRIDS: Readonly<Record<CalendarRecord["cell"], { first: number; size: number; finer: string }>> = {
  minute: { first: 0, size: 60, finer: ":mm" },
  hour: { first: 0, size: 24, finer: "Thh:mm" },
  day: { first: 1, size: 31, finer: "-ddThh:mm" },
  month: { first: 1, size: 12, finer: "-mm-ddThh:mm" },
};

export class Calendar {
  private readonly states = new Map<Instant, boolean>();

  /** `zone` is the processing timezone, which the paths are named in. */
  constructor(
    private readonly dataset: ResolvedDataset,
    private readonly zone: Zone,
  ) {}

  add(instances: readonly Instance[], ready: boolean): void {
    for (const { time } of instances) this.states.set(time, ready);
  }

  record(): CalendarRecord {
    const cell = cellOf(this.dataset.frequency);
    const { first, size, finer } = GRIDS[cell];
    const rows = new Map<string, string[]>();
    let ready = 0;
    for (const [time, isReady] of [...this.states].sort(([a], [b]) => a - b)) {
      const label = formatWallClock(time, this.zone).slice(0, -finer.length);
      const cells = rows.get(label) ?? Array<string>(size).fill(" ");
      const column = civilTime(wallTime(time, this.zone))[cell] - first;
      // A clock change can put two instances in one cell.
      if (cells[column] !== MISSING) cells[column] = isReady ? READY : MISSING;
      rows.set(label, cells);
      if (isReady) ready++;
    }
    return {
      dataset: this.dataset.name,
      ready,
      missing: this.states.size - ready,
      cell,
      rows: Array.from(rows, ([label, cells]) => ({ label, cells: cells.join("") })),
    };
  }
}

function cellOf(period: Period): CalendarRecord["cell"] & keyof CivilTime {
  if (period.unit === "MONTH") return "month";
  return lengthOf(period) < HOUR ? "minute" : lengthOf(period) < DAY ? "hour" : "day";
}
