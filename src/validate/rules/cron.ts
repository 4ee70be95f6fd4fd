// Where Oozie's cron is not the one that people know from Unix.
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Span } from "../../diagnostics/source.ts";
import { CronProblem, parseCron } from "../../time/cron-syntax.ts";
import { WEEKDAY_NAMES } from "../../time/date-pattern.ts";
import { findZone } from "../../time/named-zone.ts";
import { processingZone } from "../../time/zone.ts";
import type { CoordinatorSubject } from "../subjects.ts";
import { seasonalOffsets } from "./daylight-saving.ts";
import { filledIn } from "./written.ts";

/** Not a step after `/`, nor an ordinal after `#`. */
const WEEKDAY_NUMBER = /(?<![/#\d])\d/g;
/** Monday to Friday, the weekend and the whole week, as only someone who counts from Sunday writes them. */
const COUNTED_FROM_SUNDAY = /^(?:2-6|2,3,4,5,6|1,7|7,1|7-1|1-7)$/;

export function lintCron(subject: CoordinatorSubject): Diagnostic[] {
  const { frequency } = subject.coordinator;
  const expression = subject.schedule?.frequency.text ?? frequency.value;
  if (!expression.includes(" ") || parseCron(expression) instanceof CronProblem) return [];
  const [, ...fields] = expression.split(" ");
  const weekdays = fields.at(-1) ?? "";
  const isLiteral = expression === frequency.value;
  const span = isLiteral ? frequency.spanOf(expression.length - weekdays.length, expression.length) : frequency.span;
  const dependsOnClock = fields.some((field) => field !== "*" && field !== "?");
  return [...numericWeekdays(weekdays, span), ...(dependsOnClock ? ignoredZone(subject) : [])];
}

function numericWeekdays(field: string, span: Span): Diagnostic[] {
  const named = (shift: number): string =>
    field.replace(
      WEEKDAY_NUMBER,
      (digit) => WEEKDAY_NAMES[(Number(digit) + shift) % 7]?.slice(0, 3).toUpperCase() ?? "",
    );
  const [here, inUnix] = [named(6), named(0)];
  if (here === field || COUNTED_FROM_SUNDAY.test(field)) return [];
  return [
    warning("numeric-weekday", span, `weekday 1 is Sunday here, so "${field}" means ${here}`, {
      hint: `Write names: ${inUnix} if you counted as Unix cron does, or else ${here}.`,
    }),
  ];
}

function ignoredZone(subject: CoordinatorSubject): Diagnostic[] {
  const { coordinator, schedule, site } = subject;
  const zone = schedule?.timeZone ?? findZone(filledIn(coordinator.timezone, subject));
  const processing = processingZone(site.text("oozie.processing.timezone"));
  const offsets = zone ? seasonalOffsets(zone, schedule?.start) : [];
  if (!zone || offsets.every((offset) => offset === processing.offsetAt(0))) return [];
  const onOozie =
    offsets.length > 1 ? " Apache Oozie also moves some of these times by an hour after a clock change." : "";
  return [
    warning(
      "cron-ignores-timezone",
      coordinator.timezone.span,
      `the cron times are in ${processing.id}, not in ${zone.id}`,
      {
        hint: `Write the times and the timezone in ${processing.id}, or use \${coord:days(1)} to follow the local clock.${onOozie}`,
      },
    ),
  ];
}
