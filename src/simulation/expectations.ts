import { duration } from "../jobs/times.ts";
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

/** One verdict for each thing that it asks. `unmade` are the actions that the engine never got to. */
export function judge(
  expectation: Expectation,
  coordinators: readonly SimulatedCoordinator[],
  unmade: readonly SimulatedCoordinator[],
  zone: Zone,
): Verdict[] {
  const chosen = [...coordinators, ...unmade].flatMap(({ name, actions }) =>
    actions
      .filter((action) => covers(expectation, name, action))
      .map((action) => ({ action, name: `${coordinators.length > 1 ? `${name}@` : "action "}${action.number}` })),
  );
  const subject = describeScope(expectation, zone);
  const verdict = (claim: string, instead: string | undefined): Verdict => {
    // An expectation of nothing would pass for ever after a slip in a date.
    const found = chosen.length === 0 ? "no simulated action is among those" : instead;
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
      return verdict(claim, total > most ? `there ${total === 1 ? "is" : "are"} ${total}` : undefined);
    }),
  ];
}

function describeScope({ coordinator, action, from, to }: Scope, zone: Zone): string {
  const numbers = action?.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join();
  const bound = (word: string, time: Instant): string[] =>
    Number.isFinite(time) ? [`${word} ${formatInstant(time, zone)}`] : [];
  return [
    numbers ? `${/\D/.test(numbers) ? "actions" : "action"} ${numbers}` : from === to ? "the action" : "all actions",
    ...(coordinator ? [`of ${coordinator}`] : []),
    ...(from === to ? bound("at", from) : [...bound("from", from), ...bound("to", to)]),
  ].join(" ");
}
