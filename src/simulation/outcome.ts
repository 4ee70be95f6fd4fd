// What a finished simulation came to.
import { displayPath } from "../diagnostics/render.ts";
import { Masker } from "../diagnostics/secrets.ts";
import type { CoordinatorJob, Job } from "../store/jobs.ts";
import { judge } from "./expectations.ts";
import { type Pipeline, slotsFrom } from "./pipeline.ts";
import type { Incident, SimulatedCoordinator, SimulatedRun, Simulation } from "./result.ts";
import type { Scenario } from "./scenario.ts";
import { SlaJudge } from "./sla.ts";
import type { World } from "./world.ts";

export interface Played {
  readonly job: Job;
  readonly members: readonly CoordinatorJob[];
  readonly incidents: readonly Incident[];
  readonly refusals: readonly string[];
}

export function outcomeOf(world: World, pipeline: Pipeline, scenario: Scenario, played: Played): Simulation {
  const { store, library } = world.desk;
  const { zone, files } = pipeline.runtime;
  const masker = new Masker(pipeline.coordinators.flatMap(({ schedule }) => [...schedule.properties]));
  const sla = new SlaJudge(
    library,
    zone,
    pipeline.nodes.some(({ element }) => element.span.source.text.includes("uri:oozie:sla:")),
  );
  const jobs = played.members.map(({ key }) => store.jobs.get<CoordinatorJob>(key));
  const coordinators = jobs.map((job) => ({
    name: masker.text(job.name),
    actions: store.actions.numbered(job.key).map((action) => {
      const { number, nominalTime, status } = action;
      world.history.close(action);
      const runs = world.history.of(action).map((run) => ({ ...run, reason: run.reason && masker.text(run.reason) }));
      return { number, nominalTime, status, runs, slaMisses: sla.missesOf(job, action, runs.at(-1) as SimulatedRun) };
    }),
  }));
  const unmade = jobs.map((job): SimulatedCoordinator => {
    const { next, only, end } = job.detail;
    const slots = slotsFrom(next, library.schedule(job), only, end);
    const actions = Array.from(slots, (slot) => ({ ...slot, status: "never made", runs: [], slaMisses: [] }));
    return { name: masker.text(job.name), actions };
  });

  const [stranger] = world.data.strangers;
  const assumed = new Set(Array.from(world.history.missed).flatMap((flag) => world.data.assumedDatasetOf(flag) ?? []));
  const notes = [
    ...Array.from(
      files.replaced,
      (path) => `the workflow "${path}" is not in the checkout: it runs as one step, "workflow"`,
    ),
    ...Array.from(
      world.decisions.guessed,
      ([name, to]) =>
        `only a run can decide "${name}": it goes to "${to}", unless the scenario's "decisions" say otherwise`,
    ),
    ...(stranger ? [`fs: functions see only dataset instances, so paths such as ${stranger} count as absent`] : []),
    ...Array.from(
      assumed,
      (name) =>
        `"${name}" is taken to arrive at the end of each period, which is past a timeout. If it comes sooner, a scenario can say so: {"late": [{"dataset": "${name}", "after": "1h"}]}`,
    ),
    ...played.refusals,
    ...scenario.late.flatMap((lateness, index) =>
      world.data.applied.has(lateness)
        ? []
        : `late[${index}] had no effect: it decides no instance that an action looked for`,
    ),
    ...scenario.failures.flatMap((failure, index) =>
      world.runner.failed.has(failure) ? [] : `failures[${index}] never happened: "${failure.node}" did not run there`,
    ),
    ...Array.from(
      sla.problems,
      ([{ span }, problem]) => `an SLA in ${displayPath(span.source.path)} was not judged: ${problem}`,
    ),
    ...jobs.flatMap((job, index) => unmadeNote(job, unmade[index]?.actions.length ?? 0)),
    ...(world.isStuck ? ["the simulation was ended early, as the engine kept looking and nothing changed"] : []),
  ];
  return {
    name: masker.text(played.job.name),
    startTime: played.job.createdAt,
    endTime: world.history.lastChange,
    coordinators,
    incidents: played.incidents.map((incident) => ({ ...incident, text: masker.text(incident.text) })),
    expectations: scenario.expect.flatMap((expectation) =>
      judge(expectation, { coordinators, unmade, slasJudged: sla.problems.size === 0 }, zone),
    ),
    notes: notes.map((text) => masker.text(text)),
  };
}

function unmadeNote({ name, status, detail }: CoordinatorJob, count: number): string[] {
  if (count === 0) return [];
  const why =
    detail.failure ??
    (status.startsWith("RUNNING") ? `${detail.throttle} that wait for ever fill its throttle` : `it is ${status}`);
  return [`${name} never made its last ${count === 1 ? "action" : `${count} actions`}: ${why}`];
}
