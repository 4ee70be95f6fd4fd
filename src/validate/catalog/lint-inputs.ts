// What a coordinator waits for, and for how long.
import { current, currentRange, event, HOURLY, reader, writer } from "./lint-parts.ts";
import { coordinator, dataset, type Example, file, hidden, type RuleDoc, together } from "./rule.ts";

const hourlyClicks = dataset("clicks", HOURLY);
const beginning = (time: string): string => dataset("clicks", { "initial-instance": time });
const timeout = (minutes: number, instances: string = current(-1)): Example =>
  reader(instances, { controls: `<timeout>${minutes}</timeout>` });
const withSla = (hours: number): Example =>
  reader(currentRange(0, 23), {
    controls: "<timeout>2880</timeout>",
    datasets: hourlyClicks,
    sla: `
      <sla:info>
        <sla:nominal-time>\${coord:nominalTime()}</sla:nominal-time>
        <sla:should-end>\${${hours} * HOURS}</sla:should-end>
      </sla:info>`,
  });
const flagged = (flag: string): string => dataset("totals", {}, `<done-flag>${flag}</done-flag>`);
const writtenAndRead = (flag: string): Example =>
  together(
    coordinator({ datasets: flagged(flag), inputs: event("data-in", "totals", current(-1)) }, "reader.xml"),
    hidden(file("writer.properties", "oozie.coord.application.path=hdfs://nn/apps/example/coordinator.xml")),
    writer({ datasets: flagged("_DONE") }),
  );

export const INPUT_LINT_RULES: readonly RuleDoc[] = [
  {
    name: "partial-window",
    severity: "warning",
    summary: "An input covers only part of the coordinator's period",
    explanation:
      "A daily job that waits for one hour of an hourly dataset starts while the other 23 may be missing, and succeeds. The rule reports instances that no action waits for, such as the 31st in a window of 30 days. It leaves out `LAST_ONLY` and `NONE`, folders of markers, and a period's last instance that is read beside a full window.",
    bad: reader(current(-24), { datasets: hourlyClicks }),
    good: reader(currentRange(-24, -1), { datasets: hourlyClicks }),
  },
  {
    name: "dropped-instances",
    severity: "warning",
    summary: "The first action asks for instances before the dataset's initial instance",
    explanation:
      "Oozie leaves them out without a word, so the first actions run on less data, or on none. It is usual where `initial-instance` is the job's own start, and then it happens again at every restart.",
    bad: reader(currentRange(-7, -1), { datasets: beginning("2026-01-01T00:00Z") }),
    good: reader(currentRange(-7, -1), { datasets: beginning("2025-01-01T00:00Z") }),
  },
  {
    name: "out-of-phase",
    severity: "warning",
    summary: "A dataset's instances fall just after the times of its reader",
    explanation:
      "`coord:current(0)` is the last instance at or before the nominal time, counted from `initial-instance`. With daily instances at 08:00 and a job at midnight, that is yesterday's. The rule reports an instance that is half a period old or more and is named for an earlier hour, day or month.",
    bad: reader(current(0), { datasets: beginning("2025-01-01T08:00Z") }),
    good: reader(current(0), { datasets: beginning("2025-01-01T00:00Z") }),
  },
  {
    name: "empty-done-flag",
    severity: "warning",
    summary: "An input has an empty done flag",
    explanation:
      "An empty `<done-flag>` means that the folder is enough, and a writer makes the folder first. The action can then read half of the data. HCatalog partitions, templates that name a file, and folders of markers such as `done_flag/` are not reported.",
    bad: reader(current(-1), { datasets: dataset("clicks", {}, "<done-flag/>") }),
    good: reader(current(-1), { datasets: dataset("clicks", {}, "<done-flag>_SUCCESS</done-flag>") }),
  },
  {
    name: "latest-input",
    severity: "warning",
    summary: "An input uses coord:latest",
    explanation:
      "`coord:latest` counts back from the time when the action is created. It does not wait for a late delivery, and all the actions of a backlog get the same data. Silence the rule for a lookup table of which any recent version will do.",
    bad: reader("<instance>${coord:latest(0)}</instance>"),
    good: reader(current(-1)),
  },
  {
    name: "done-flag-mismatch",
    severity: "warning",
    summary: "The writer and a reader of a folder name different done flags",
    explanation:
      "The reader waits for a file that never comes, or starts before the writer has finished. Coordinators are compared when they are checked together, by the path of their instances.",
    bad: writtenAndRead("_READY"),
    good: writtenAndRead("_DONE"),
  },
  {
    name: "timeout-too-short",
    severity: "warning",
    summary: "An action times out before its newest input can exist",
    explanation:
      "The timeout counts from the nominal time, and is two hours by default. An instance cannot exist before its own time, nor a range into the future before its last period has ended, nor an instance before the coordinator that writes it can start, if that one is checked too. Such a job works while it catches up, and then times out every time.",
    bad: timeout(120, current(1)),
    good: timeout(2880, current(1)),
  },
  {
    name: "no-timeout",
    severity: "info",
    summary: "A coordinator has inputs and no timeout",
    explanation:
      "By default an action whose input is two hours late ends as TIMEDOUT, and its period is never processed unless someone reruns it.",
    bad: reader(current(-1)),
    good: timeout(720),
  },
  {
    name: "capped-timeout",
    severity: "info",
    summary: "Apache Oozie would shorten a timeout",
    explanation:
      "Here a negative timeout means never, and a long one means what it says. Apache Oozie turns both into `oozie.service.coord.default.max.timeout`, which is 60 days by default.",
    bad: timeout(-1),
    good: timeout(43_200),
  },
  {
    name: "zero-timeout",
    severity: "info",
    summary: "A timeout of 0 is shorter here than on Apache Oozie",
    explanation:
      "Here the action times out as soon as one check finds an input missing. Apache Oozie waits about a minute. Neither waits without limit: that is -1.",
    bad: timeout(0),
    good: timeout(60),
  },
  {
    name: "impossible-sla",
    severity: "warning",
    summary: "An SLA ends before the action can start",
    explanation:
      "A coordinator's `should-start` and `should-end` count from the SLA's nominal time. If the input cannot be complete by then, every action misses it and people learn to ignore the alert.",
    bad: withSla(6),
    good: withSla(30),
  },
];
