import type { Clock } from "./clock.ts";
import type { Instant } from "./instant.ts";

interface Alarm {
  readonly time: Instant;
  readonly callback: () => void;
}

/** Time that moves only when it is told to. */
export class VirtualClock implements Clock {
  /** The next to ring is last. Those of one time ring in the order in which they were set. */
  private readonly alarms: Alarm[] = [];

  constructor(private time: Instant) {}

  now(): Instant {
    return this.time;
  }

  at(time: Instant, callback: () => void): () => boolean {
    const { alarms } = this;
    const alarm = { time, callback };
    alarms.splice(alarms.findLastIndex((other) => other.time > time) + 1, 0, alarm);
    return () => {
      const index = alarms.lastIndexOf(alarm);
      if (index >= 0) alarms.splice(index, 1);
      return index >= 0;
    };
  }

  /** Rings the alarms of the next time up to `limit`, or else goes to `limit`. Says whether any rang. */
  ringNext(limit: Instant): boolean {
    const { alarms } = this;
    const next = alarms.at(-1)?.time ?? Number.POSITIVE_INFINITY;
    this.time = Math.max(this.time, Math.min(next, limit));
    if (next > limit) return false;
    while (alarms.at(-1)?.time === next) alarms.pop()?.callback();
    return true;
  }
}
