// Plays a scenario against the engine.

import { Failure, Refusal } from "../diagnostics/failures.ts";
import type { BundleJob, CoordinatorJob } from "../store/jobs.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { counted } from "../validate/report/wording.ts";
import { instancesDuring } from "./arrivals.ts";
import { commandText, obey } from "./operator.ts";
import { outcomeOf } from "./outcome.ts";
import type { Pipeline } from "./pipeline.ts";
import type { Incident, Simulation } from "./result.ts";
import type { Lateness, OperatorCommand, Period, Scenario } from "./scenario.ts";
import { END_OF_TIME, World } from "./world.ts";

interface Event {
  readonly time: Instant;
  happen(): void | Promise<void>;
}

export async function simulate(pipeline: Pipeline, scenario: Scenario): Promise<Simulation> {
  const submitted = scenario.submitted ?? pipeline.firstNominalTime;
  refuseEarlyCommands(pipeline, scenario, submitted);
  const world = new World(pipeline, scenario, submitted);
  const { desk } = world;
  const job = desk.request(pipeline.submit) as CoordinatorJob | BundleJob;
  const members = job.kind === "bundle" ? desk.store.jobs.coordinatorsOf(job) : [job];
  const outages = merged(scenario.outages).filter(({ to }) => to > submitted);
  const incidents: Incident[] = [
    ...scenario.late.flatMap((lateness) => arrivalOf(lateness, pipeline)),
    ...outages.map(({ from, to }): Incident => ({ kind: "outage", time: from, until: to, text: "the engine is down" })),
  ];
  const refusals: string[] = [];

  const give = async (command: OperatorCommand): Promise<void> => {
    const { key } = members.find(({ name }) => name === command.coordinator) ?? job;
    let text = commandText(command);
    try {
      const count = await obey(desk, key, command);
      if (count !== undefined) text += `: ${counted(count, "action")}`;
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      // With other durations or controls there may be nothing to rerun, which is no reason to stop.
      refusals.push(`"${text}" was refused: ${thrown.message}${thrown.hint ? `. ${thrown.hint}` : ""}`);
      text += ": refused";
    }
    incidents.push({ kind: "command", time: command.at, text });
  };
  const events: Event[] = [
    ...outages.flatMap(({ from, to }) => [
      // Just before, so that nothing of its first moment is done.
      { time: from - 1, happen: () => world.stopEngine() },
      { time: to, happen: () => world.startEngine() },
    ]),
    ...scenario.commands.map((command) => ({ time: command.at, happen: () => give(command) })),
  ].sort((a, b) => a.time - b.time);

  try {
    if (outages.every(({ from }) => from > submitted)) world.startEngine();
    for (const { time, happen } of events) {
      await world.runUntil(time);
      if (world.isStuck) break;
      await happen();
    }
    await world.runUntil(END_OF_TIME);
    incidents.sort((a, b) => a.time - b.time);
    return outcomeOf(world, pipeline, scenario, { job, members, incidents, refusals });
  } finally {
    await world.stopEngine();
    desk.store.close();
  }
}

function refuseEarlyCommands({ runtime: { zone } }: Pipeline, { commands }: Scenario, submitted: Instant): void {
  const early = commands.find(({ at }) => at < submitted);
  if (!early) return;
  const [at, then] = [early.at, submitted].map((time) => formatInstant(time, zone));
  throw new Refusal(`"${commandText(early)}" at ${at} comes before the job is submitted, at ${then}`, {
    hint: 'Give it a later time, or give the scenario an earlier "submitted".',
  });
}

/** In order, with those that touch made one. */
function merged(periods: readonly Period[]): Period[] {
  const result: Period[] = [];
  for (const { from, to } of periods.filter((each) => each.from < each.to).sort((a, b) => a.from - b.from)) {
    const last = result.at(-1);
    if (last && from <= last.to) result[result.length - 1] = { from: last.from, to: Math.max(last.to, to) };
    else result.push({ from, to });
  }
  return result;
}

function arrivalOf(lateness: Lateness, { datasets }: Pipeline): Incident[] {
  const { dataset, arrives, from, to } = lateness;
  if (arrives === undefined || !Number.isFinite(arrives)) return [];
  const count = Number.isFinite(to - from) ? instancesDuring(lateness, datasets) : "the late";
  const text = count === 1 ? `1 instance of ${dataset} arrives` : `${count} instances of ${dataset} arrive`;
  return [{ kind: "arrival", time: arrives, text }];
}
