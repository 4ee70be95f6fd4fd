import type { ActionRow } from "../store/actions.ts";
import { type Item, itemName } from "../store/agenda.ts";
import type { Job } from "../store/jobs.ts";
import type { NodeRow } from "../store/nodes.ts";
import { type ActionStatus, jobHasEnded, type NodeStatus, nodeHasEnded } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";
import type { Instant } from "../time/instant.ts";
import type { Library } from "./library.ts";
import { requireLegal } from "./transitions.ts";

export const jobItem = (job: number): Item => ({ job, kind: "job", part: "" });
export const actionItem = (job: number, number: number | string): Item => ({ job, kind: "action", part: `${number}` });
export const nodeItem = (job: number, name: string): Item => ({ job, kind: "node", part: name });
export const attemptItem = (job: number, key: number): Item => ({ job, kind: "attempt", part: `${key}` });

/** The means of one transaction, whether the engine or a command makes it. */
export class Changes {
  /** What must be stepped because of these changes. */
  readonly woken = new Map<string, Item>();
  readonly store: Store;

  constructor(
    readonly library: Library,
    readonly now: Instant,
  ) {
    this.store = library.store;
  }

  wake(item: Item): void {
    this.woken.set(itemName(item), item);
  }

  /** Hands what was woken to whichever engine turns next. */
  putOnAgenda(): void {
    for (const item of this.woken.values()) this.store.agenda.set(item, this.now);
  }

  log(job: number, part: string | number, message: string): void {
    this.store.log.append({ job, part: `${part}`, time: this.now, message });
  }

  note<T extends Job>(job: T, detail: Partial<T["detail"]>): void {
    this.store.jobs.update(job, { detail: { ...job.detail, ...detail }, modifiedAt: this.now } as Partial<Job>);
  }

  moveJob<T extends Job>(job: T, status: T["status"], why?: string): void {
    requireLegal(job.kind, job.status, status);
    const endedAt = jobHasEnded(status) ? this.now : null;
    this.store.jobs.update(job, { status, endedAt, modifiedAt: this.now } as Partial<Job>);
    this.log(job.key, "", explained(status, why));
  }

  moveNode(node: NodeRow, status: NodeStatus, patch: Partial<NodeRow> = {}): void {
    requireLegal("node", node.status, status);
    this.store.nodes.update(node, { ...patch, status, endedAt: nodeHasEnded(status) ? this.now : null });
  }

  moveAction(action: ActionRow, status: ActionStatus, patch: Partial<ActionRow> = {}): void {
    requireLegal("action", action.status, status);
    const wasSubmitted = action.status === "SUBMITTED";
    this.store.actions.update(action, { ...patch, status, modifiedAt: this.now });
    this.wake(jobItem(action.job));
    // Submitted actions start in order, so the rest may have been waiting for this one.
    if (wasSubmitted) {
      const rest = this.store.actions.numbersWithStatus(action.job, "SUBMITTED");
      for (const number of [rest[0], rest.at(-1)]) if (number) this.wake(actionItem(action.job, number));
    }
  }
}

export function explained(status: string, why: string | null | undefined): string {
  return why ? `${status}: ${why}` : status;
}
