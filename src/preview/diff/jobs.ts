import { APP_PATH_PROPERTY } from "../../app/kinds.ts";
import { type LoadedBundle, type LoadedCoordinator, type LoadedWorkflow, loadCoordinator } from "../../app/load.ts";
import type { Properties } from "../../config/properties.ts";
import { InvalidInput, Refusal } from "../../diagnostics/failures.ts";
import type { ResolvedCoordinator } from "../../schedule/bundle.ts";
import type { Choice } from "../../schedule/choice.ts";
import { formatInstant } from "../../time/format.ts";
import { writtenSecrets } from "../masking.ts";
import { ActionWalk, materialize } from "./actions.ts";
import { cursorsOver } from "./cursor.ts";
import { type Comparer, type Fact, plainFacts, propertyFacts } from "./facts.ts";
import { isOpened, type Opened, type Outcome, open } from "./loading.ts";
import type { Change, JobDiff } from "./model.ts";
import { eventFacts, scheduleFacts } from "./schedule-facts.ts";
import type { Version } from "./version.ts";
import { type Both, both, WorkflowComparison } from "./workflows.ts";

export interface DiffSelection extends Choice {
  readonly limit?: number;
}

const PATH_PROPERTIES: readonly string[] = Object.values(APP_PATH_PROPERTY);

/** Compares two versions of a job that both load. */
export class JobComparison {
  constructor(
    private readonly versions: Both<Version>,
    private readonly selection: DiffSelection,
  ) {}

  async workflow(opened: Both<Opened<LoadedWorkflow>>, outer: Comparer): Promise<JobDiff> {
    const comparer = outer.knowing(opened.flatMap(({ app }) => [...app.properties]));
    const comparison = new WorkflowComparison(this.versions);
    await comparison.compare(opened, comparer);
    const { changes, nodes, notCompared } = comparison;
    return judged({
      kind: "workflow",
      name: comparer.mask(opened[1].app.name),
      changes: comparer.changes(...both(opened, ({ app }) => jobFacts(app.properties))),
      workflow: { changes, nodes },
      notCompared,
    });
  }

  /** `inherited` are the properties of its bundle, whose changes are told once, there. */
  async coordinator(
    opened: Both<Opened<LoadedCoordinator>>,
    outer: Comparer,
    inherited?: Both<Properties>,
  ): Promise<JobDiff> {
    const schedules = both(opened, ({ app }) => app.schedule);
    const comparer = outer.knowing(
      schedules.flatMap(({ properties, definition }) => [...properties, ...writtenSecrets(definition.source)]),
    );
    const { action, at, from, to, limit } = this.selection;
    const { now } = this.versions[1];
    const cursors = cursorsOver(...schedules, this.selection);
    const firstChosen = cursors[1].slot;
    const walk = new ActionWalk(...cursors, comparer, now);
    const actions = await walk.compare({
      limit,
      chosen: Boolean(action ?? at ?? from ?? to),
      bounded: Boolean(action ?? at ?? to),
    });

    const isOwn = ({ name = "" }: Fact): boolean =>
      schedules.some(({ properties }, side) => properties.get(name) !== inherited?.[side]?.get(name));
    const facts = both(schedules, (schedule, side) => [
      ...scheduleFacts(schedule),
      ...eventFacts(schedule, schedules[side === 0 ? 1 : 0]),
      ...jobFacts(schedule.properties).filter(isOwn),
    ]);

    const comparison = new WorkflowComparison(this.versions);
    const slot = walk.firstShared ?? firstChosen;
    const calls =
      slot &&
      both(opened, ({ app: { schedule }, file }, side) => {
        try {
          const { appPath, properties } = materialize(schedule, slot, now).request;
          return { appPath, properties, at: schedule.definition.appPath, from: file };
        } catch (thrown) {
          if (side === 0 && thrown instanceof InvalidInput) return undefined;
          throw thrown;
        }
      });
    const [was, is] = calls ?? [];
    if (was && is) await comparison.follow([was, is], comparer);
    else
      comparison.notCompared.push({
        name: comparer.mask(schedules[1].appPath),
        why: "no action runs it in both versions",
      });
    const { changes, nodes, notCompared } = comparison;
    return judged({
      kind: "coordinator",
      name: comparer.mask(schedules[1].name),
      changes: comparer.changes(...facts),
      actions,
      workflow: { nominalTime: slot && formatInstant(slot.nominalTime, schedules[1].processingZone), changes, nodes },
      notCompared,
    });
  }

