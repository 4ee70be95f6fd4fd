import { Refusal } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { ActionRow } from "../store/actions.ts";
import type { CoordinatorJob, Job, WorkflowJob } from "../store/jobs.ts";
import type { NodeRow } from "../store/nodes.ts";
import { jobHasEnded } from "../store/statuses.ts";
import type { Store } from "../store/store.ts";

const NAMESAKES_READ = 200;
const NAMESAKES_SHOWN = 5;

/** What `<job>` names: a job, and with `@` one of its actions or nodes. */
export interface Target {
  readonly job: Job;
  readonly part?: string;
}

export function findTarget(store: Store, reference: string): Target {
  const [, name = "", part] = /^(.*?)(?:@([^@]+))?$/s.exec(reference) ?? [];
  return { job: store.jobs.withId(name) ?? findByName(store, name), part };
}

/** For commands that act on a job as a whole. */
export function findJob(store: Store, reference: string): Job {
  const { job, part } = findTarget(store, reference);
  if (part === undefined) return job;
  throw new Refusal(`this command takes a whole job, not "@${part}" of one`, { hint: `Name ${job.id} instead.` });
}

/** A name means the one job that has it, or else the one of those that has not ended. */
function findByName(store: Store, name: string): Job {
  const named = (filter: object): Job[] => store.jobs.list({ name, limit: NAMESAKES_READ, ...filter });
  // A coordinator's workflows often share its name.
  const groups = [{ submittedOnly: true }, { kind: "coordinator" }, {}];
  const jobs = groups.reduce<Job[]>((found, filter) => (found.length > 0 ? found : named(filter)), []);
  const active = jobs.filter((job) => !jobHasEnded(job.status));
  const candidates = active.length > 0 ? active : jobs;
  if (candidates.length === 1) return candidates[0] as Job;
  if (candidates.length > 1) {
    const ids = candidates.slice(0, NAMESAKES_SHOWN).map(({ id, status }) => `${id} (${status})`);
    throw new Refusal(`several jobs are called "${name}"`, {
      hint: `Name one by its id. The newest: ${ids.join(", ")}.`,
    });
  }
  const known = store.jobs.list({ submittedOnly: true, limit: NAMESAKES_READ }).flatMap((job) => [job.name, job.id]);
  const hint = didYouMean(name, known) ?? "`oozie jobs` lists those that are there. --state names another folder.";
  throw new Refusal(`there is no job "${name}" in ${store.folder}`, { hint, oozieCode: "E0604" });
}

export function findAction(store: Store, job: CoordinatorJob, part: string): ActionRow {
  const action = /^\d+$/.test(part) ? store.actions.get(job.key, Number(part)) : undefined;
  if (action) return action;
  throw new Refusal(`${job.id} has no action ${part}`, { hint: actionsThereAre(store, job), oozieCode: "E0605" });
}

export function actionsThereAre(store: Store, job: CoordinatorJob): string {
  const [first] = store.actions.numbered(job.key, 1, undefined, 1);
  const [last] = store.actions.latest(job.key, 1);
  return first && last ? `Its actions so far are ${first.number} to ${last.number}.` : "It has made no actions yet.";
}

export function findNode(store: Store, job: WorkflowJob, name: string): NodeRow {
  const node = store.nodes.get(job.key, job.revision, name);
  if (node) return node;
  const reached = store.nodes.ofRun(job.key, job.revision).map((each) => each.name);
  const hint = didYouMean(name, reached) ?? `It has reached: ${reached.slice(0, 20).join(", ")}.`;
  throw new Refusal(`${job.id} has not reached a node "${name}"`, { hint, oozieCode: "E0605" });
}

export function requireKind<Kind extends Job["kind"]>(
  job: Job,
  kind: Kind,
  what: string,
): Extract<Job, { kind: Kind }> {
  if (job.kind === kind) return job as Extract<Job, { kind: Kind }>;
  throw new Refusal(`${what} is for a ${kind}, and ${job.id} is a ${job.kind}`, { oozieCode: "E0302" });
}

export function parentIdOf(store: Store, { parent, parentPart }: Job): string | null {
  if (parent === null) return null;
  const { id, kind } = store.jobs.get(parent);
  return kind === "coordinator" ? `${id}@${parentPart}` : id;
}
