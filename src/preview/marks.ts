// What sets an action apart from the others of its coordinator.
import type { ActionPlan, Schedule } from "../schedule/schedule.ts";
import { formatInstant, formatWallClock } from "../time/format.ts";
import { DAY, HOUR, type Instant, MINUTE } from "../time/instant.ts";
import { clockChanges } from "../time/offset-changes.ts";
import { UTC, type Zone } from "../time/zone.ts";
import { plansFrom } from "../validate/rules/sample.ts";
import { type Seam, seamsBetween, type UsualSeam } from "./seams.ts";
import { zonesOf } from "./selection.ts";

export interface ClockMark {
  readonly kind: "clock-change";
  readonly zone: string;
  /** The local date, and its length. */
  readonly day: string;
  readonly hours: number;
  /** What the clocks show just before and just after. */
  readonly from: string;
  readonly to: string;
  /** Whether it comes after this action, or came since the one before. */
  readonly ahead: boolean;
}

export interface DroppedMark {
  readonly kind: "dropped";
  readonly event: string;
  readonly instances: number;
  readonly firstInstance: string;
}

export interface SeamMark extends Omit<Seam, "from" | "to"> {
  readonly from: string;
  readonly to: string;
  /** The size that other actions have. */
  readonly usually?: number;
}

export type Mark = ClockMark | DroppedMark | SeamMark;

export class Marker {
  private readonly zones: readonly Zone[];
  private last: ActionPlan | undefined;

  constructor(
    private readonly schedule: Schedule,
    private readonly usual: readonly UsualSeam[],
  ) {
    this.zones = zonesOf(schedule);
  }

  /** An action is compared with the one before it in the whole, chosen or not. */
  marksOf(plan: ActionPlan): Mark[] {
    const { schedule, last } = this;
    const before =
      last?.number === plan.number - 1 ? last : plansFrom(schedule, schedule.slotNumbered(plan.number - 1), 1)[0];
    this.last = plan;
    const since = before?.nominalTime ?? plan.nominalTime - DAY;
    const until = schedule.nextSlot(plan)?.nominalTime ?? plan.nominalTime;
    return [
      ...this.zones.flatMap((zone) =>
        Array.from(clockChanges([zone], since, until), (change) => clockMark(zone, change, change > plan.nominalTime)),
      ),
      ...this.dropped(plan),
      ...(before ? seamsBetween(schedule, before, plan).flatMap((seam) => this.unusual(seam)) : []),
    ];
  }

  private dropped({ inputs, outputs }: ActionPlan): DroppedMark[] {
    const planned = [...inputs, ...outputs];
    return [...this.schedule.inputs, ...this.schedule.outputs].flatMap(({ name, dataset }, index) => {
      const instances = planned[index]?.dropped;
      return instances
        ? { kind: "dropped", event: name, instances, firstInstance: this.written(dataset.series.first) }
        : [];
    });
  }

  private unusual(seam: Seam): SeamMark[] {
    const usual = this.usual.find(({ kind, dataset }) => kind === seam.kind && dataset === seam.dataset);
    if (usual && (usual.instances ?? seam.instances) === seam.instances) return [];
    return [{ ...seam, from: this.written(seam.from), to: this.written(seam.to), usually: usual?.instances }];
  }

  private written(time: Instant): string {
    return formatInstant(time, this.schedule.processingZone);
  }
}

function clockMark(zone: Zone, change: Instant, ahead: boolean): ClockMark {
  const [before, after] = [zone.offsetAt(change - MINUTE), zone.offsetAt(change)];
  const reading = (offset: number): string => formatWallClock(change + offset, UTC);
  return {
    kind: "clock-change",
    zone: zone.id,
    // The earlier reading begins the time that is lost or repeated, which matters for a change at midnight.
    day: reading(Math.min(before, after)).slice(0, -"T00:00".length),
    hours: 24 - (after - before) / HOUR,
    from: reading(before).slice(-5),
    to: reading(after).slice(-5),
    ahead,
  };
}
