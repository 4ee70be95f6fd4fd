// What `run` shows on stderr while it waits: a live view on a terminal, and plain lines anywhere else.
import { clearScreenDown, moveCursor } from "node:readline";
import { printable } from "../../diagnostics/render.ts";
import { entry } from "../../engine/collections.ts";
import { duration, zoneOf } from "../../jobs/times.ts";
import { briefly } from "../../jobs/why.ts";
import type { CoordinatorJob, Job, WorkflowJob } from "../../store/jobs.ts";
import type { LogLine } from "../../store/log.ts";
import { ACTIVE_ACTION_STATUSES, countOf } from "../../store/statuses.ts";
import type { Store } from "../../store/store.ts";
import { formatInstant } from "../../time/format.ts";
import type { Instant } from "../../time/instant.ts";
import { stderrColour as colour } from "../terminal.ts";
import { nextText } from "./coordinator.ts";
import { moment, oneLine, paintStatus, table, tallyText } from "./layout.ts";

const BAR_WIDTH = 24;
/** On a terminal these are in the live part, and would only scroll the endings away. */
const ROUTINE = /^(WAITING for|READY$|RUNNING)/;

export class ProgressView {
  private readonly isLive = process.stderr.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  private readonly keys: readonly number[];
  private drawnLines = 0;

  /** It shows what happens to these jobs after the log line `lastSeen`. */
  constructor(
    private readonly store: Store,
    jobs: readonly Job[],
    private lastSeen: number,
  ) {
    const withMembers = jobs.flatMap((job): Job[] =>
      job.kind === "bundle" ? [job, ...store.jobs.coordinatorsOf(job)] : [job],
    );
    this.keys = withMembers.map(({ key }) => key);
  }

  refresh(now: Instant, isLast = false): void {
    const { store } = this;
    const room = Math.max(1, (process.stderr.rows || 24) - 2);
    const [events, live] = store.read(() => [
      this.newEvents(),
      this.isLive && !isLast ? this.liveBlock(now, room) : [],
    ]);
    if (this.drawnLines > 0) {
      moveCursor(process.stderr, 0, -this.drawnLines);
      clearScreenDown(process.stderr);
    }
    // With wrapping off, a long line takes one row, so the count of rows to redraw stays right.
    const block = live.length > 0 ? `\x1b[?7l${live.join("\n")}\x1b[?7h\n` : "";
    if (events.length > 0 || block) process.stderr.write(events.map((line) => `${line}\n`).join("") + block);
    this.drawnLines = live.length;
  }

  private newEvents(): string[] {
    const [since, latest] = [this.lastSeen, this.store.log.lastKey()];
    this.lastSeen = latest;
    const lines = latest > since ? this.store.log.after(since, this.keys) : [];
    return this.eventLines(
      this.isLive ? lines.filter(({ message }) => !ROUTINE.test(message)) : lines,
      this.keys.length > 1,
    );
  }

  /** Reads no more jobs than the terminal has rows for. */
  private liveBlock(now: Instant, rows: number): string[] {
    const lines: string[] = [];
    for (const key of this.keys) if (lines.length < rows) lines.push(...this.liveLines(this.store.jobs.get(key), now));
    return lines.slice(0, rows);
  }

  private eventLines(lines: readonly LogLine[], named: boolean): string[] {
    const { store } = this;
    const subjects = new Map<string, string>();
    const subjectOf = ({ job: key, part }: LogLine): string => {
      const job = store.jobs.get(key);
      if (part === "") return job.name;
      const action = job.kind === "coordinator" ? store.actions.get(key, Number(part)) : undefined;
      return action
        ? `${named ? job.name : ""}@${part} ${formatInstant(action.nominalTime, zoneOf(store, job))}`
        : part;
    };
    return lines.map((line) => {
      const subject = entry(subjects, `${line.job} ${line.part}`, () => printable(subjectOf(line)));
      const message = printable(line.message).replace(/^[A-Z_]{2,}\b/, (status) => paintStatus(colour, status));
      return `${colour.dim(moment(line.time).slice(11))} ${subject} ${message}`;
    });
  }

  private liveLines(job: Job, now: Instant): string[] {
    if (job.endedAt !== null) return [];
    const title = `${colour.bold(oneLine(job.name))} ${paintStatus(colour, job.status)}`;
    if (job.kind === "coordinator") return this.coordinatorLines(job, title, now);
    if (job.kind === "workflow") return [title, ...this.nodeLines(job, now)];
    const { kickOffTime } = job.detail;
    return [
      job.startedAt === null && kickOffTime
        ? `${title} until ${formatInstant(kickOffTime, zoneOf(this.store, job))}`
        : title,
    ];
  }

  private nodeLines(job: WorkflowJob, now: Instant): string[] {
    const rows = this.store.nodes
      .unfinished(job.key, job.revision)
      .map(({ name, type, status, startedAt, retryAt }) => {
        const time =
          retryAt !== null
            ? `next try in ${duration(retryAt - now)}`
            : startedAt === null
              ? ""
              : duration(now - startedAt);
        return [`  ${name}`, type, paintStatus(colour, status), time];
      });
    return table(rows);
  }

  private coordinatorLines(job: CoordinatorJob, title: string, now: Instant): string[] {
    const { store } = this;
    const tally = store.actions.tally(job.key);
    const active = countOf(tally, ACTIVE_ACTION_STATUSES);
    const [ended, total] = [countOf(tally) - active, Math.max(job.detail.total, 1)];
    const filled = Math.min(BAR_WIDTH, Math.floor((BAR_WIDTH * ended) / total));
    const bar = colour.green("━".repeat(filled)) + colour.dim("─".repeat(BAR_WIDTH - filled));

    const room = Math.max(3, Math.floor(((process.stderr.rows || 24) - 6) / (job.parent === null ? 1 : 4)));
    const statuses = ["RUNNING", "SUSPENDED", "SUBMITTED", "WAITING", "READY"] as const;
    const actions = statuses.flatMap((status) => store.actions.withStatus(job.key, status, room)).slice(0, room);
    const zone = zoneOf(store, job);
    const rows = actions
      .sort((a, b) => a.number - b.number)
      .map((action) => [
        `  @${action.number}`,
        formatInstant(action.nominalTime, zone),
        paintStatus(colour, action.status),
        oneLine(briefly(store, job, action)),
      ]);
    const next = active === 0 ? nextText(store, job, now) : undefined;
    const more = active > actions.length ? `and ${active - actions.length} more` : next && `next: ${next}`;
    return [
      `${title} ${bar} ${ended}/${job.detail.total}  ${colour.dim(tallyText(tally))}`,
      ...table(rows),
      ...(more ? [colour.dim(`  ${more}`)] : []),
    ];
  }
}
