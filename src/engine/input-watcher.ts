import type { FileStatus, Storage } from "../storage/file-system.ts";
import { type Item, itemName } from "../store/agenda.ts";
import type { Clock } from "../time/clock.ts";
import { type Instant, SECOND } from "../time/instant.ts";
import type { Changes } from "./changes.ts";
import { entry, Groups, Limiter } from "./collections.ts";
import { type Pace, PollQueue } from "./poll-queue.ts";

export interface Polling {
  readonly local: Pace;
  readonly remote: Pace;
}

const DEFAULT_POLLING: Polling = { local: { interval: 50, budget: 600 }, remote: { interval: 2 * SECOND, budget: 80 } };

/** A look that found nothing new is written down this seldom, since each write is a flush to disk. */
const RECORD_EVERY_MS = 10 * SECOND;

const REQUESTS_AT_ONCE = 32;

type Answer = "present" | "absent" | "failed";

export interface Wait {
  readonly storage: Storage;
  /** The flags to poll, and what each gave last. Any other answer ends the wait. */
  readonly flags: readonly string[];
  readonly last: Exclude<Answer, "present">;
  /** The outputs of our own jobs whose completion ends the wait at once. */
  readonly places: readonly string[];
  /** Actions of one coordinator start in rising order of this. */
  readonly rank: number;
}

interface Waiter extends Wait {
  readonly item: Item;
  readonly polls: readonly Poll[];
}

/** One flag, however many actions wait for it. */
interface Poll {
  readonly storage: Storage;
  readonly flag: string;
  readonly queue: PollQueue<Poll>;
  readonly waiters: Set<Waiter>;
}

/** Wakes waiting actions when their inputs may have changed. It holds nothing that a new engine cannot find again. */
export class InputWatcher {
  private readonly local: PollQueue<Poll>;
  private readonly remote: PollQueue<Poll>;
  private readonly waiters = new Map<string, Waiter>();
  private readonly byJob = new Groups<number, Waiter>();
  private readonly byPlace = new Groups<string, Waiter>();
  private readonly polls = new Map<Storage, Map<string, Poll>>();
  private readonly requests = new Map<Storage, Map<string, Promise<boolean>>>();
  private readonly limiters = new Map<Storage, Limiter>();
  private readonly seenFlags = new Map<string, Set<string>>();
  private unrecorded = new Map<Waiter, Instant>();
  private recordedAt: Instant = 0;
  private stopped = false;

  constructor(
    private readonly clock: Clock,
    private readonly wake: (item: Item) => void,
    private readonly commit: (change: (changes: Changes) => void) => Promise<void>,
    polling: Polling = DEFAULT_POLLING,
  ) {
    this.local = new PollQueue(clock, polling.local, (poll) => this.poll(poll));
    this.remote = new PollQueue(clock, polling.remote, (poll) => this.poll(poll));
  }

  /** Questions about one flag that overlap in time share one request. */
  exists(storage: Storage, flag: string): Promise<boolean> {
    const requests = entry(this.requests, storage, () => new Map<string, Promise<boolean>>());
    return entry(requests, flag, () =>
      this.inTurn(storage, flag)
        .then((status) => status !== undefined)
        .finally(() => requests.delete(flag)),
    );
  }

  /** The flags that this action has found so far, which need no second look until it is about to start. */
  seen(item: Item): Set<string> {
    return entry(this.seenFlags, itemName(item), () => new Set<string>());
  }

  park(item: Item, wait: Wait): void {
    if (this.stopped) return;
    const { storage } = wait;
    const known = entry(this.polls, storage, () => new Map<string, Poll>());
    const polls = wait.flags.map((flag) =>
      entry(known, flag, () => ({ storage, flag, queue: this.queueFor(storage, flag), waiters: new Set<Waiter>() })),
    );
    const waiter: Waiter = { ...wait, item, polls };
    this.waiters.set(itemName(item), waiter);
    this.byJob.add(item.job, waiter);
    for (const place of wait.places) this.byPlace.add(place, waiter);
    for (const poll of polls) {
      poll.waiters.add(waiter);
      poll.queue.add(poll);
    }
  }

  /** Whether the action is known to be waiting, rather than being checked. */
  isParked(item: Item): boolean {
    return this.waiters.has(itemName(item));
  }

  unpark(item: Item): void {
    const waiter = this.waiters.get(itemName(item));
    if (!waiter) return;
    this.waiters.delete(itemName(item));
    this.unrecorded.delete(waiter);
    this.byJob.remove(item.job, waiter);
    for (const place of waiter.places) this.byPlace.remove(place, waiter);
    for (const poll of waiter.polls) {
      poll.waiters.delete(waiter);
      if (poll.waiters.size > 0) continue;
      poll.queue.remove(poll);
      this.polls.get(poll.storage)?.delete(poll.flag);
    }
  }

  forgetSeen(item: Item): void {
    this.seenFlags.delete(itemName(item));
  }

  /** An action of ours has finished with this output. */
  announce(place: string): void {
    this.rouse(this.byPlace.get(place));
  }

  stop(): void {
    this.stopped = true;
    this.local.clear();
    this.remote.clear();
  }

  /** Thousands of actions may be checked at once, as when an engine starts, and each request holds memory. */
  private async inTurn(storage: Storage, flag: string): Promise<FileStatus | undefined> {
    if (storage.localPath(flag) !== undefined) return storage.status(flag);
    return entry(this.limiters, storage, () => new Limiter(REQUESTS_AT_ONCE)).run(() => storage.status(flag));
  }

  private queueFor(storage: Storage, flag: string): PollQueue<Poll> {
    return storage.localPath(flag) === undefined ? this.remote : this.local;
  }

  private async poll(poll: Poll): Promise<void> {
    const answer: Answer = await this.exists(poll.storage, poll.flag).then(
      (present) => (present ? "present" : "absent"),
      () => "failed",
    );
    if (this.stopped) return;
    this.rouse([...poll.waiters].filter((waiter) => waiter.last !== answer));
    if (poll.waiters.size === 0) return;
    poll.queue.add(poll);
    this.record(poll.waiters);
  }

  /** With each goes every sibling that comes before it, whose own data may have arrived since its last look. */
  private rouse(waiters: readonly Waiter[]): void {
    for (const waiter of waiters) {
      if (!this.isParked(waiter.item)) continue;
      for (const { item, rank } of this.byJob.get(waiter.item.job)) {
        if (rank > waiter.rank) continue;
        this.unpark(item);
        this.wake(item);
      }
    }
  }

  private record(waiters: Iterable<Waiter>): void {
    const now = this.clock.now();
    for (const waiter of waiters) this.unrecorded.set(waiter, now);
    if (now < this.recordedAt + RECORD_EVERY_MS) return;
    const looks = this.unrecorded;
    [this.unrecorded, this.recordedAt] = [new Map(), now];
    this.commit(({ store }) => {
      for (const [{ item }, time] of looks) store.actions.noteCheck(item.job, Number(item.part), time);
    });
  }
}
