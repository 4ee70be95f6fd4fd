import { duration } from "../jobs/times.ts";
import type { NumberRange } from "../schedule/choice.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import type { Zone } from "../time/zone.ts";
import type { SimulatedAction, SimulatedCoordinator, Verdict } from "./result.ts";
import { type Count, covers, type Deadline, type Expectation, type Scope } from "./scenario.ts";

const EXAMPLES = 3;

interface Counter {
  readonly noun: string;
  readonly of: (action: SimulatedAction) => number;
}

/** A run counts even if a rerun made up for it. */
const runsThatAre =
  (...statuses: string[]): Counter["of"] =>
  ({ runs }) =>
    runs.filter(({ status }) => statuses.includes(status)).length;

const COUNTERS: Readonly<Record<Count, Counter>> = {
  timeouts: { noun: "timeouts", of: runsThatAre("TIMEDOUT") },
  skips: { noun: "skips", of: runsThatAre("SKIPPED") },
  failures: { noun: "failures", of: runsThatAre("FAILED", "KILLED") },
  slaMisses: { noun: "SLA misses", of: ({ slaMisses }) => slaMisses.length },
};

interface Evidence {
  readonly coordinators: readonly SimulatedCoordinator[];
  /** The actions that the engine never got to. */
  readonly unmade: readonly SimulatedCoordinator[];
  /** False if the limits of some SLA could not be read. */
  readonly slasJudged: boolean;
}

/** One verdict for each thing that it asks. */
export function judge(expectation: Expectation, { coordinators, unmade, slasJudged }: Evidence, zone: Zone): Verdict[] {
  const chosen = [...coordinators, ...unmade].flatMap(({ name, actions }) =>
    actions
      .filter((action) => covers(expectation, name, action))
      .map((action) => ({ action, name: `${coordinators.length > 1 ? `${name}@` : "action "}${action.number}` })),
  );
  const subject = describeScope(expectation, zone);
  // An expectation of nothing would pass for ever after a slip in a date or a number.
  const stray = expectation.action?.find(
    ([first, last]) => !chosen.some(({ action }) => first <= action.number && action.number <= last),
  );
  const gap =
    chosen.length === 0 ? "no simulated action is among those" : stray && `no simulated action is ${rangeText(stray)}`;
  const verdict = (claim: string, instead: string | undefined): Verdict => {
    const found = gap ?? instead;
    return { text: `${subject}: ${claim}`, met: found === undefined, instead: found };
  };
  const ofEach = (claim: string, objection: (action: SimulatedAction) => string | undefined): Verdict => {
    const found = chosen.flatMap(({ action, name }) => {
      const text = objection(action);
      return text === undefined ? [] : `${name} ${text}`;
    });
    const more = found.length > EXAMPLES ? `, and ${found.length - EXAMPLES} more` : "";
    return verdict(claim, found.length > 0 ? found.slice(0, EXAMPLES).join(", ") + more : undefined);
  };
  const inTime = (verb: "start" | "end", deadline: Deadline): Verdict => {
    const when =
      "time" in deadline
        ? `by ${formatInstant(deadline.time, zone)}`
        : `within ${duration(deadline.after)} of the nominal time`;
    return ofEach(`${verb} ${when}`, ({ runs, nominalTime, status }) => {
      const last = runs.at(-1);
      if (last?.startTime === undefined) return `never starts, and is ${status}`;
      const time = verb === "start" ? last.startTime : last.endTime;
      const limit: Instant = "time" in deadline ? deadline.time : nominalTime + deadline.after;
      if (time === undefined) return "never ends";
      // A quick failure is not what a deadline asks for, unless the expectation names that status.
      if (verb === "end" && !expectation.status && last.status !== "SUCCEEDED") return `ends as ${last.status}`;
      return time > limit ? `${verb}s at ${formatInstant(time, zone)}` : undefined;
    });
  };

  const { status, startsBy, endsBy, atMost } = expectation;
  return [
    ...(status ? [ofEach(status, (action) => (action.status === status ? undefined : `is ${action.status}`))] : []),
    ...(startsBy ? [inTime("start", startsBy)] : []),
    ...(endsBy ? [inTime("end", endsBy)] : []),
    ...Array.from(atMost, ([count, most]) => {
      const { noun, of } = COUNTERS[count];
      const total = chosen.reduce((sum, { action }) => sum + of(action), 0);
      const claim = most === 0 ? `no ${noun}` : `${noun} at most ${most}`;
      if (count === "slaMisses" && !slasJudged) return verdict(claim, "an SLA could not be judged");
      return verdict(claim, total > most ? `there ${total === 1 ? "is" : "are"} ${total}` : undefined);
    }),
  ];
}

function rangeText([first, last]: NumberRange): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

function describeScope({ coordinator, action, from, to }: Scope, zone: Zone): string {
  const numbers = action?.map(rangeText).join();
  const bound = (word: string, time: Instant): string[] =>
    Number.isFinite(time) ? [`${word} ${formatInstant(time, zone)}`] : [];
  return [
    numbers ? `${/\D/.test(numbers) ? "actions" : "action"} ${numbers}` : from === to ? "the action" : "all actions",
    ...(coordinator ? [`of ${coordinator}`] : []),
    ...(from === to ? bound("at", from) : [...bound("from", from), ...bound("to", to)]),
  ].join(" ");
}
