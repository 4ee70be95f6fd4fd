import { InvalidInput } from "../diagnostics/failures.ts";
import type { Text } from "../diagnostics/text.ts";
import { memoizeWeakly } from "../el/memoize.ts";
import { daysInMonthAt, hoursInDay } from "../time/calendar.ts";
import { formatInstant, parseInstant } from "../time/format.ts";
import { type Instant, MINUTE } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import { dateFunctions, dateIn, unitNamed } from "./date-functions.ts";
import { echoes } from "./echo.ts";
import { evaluateOrRefuse, type Functions, PROPERTY_FUNCTIONS, PropertyEnvironment } from "./findings.ts";
import {
  checkOrder,
  checkPair,
  describeLookup,
  type InstanceCall,
  instanceFinding,
  isLookup,
  type Lookup,
  lookupOf,
  readCall,
  START_UNITS,
} from "./instance-calls.ts";
import { InstanceTimes, type Offset } from "./instance-times.ts";
import type { Instance, PlannedEvent, ResolvedDataset, ResolvedEvent, Schedule } from "./schedule.ts";

export interface EventPlan extends PlannedEvent {
  readonly source: ResolvedEvent;
}

export type EventPlanner = (event: ResolvedEvent, nominalTime: Instant) => EventPlan;

type Context = Pick<Schedule, "properties" | "timeZone" | "processingZone">;

/** Between the instances that one expression gives. */
const SEPARATOR = "#";

class InstanceEnvironment extends PropertyEnvironment {
  constructor(
    readonly context: Context,
    readonly times: InstanceTimes,
    functions: Functions,
  ) {
    super("instance", context.properties, functions);
  }

  written(times: readonly Instant[]): string {
    return times.map((time) => formatInstant(time, this.context.processingZone)).join(SEPARATOR);
  }

  /** Of the time n periods from the nominal one, or -1 before the dataset begins. */
  measure(n: number, size: (time: Instant, zone: Zone) => number): number {
    const { series, nominalTime } = this.times;
    return nominalTime < series.first ? -1 : size(series.step(nominalTime, n), series.zone);
  }
}

const MEASURES = {
  "coord:hoursInDay"(this: InstanceEnvironment, n: number): number {
    return this.measure(n, hoursInDay);
  },
  "coord:daysInMonth"(this: InstanceEnvironment, n: number): number {
    return this.measure(n, daysInMonthAt);
  },
  "coord:tzOffset"(this: InstanceEnvironment): number {
    const { series, nominalTime } = this.times;
    return Math.trunc((series.zone.offsetAt(nominalTime) - this.context.timeZone.offsetAt(nominalTime)) / MINUTE);
  },
};

/** In an `<instance>` these give dates. At the ends of a range they echo. */
const DATES = {
  "coord:current"(this: InstanceEnvironment, n: number): string {
    return this.written(this.times.range(n, n));
  },
  "coord:currentRange"(this: InstanceEnvironment, from: number, to: number): string {
    return this.written(this.times.range(from, to));
  },
  "coord:offset"(this: InstanceEnvironment, amount: number, unit: string): string {
    const time = this.times.offset({ amount, unit: unitNamed(unit) });
    return this.written(time === undefined ? [] : [time]);
  },
};

const functionsIn = memoizeWeakly((zone: Zone) => {
  const inRange = { ...echoes("instance"), ...PROPERTY_FUNCTIONS, ...dateFunctions(zone), ...MEASURES };
  return { inRange, inInstance: { ...inRange, ...DATES } };
});

export function eventPlanner(context: Context): EventPlanner {
  const zone = context.processingZone;
  const { inRange, inInstance } = functionsIn(zone);
  const lastPlanned = new Map<ResolvedEvent, { nominalTime: Instant; plan: EventPlan }>();

  return (source, nominalTime) => {
    const last = lastPlanned.get(source);
    if (last?.nominalTime === nominalTime) return last.plan;
    const { definition, dataset } = source;
    const times = new InstanceTimes(dataset.series, nominalTime, zone);
    const environment = new InstanceEnvironment(context, times, definition.range ? inRange : inInstance);
    const lookups: Lookup[] = [];
    let chosen: Instant[] = [];
    const choose = (rule: string, text: Text, selection: () => Instant[] | Lookup): void => {
      try {
        const selected = selection();
        if (Array.isArray(selected)) chosen = chosen.length === 0 ? selected : chosen.concat(selected);
        else lookups.push(selected);
      } catch (thrown) {
        const prefix = `for the action at ${formatInstant(nominalTime, zone)}, `;
        throw new InvalidInput([instanceFinding(thrown, rule, text, prefix)]);
      }
    };

    for (const text of definition.instances) {
      choose("invalid-instance", text, () => single(evaluateOrRefuse(text, environment), zone));
    }
    if (definition.range) {
      const start = readCall(evaluateOrRefuse(definition.range.start, environment));
      const end = readCall(evaluateOrRefuse(definition.range.end, environment));
      choose("invalid-range", definition.range.start, () => range(start, end, times, zone));
    }
    const plan: EventPlan = {
      name: source.name,
      dataset: dataset.name,
      instances: instancesAt(chosen, dataset, last?.plan.instances),
      dropped: times.dropped,
      unresolved: lookups.length > 0 ? lookups.map(describeLookup).join(SEPARATOR) : undefined,
      nocleanup: source.nocleanup,
      source,
      lookups,
    };
    lastPlanned.set(source, { nominalTime, plan });
    return plan;
  };
}

/** A window slides from one action to the next, so most of its instances have just been made. */
function instancesAt(times: readonly Instant[], dataset: ResolvedDataset, last: readonly Instance[] = []): Instance[] {
  const shift = Math.max(0, times.indexOf(last[0]?.time ?? Number.NaN));
  return times.map((time, index) => {
    const made = index < shift ? undefined : last[index - shift];
    return made?.time === time ? made : dataset.instanceAt(time);
  });
}

function single(value: string, zone: Zone): Instant[] | Lookup {
  const time = parseInstant(value, zone);
  if (time !== undefined) return [time];
  if (isLookup(readCall(value))) return lookupOf(readCall(value));
  return value
    .split(SEPARATOR)
    .filter(Boolean)
    .map((date) => dateIn(date, zone));
}

function range(start: InstanceCall, end: InstanceCall, times: InstanceTimes, zone: Zone): Instant[] | Lookup {
  checkPair(start, end);
  checkOrder(start, end);
  const [from, to] = [start.numbers[0], end.numbers[0]];
  if (start.name === "current") return times.range(from, to);
  if (start.name === "offset") return times.offsetRange(offsetOf(start), offsetOf(end));
  if (isLookup(start)) return lookupOf(start, end);
  const unit = START_UNITS.get(start.name);
  return times.rangeFrom(unit ? times.endOf(unit, from) : dateIn(start.args[0] ?? "", zone), to);
}

function offsetOf({ numbers, args }: InstanceCall): Offset {
  return { amount: numbers[0], unit: unitNamed(args[1] ?? "") };
}
