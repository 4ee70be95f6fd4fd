import type { Site } from "../config/site.ts";
import type { Text } from "../diagnostics/text.ts";
import type { Implementation, Scope } from "../el/environment.ts";
import { fail, quote } from "../el/error.ts";
import { Cron } from "../time/cron.ts";
import { CronProblem, parseCron } from "../time/cron-syntax.ts";
import { BAD_ATTRIBUTE, type Evaluated, type Findings, type Functions, parseJavaInt } from "./findings.ts";
import type { Period } from "./schedule.ts";

export type Measure = Omit<Period, "amount">;

const FASTEST_IN_MINUTES = 5;
const RULE = "invalid-frequency";

const PERIOD_FUNCTIONS: readonly (readonly [name: string, unit: Period["unit"], factor: number])[] = [
  ["coord:minutes", "MINUTE", 1],
  ["coord:hours", "MINUTE", 60],
  ["coord:days", "DAY", 1],
  ["coord:months", "MONTH", 1],
  ["coord:endOfDays", "DAY", 1],
  ["coord:endOfWeeks", "WEEK", 1],
  ["coord:endOfMonths", "MONTH", 1],
];

/** Set by the functions below, in the course of one evaluation. */
let measure: Measure;

const MEASURING: Functions = Object.fromEntries(
  PERIOD_FUNCTIONS.map(([name, unit, factor]): [string, Implementation] => [
    name,
    (amount: number) => {
      if (amount <= 0) fail(`${name} needs a number above 0, not ${amount}`);
      measure = { unit, endOf: name.includes("endOf") };
      return (amount * factor) | 0;
    },
  ]),
);

/** `coord:days(2)` is just 2. The unit is that of the last such call, and minutes if there is none. */
export function evaluateMeasured(text: Text, scope: Scope, findings: Findings): (Evaluated & Measure) | undefined {
  measure = { unit: "MINUTE", endOf: false };
  const read = findings.evaluate(text, scope, MEASURING);
  return read && { value: read.value, text: read.text, ...measure };
}

function toPeriod(read: Evaluated & Measure, findings: Findings): Period | undefined {
  const hint = "Write minutes, or a function such as ${coord:days(1)}. A dataset cannot have a cron frequency.";
  const amount = findings.integer(RULE, "the frequency", read, { hint });
  if (amount === undefined) return undefined;
  if (amount > 0) return { amount, unit: read.unit, endOf: read.endOf };
  return findings.report(RULE, read.text, `the frequency ${amount} is not above 0`, { oozieCode: BAD_ATTRIBUTE });
}

export function datasetFrequency(text: Text, findings: Findings): Period | undefined {
  const read = evaluateMeasured(text, "frequency", findings);
  return read && toPeriod(read, findings);
}

export interface CoordinatorFrequency extends Evaluated {
  readonly recurrence: Period | Cron;
}

export function coordinatorFrequency(text: Text, site: Site, findings: Findings): CoordinatorFrequency | undefined {
  const read = evaluateMeasured(text, "frequency", findings);
  if (!read) return undefined;
  const recurrence = parseJavaInt(read.value) === undefined ? toCron(read, findings) : notTooFast(read, site, findings);
  return recurrence && { value: read.value, text: read.text, recurrence };
}

function notTooFast(read: Evaluated & Measure, site: Site, findings: Findings): Period | undefined {
  const period = toPeriod(read, findings);
  const setting = "oozie.service.coord.check.maximum.frequency";
  if (period?.unit !== "MINUTE" || period.amount >= FASTEST_IN_MINUTES || !site.flag(setting)) return period;
  const remedy = read.text.value.includes("coord:minutes")
    ? `Write ${FASTEST_IN_MINUTES} or more.`
    : `A bare number is minutes: for days write \${coord:days(${period.amount})}.`;
  return findings.report(RULE, read.text, `a frequency of ${period.amount} is under ${FASTEST_IN_MINUTES} minutes`, {
    hint: `${remedy} If your server allows it, say so with --set ${setting}=false.`,
    oozieCode: BAD_ATTRIBUTE,
  });
}

function toCron({ value, text }: Evaluated, findings: Findings): Cron | undefined {
  const rule = parseCron(value);
  if (!(rule instanceof CronProblem)) return new Cron(rule, findings.processingZone);
  const place = value === text.value ? text.slice(rule.start, rule.end) : text;
  const [message, hint] = value.includes(" ")
    ? [`${quote(value)} is not a cron expression: ${rule.message}`, rule.hint]
    : [
        `the frequency ${quote(value)} is neither a whole number nor a cron expression`,
        "Write minutes, a function such as ${coord:days(1)}, or five cron fields.",
      ];
  return findings.report(RULE, place, message, { hint, oozieCode: BAD_ATTRIBUTE });
}
