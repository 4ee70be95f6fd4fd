// Walks the two timetables side by side, and keeps one tally for each kind of change.

import { setImmediate } from "node:timers/promises";
import { InvalidInput } from "../../diagnostics/failures.ts";
import { unsubmittedFacts } from "../../schedule/evaluate.ts";
import type { Schedule, Slot } from "../../schedule/schedule.ts";
import { formatInstant } from "../../time/format.ts";
import type { Instant } from "../../time/instant.ts";
import { actionDifferences, type Difference, type Materialized } from "./action-changes.ts";
import type { Cursor } from "./cursor.ts";
import type { Comparer } from "./facts.ts";
import type { ActionGroup, ActionsDiff, Stretch } from "./model.ts";

/** More than a year of hours. */
const USUAL_LIMIT = 10_000;
const STEPS_BETWEEN_PAUSES = 2_000;

export interface Extent {
  readonly limit?: number;
  /** Whether options chose some of the actions, and whether they gave them an end. */
  readonly chosen: boolean;
  readonly bounded: boolean;
}

interface Tally {
  count: number;
  readonly first: Instant;
  last: Instant;
}

interface Group extends Tally, Pick<ActionGroup, "how" | "example"> {
  readonly instances?: { readonly was: number; readonly now: number; same: boolean };
}

/** The old version takes the new one's slot, so that an action's id is the same though its number may not be. */
export function materialize(schedule: Schedule, slot: Slot, now: Instant): Materialized {
  const plan = schedule.plan(slot, unsubmittedFacts(slot, now));
  return { plan, request: plan.workflow() };
}

export class ActionWalk {
  /** The first action that both versions have and can work out. */
  firstShared: Slot | undefined;
  private compared: Tally | undefined;
  private readonly groups = new Map<string, Group>();

  constructor(
    private readonly old: Cursor,
    private readonly current: Cursor,
    private readonly comparer: Comparer,
    private readonly now: Instant,
  ) {}

  /** Throws InvalidInput at an action of the working tree that Oozie would fail on. */
  async compare({ limit, chosen, bounded }: Extent): Promise<ActionsDiff> {
    const { old, current } = this;
    const most = limit ?? (bounded ? Infinity : USUAL_LIMIT);
    for (let step = 1; step <= most && (old.slot || current.slot); step++) {
      if (old.time === current.time) {
        this.pair(current.slot as Slot);
        old.advance();
        current.advance();
      } else {
        const [ahead, behind, how] =
          old.time < current.time ? [old, current, "removed" as const] : [current, old, "added" as const];
        // A moved start or end adds or removes any number of actions, which are counted without being visited.
        const first = ahead.time;
        const { count, last } = ahead.skipTo(limit === undefined ? behind.time : first + 1);
        this.tally(how, { how, count, first, last });
      }
      // Lets a signal in.
      if (step % STEPS_BETWEEN_PAUSES === 0) await setImmediate();
    }
    const next = Math.min(old.time, current.time);
    return {
      compared: this.compared && this.stretch(this.compared),
      stoppedAt: next === Infinity ? undefined : this.format(next),
      chosen,
      groups: Array.from(this.groups.values(), (group) => ({ ...group, ...this.stretch(group) })),
    };
  }

  private pair(slot: Slot): void {
    const time = slot.nominalTime;
    this.compared ??= { count: 0, first: time, last: time };
    this.compared.count++;
    this.compared.last = time;
    for (const { key, instances, describe } of this.differences(slot)) {
      const known = this.groups.get(key);
      if (known?.instances)
        known.instances.same &&= known.instances.was === instances?.was && known.instances.now === instances.now;
      const details = known ? {} : { example: describe(), instances: instances && { ...instances, same: true } };
      this.tally(key, { how: "changed", count: 1, first: time, last: time, ...details });
    }
  }

  private differences(slot: Slot): Difference[] {
    const current = materialize(this.current.schedule, slot, this.now);
    try {
      const old = materialize(this.old.schedule, slot, this.now);
      this.firstShared ??= slot;
      return actionDifferences(old, current, this.comparer);
    } catch (thrown) {
      if (!(thrown instanceof InvalidInput)) throw thrown;
      return [{ key: "error", describe: () => ({ what: "error", was: this.comparer.reason(thrown) }) }];
    }
  }

  private tally(key: string, group: Group): void {
    const known = this.groups.get(key);
    if (known) Object.assign(known, { count: known.count + group.count, last: group.last });
    else this.groups.set(key, group);
  }

  private stretch({ count, first, last }: Tally): Stretch {
    return { count, first: this.format(first), last: this.format(last) };
  }

  private format(time: Instant): string {
    return formatInstant(time, this.current.schedule.processingZone);
  }
}