  async bundle(opened: Both<Opened<LoadedBundle>>, outer: Comparer): Promise<JobDiff> {
    const comparer = outer.knowing(opened.flatMap(({ app }) => [...app.properties]));
    const members = both(opened, ({ app }) => new Map(app.resolved.coordinators.map((one) => [one.name, one])));
    const coordinators: JobDiff[] = [];
    for (const name of new Set([...members[1].keys(), ...members[0].keys()])) {
      const pair = both(members, (named) => named.get(name));
      const diff = await this.member(
        pair,
        opened,
        comparer.knowing(pair.flatMap((one) => [...(one?.properties ?? [])])),
      );
      if (diff) coordinators.push({ ...diff, name: comparer.mask(name) });
    }
    const facts = both(opened, ({ app: { resolved, properties } }) => [
      ...plainFacts({
        name: resolved.name,
        "kick-off time": resolved.kickOffTime && formatInstant(resolved.kickOffTime),
      }),
      ...jobFacts(properties),
    ]);
    const name = comparer.mask(opened[1].app.resolved.name);
    return judged({ kind: "bundle", name, changes: comparer.changes(...facts), coordinators });
  }

  /** Undefined for one that neither version runs. */
  private async member(
    members: Both<ResolvedCoordinator | undefined>,
    bundles: Both<Opened<LoadedBundle>>,
    comparer: Comparer,
  ): Promise<JobDiff | undefined> {
    const [old, current] = await Promise.all(
      both(members, (member, side) => {
        const reference = member?.enabled && { ...member, at: member.definition.appPath, from: bundles[side].file };
        return reference ? open("coordinator", loadCoordinator, reference, this.versions[side]) : undefined;
      }),
    );
    const facts = both(members, (member) =>
      plainFacts({ enabled: String(member?.enabled), critical: String(member?.critical), path: member?.appPath }),
    );
    const changes: Change[] = members[0] && members[1] ? comparer.changes(...facts) : [];
    const bare = { kind: "coordinator", name: "", changes } as const;
    const total = (outcome: Outcome<LoadedCoordinator>): number | undefined =>
      isOpened(outcome) ? outcome.app.schedule.countBefore(outcome.app.schedule.end) : undefined;
    const why = (outcome: InvalidInput | string): string =>
      typeof outcome === "string" ? outcome : comparer.reason(outcome);
    if (!current) return old && { ...bare, status: "removed", total: total(old) };
    if (!old) return { ...bare, status: "added", total: total(current) };
    if (!isOpened(current)) return { ...bare, status: "not-compared", why: why(current) };
    if (!isOpened(old)) return { ...bare, status: "broken", why: why(old) };
    try {
      const diff = await this.coordinator(
        [old, current],
        comparer,
        both(bundles, ({ app }) => app.properties),
      );
      return judged({ ...diff, changes: [...changes, ...diff.changes] });
    } catch (thrown) {
      // One member may well have no action in a range that others have.
      if (!(thrown instanceof Refusal) || thrown instanceof InvalidInput) throw thrown;
      return { ...bare, status: "not-compared", why: "no such action" };
    }
  }
}

function jobFacts(properties: Properties): Fact[] {
  return propertyFacts(
    [...properties].filter(([name]) => !PATH_PROPERTIES.includes(name)),
    "job property",
  );
}

function judged(diff: Omit<JobDiff, "status">): JobDiff {
  const { kind, name, changes, actions, workflow, coordinators = [] } = diff;
  const lists = [changes, actions?.groups, workflow?.changes, workflow?.nodes];
  const differs = (member: JobDiff): boolean =>
    member.changes.length > 0 || !["unchanged", "not-compared"].includes(member.status);
  const status = lists.some((list) => list?.length) || coordinators.some(differs) ? "changed" : "unchanged";
  return Object.assign({ kind, name, status }, diff, { status } as const);
}
