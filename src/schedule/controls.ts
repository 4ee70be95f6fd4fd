import type { Site, SiteKey } from "../config/site.ts";
import type { Coordinator } from "../definition/model.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Text } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";
import { BAD_ATTRIBUTE, type Evaluated, type Findings } from "./findings.ts";
import { evaluateMeasured } from "./frequency.ts";
import type { Controls, Execution, Period } from "./schedule.ts";

const RULE = "invalid-control";
const EXECUTIONS: readonly Execution[] = ["FIFO", "LIFO", "LAST_ONLY", "NONE"];
const MINUTES_IN: Readonly<Record<Period["unit"], number>> = { MINUTE: 1, DAY: 1440, WEEK: 7 * 1440, MONTH: 30 * 1440 };

export function resolveControls(written: Coordinator["controls"], site: Site, findings: Findings): Controls {
  // After a mistake there is no schedule, so the default stands in for that too.
  const integer = (label: string, read: Evaluated | undefined): number | undefined =>
    read?.value ? findings.integer(RULE, label, read) : undefined;
  const count = (label: string, text: Text | undefined, fallback: SiteKey): number =>
    integer(label, text && findings.attribute(text)) ?? site.integer(fallback);

  const measured = written.timeout && evaluateMeasured(written.timeout, "timeout", findings);
  const timeout = integer("the timeout", measured);
  const concurrency = count("the concurrency", written.concurrency, "oozie.service.coord.default.concurrency");
  const throttle = count("the throttle", written.throttle, "oozie.service.coord.default.throttle");
  return {
    timeout:
      measured && timeout !== undefined
        ? timeout * MINUTES_IN[measured.unit]
        : site.integer("oozie.service.coord.normal.default.timeout"),
    concurrency: concurrency < 0 ? Number.POSITIVE_INFINITY : concurrency,
    execution: execution(written.execution && findings.attribute(written.execution), findings) ?? "FIFO",
    throttle: throttle < 1 ? highestThrottle(site) : Math.min(throttle, highestThrottle(site)),
  };
}

function highestThrottle(site: Site): number {
  const share = Number(site.text("oozie.service.coord.materialization.throttling.factor"));
  return Math.max(1, Math.floor(site.integer("oozie.service.CallableQueueService.queue.size") * share) || 1);
}

function execution(read: Evaluated | undefined, findings: Findings): Execution | undefined {
  if (!read?.value) return undefined;
  return (
    EXECUTIONS.find((name) => name === read.value) ??
    findings.report(RULE, read.text, `${quote(read.value)} is not an execution order`, {
      hint: didYouMean(read.value, EXECUTIONS) ?? `Use one of ${EXECUTIONS.join(", ")}.`,
      oozieCode: BAD_ATTRIBUTE,
    })
  );
}
