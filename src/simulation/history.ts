import { entry } from "../engine/collections.ts";
import type { ActionRow } from "../store/actions.ts";
import { actionHasEnded } from "../store/statuses.ts";
import type { Clock } from "../time/clock.ts";
import type { Instant } from "../time/instant.ts";
import type { SimulatedRun } from "./result.ts";
import type { ActionObserver } from "./store.ts";

type Run = { -readonly [Key in keyof SimulatedRun]: SimulatedRun[Key] };

interface Listener {
  made(action: ActionRow): void;
  succeeded(action: ActionRow): void;
  arrivalOfInputs(action: ActionRow): Instant;
}

/** The runs of every coordinator action, as they happen. */
export class History implements ActionObserver {
  /** When a status last changed. */
  lastChange: Instant;
  /** The flags that actions waited for until they timed out. */
  readonly missed = new Set<string>();
  private readonly runs = new Map<string, Run[]>();

  constructor(
    private readonly clock: Clock,
    private readonly submitted: Instant,
    private readonly listener: Listener,
  ) {
    this.lastChange = submitted;
  }

  get size(): number {
    return this.runs.size;
  }

  of({ job, number }: ActionRow): Run[] {
    return entry(this.runs, `${job}@${number}`, () => []);
  }

  changed(action: ActionRow): void {
    const { status, detail } = action;
    const now = this.clock.now();
    const runs = this.of(action);
    if (runs.length === 0) this.listener.made(action);
    runs[action.run] ??= { status: "", dueTime: action.run > 0 ? now : Math.max(action.nominalTime, this.submitted) };
    const run = runs[action.run] as Run;
    const awaited = detail.absent?.[0]?.flag ?? detail.missing?.[0];
    if (status === "WAITING" && awaited) run.reason = awaited;
    if (status === "SUBMITTED" && detail.problem) run.reason = detail.problem;
    if (status === run.status) return;
    this.lastChange = now;
    // Being ignored does not change how the run went.
    if (status === "IGNORED") return;
    run.status = status;
    if (status === "WAITING") run.readyTime = undefined;
    if (status === "READY" || status === "RUNNING") run.readyTime ??= Math.min(now, this.readyTimeOf(action, run));
    if (status === "TIMEDOUT" && run.reason) this.missed.add(run.reason);
    else if (actionHasEnded(status)) this.close(action);
    if (status === "RUNNING") run.startTime ??= now;
    if (actionHasEnded(status)) [run.endTime, run.reason] = [now, action.errorMessage ?? run.reason];
    if (status === "SUCCEEDED") this.listener.succeeded(action);
  }

  /** A run that gets no further may have had its inputs all the same, as one skipped after an outage. */
  close(action: ActionRow): void {
    const run = this.of(action).at(-1);
    if (!run || run.readyTime !== undefined || run.endTime !== undefined) return;
    const time = this.readyTimeOf(action, run);
    if (time < this.lastChange) run.readyTime = time;
  }

  removed({ job, number }: ActionRow): void {
    this.runs.delete(`${job}@${number}`);
  }

  /** The engine may see the inputs much later, if it is down or the action is throttled or suspended. */
  private readyTimeOf(action: ActionRow, { dueTime }: Run): Instant {
    return dueTime >= this.lastChange ? dueTime : Math.max(dueTime, this.listener.arrivalOfInputs(action));
  }
}
