// What text and JSON say beyond the action record. JSON Lines does without it, and stays fast.
import type { Masker } from "../diagnostics/secrets.ts";
import type { ActionPlan, Instance, ResolvedDataset, Schedule, Slot, WorkflowRequest } from "../schedule/schedule.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { periodsBetween } from "../validate/rules/sample.ts";
import type { ActionRecord } from "./action-record.ts";
import { Calendar, type CalendarRecord } from "./calendar.ts";
import type { InputSurvey } from "./check-inputs.ts";
import { type Mark, Marker } from "./marks.ts";
import { scheduleWords } from "./schedule-words.ts";
import { type UsualSeam, usualSeams } from "./seams.ts";
import { type ChosenActions, zonesOf } from "./selection.ts";
import { localTime, runsOf } from "./wording.ts";

export interface Overview {
  readonly inWords: string;
  /** How many actions of the whole have a nominal time that is past on submission. */
  readonly dueAtOnce: number;
  readonly usualSeams: readonly UsualSeam[];
  /** With `--dst`: the zones whose changes chose the actions. */
  readonly dstZones?: readonly string[];
}

/** Instances in a row, oldest to newest. */
export interface InstanceRange {
  readonly from: string;
  readonly to: string;
  readonly count: number;
}

export interface DescribedAction extends ActionRecord {
  /** In the coordinator's own zone. */
  readonly localTime: string;
  /** The instances of each input that need no look at the data, in the order of `inputs`. */
  readonly ranges: Record<string, InstanceRange[]>;
  /** With `--check`: what `latest` and `future` come to, even while another input is missing. */
  readonly resolved?: Record<string, string[]>;
  readonly marks: readonly Mark[];
}

export interface Description {
  readonly overview: Overview;
  readonly actions: AsyncGenerator<DescribedAction>;
  /** With `--check`: the inputs of the actions that have been read. */
  calendars(): CalendarRecord[] | undefined;
}

export interface Materialized {
  readonly plan: ActionPlan;
  readonly request: WorkflowRequest;
  readonly record: ActionRecord;
  /** With `--check`. */
  readonly surveys?: readonly InputSurvey[];
}

interface Subject {
  readonly schedule: Schedule;
  readonly chosen: ChosenActions;
  readonly checks: boolean;
  readonly masker: Masker;
  readonly submitted: Instant;
  materialize(slot: Slot): Promise<Materialized>;
}

export function describe({ schedule, chosen, checks, masker, submitted, materialize }: Subject): Description {
  const overview: Overview = {
    inWords: scheduleWords(schedule),
    dueAtOnce: schedule.countBefore(Math.min(submitted + 1, schedule.end)),
    usualSeams: schedule.countBefore(schedule.end) > 1 ? usualSeams(schedule) : [],
    dstZones: chosen.selection.dst ? zonesOf(schedule).map(({ id }) => id) : undefined,
  };
  const calendars = new Map(
    schedule.inputs.map(({ dataset }) => [dataset, new Calendar(dataset, schedule.processingZone)]),
  );

  function enter(surveys: readonly InputSurvey[]): DescribedAction["resolved"] {
    for (const { dataset, present, absent } of surveys) {
      calendars.get(dataset)?.add(present, true);
      calendars.get(dataset)?.add(absent, false);
    }
    const found = surveys.flatMap(({ name, resolved }) =>
      resolved ? [[name, resolved.map(({ uri }) => masker.text(uri))]] : [],
    );
    return found.length > 0 ? Object.fromEntries(found) : undefined;
  }

  async function* actions(): AsyncGenerator<DescribedAction> {
    const marker = new Marker(schedule, overview.usualSeams);
    for (const slot of chosen.slots()) {
      const { plan, record, surveys } = await materialize(slot);
      const ranges = schedule.inputs.map(({ name, dataset }, index) => [
        name,
        fold(plan.inputs[index]?.instances ?? [], dataset, schedule),
      ]);
      yield {
        ...record,
        localTime: localTime(slot.nominalTime, schedule.timeZone),
        ranges: Object.fromEntries(ranges),
        resolved: surveys && enter(surveys),
        marks: marker.marksOf(plan),
      };
    }
  }

  return {
    overview,
    actions: actions(),
    calendars: () => (checks ? Array.from(calendars.values(), (calendar) => calendar.record()) : undefined),
  };
}

function fold(instances: readonly Instance[], dataset: ResolvedDataset, { processingZone }: Schedule): InstanceRange[] {
  const runs = runsOf(instances, (one, before) => Math.abs(periodsBetween(before.time, one.time, dataset)) === 1);
  return runs.map((run) => {
    const ends = [run[0].time, (run.at(-1) as Instance).time];
    return {
      from: formatInstant(Math.min(...ends), processingZone),
      to: formatInstant(Math.max(...ends), processingZone),
      count: run.length,
    };
  });
}
