import type { Clock } from "../time/clock.ts";
import { type Instant, SECOND } from "../time/instant.ts";

export interface Pace {
  /** The least time between two looks at one thing, in milliseconds. */
  readonly interval: number;
  /** The most looks a second at all things together. When that is too few, each waits longer. */
  readonly budget: number;
}

/** The budget is spent in bursts of this length, so that a busy queue does not wake for each request. */
const BURST_MS = 100;

/** Things that wait their turn to be looked at, the longest waiting first. */
export class PollQueue<T> {
  private readonly dueTimes = new Map<T, Instant>();
  private budgetReturnsAt: Instant = 0;
  private cancelAlarm: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly pace: Pace,
    private readonly look: (thing: T) => void,
  ) {}

  add(thing: T): void {
    if (!this.dueTimes.has(thing)) this.dueTimes.set(thing, this.clock.now() + this.pace.interval);
    this.arm();
  }

  remove(thing: T): void {
    this.dueTimes.delete(thing);
    if (this.dueTimes.size === 0) this.clear();
  }

  clear(): void {
    this.dueTimes.clear();
    this.cancelAlarm?.();
    this.cancelAlarm = undefined;
  }

  private arm(): void {
    if (this.cancelAlarm) return;
    const [first] = this.dueTimes.values();
    if (first !== undefined)
      this.cancelAlarm = this.clock.at(Math.max(first, this.budgetReturnsAt), () => this.burst());
  }

  private burst(): void {
    const now = this.clock.now();
    const things: T[] = [];
    for (const [thing, dueAt] of this.dueTimes) {
      if (dueAt > now || things.length >= (this.pace.budget * BURST_MS) / SECOND) break;
      this.dueTimes.delete(thing);
      things.push(thing);
    }
    this.budgetReturnsAt = now + (things.length * SECOND) / this.pace.budget;
    this.cancelAlarm = undefined;
    this.arm();
    for (const thing of things) this.look(thing);
  }
}
