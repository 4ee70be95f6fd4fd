// What Oozie refuses in a coordinator or a bundle.
import { bundle, coordinator, dataset, type Example, file, hidden, type RuleDoc, together } from "./rule.ts";

const TODAY = "<instance>${coord:current(0)}</instance>";
const dataIn = (name: string, source: string, instances: string = TODAY): string =>
  `<data-in name="${name}" dataset="${source}">\n${instances.replace(/^/gm, "  ")}\n</data-in>`;
const range = (first: number, last: number): string =>
  `<start-instance>\${coord:current(${first})}</start-instance>\n<end-instance>\${coord:current(${last})}</end-instance>`;
const reading = (inputs: string, logic?: string): Example =>
  coordinator({ datasets: dataset("clicks"), inputs, logic });
const withAttributes = (attributes: Record<string, string>): Example => coordinator({ attributes });
const template = (path: string): Example =>
  coordinator({ datasets: dataset("clicks").replace("data/clicks", path), inputs: dataIn("input", "clicks") });
const includes = (...names: string[]): Example =>
  coordinator({ datasets: names.map((name) => `<include>hdfs://nn/apps/example/${name}</include>`).join("\n") });
const datasetsFile = (name: string, body: string): Example =>
  file(name, `<datasets>\n${body.replace(/^/gm, "  ")}\n</datasets>`);
const includingOne = (body: string): Example =>
  together(hidden(includes("datasets.xml")), datasetsFile("datasets.xml", body));
const including = (first: string, second: string): Example =>
  together(
    includes("web.xml", "app.xml"),
    datasetsFile("web.xml", dataset(first)),
    datasetsFile("app.xml", dataset(second)),
  );
const bundleOf = (...names: string[]): Example =>
  bundle(
    names
      .map(
        (name) =>
          `<coordinator name="${name}"><app-path>hdfs://nn/apps/example/coordinator.xml</app-path></coordinator>`,
      )
      .join("\n"),
  );

export const SCHEDULE_RULES: readonly RuleDoc[] = [
  {
    name: "invalid-date",
    severity: "error",
    summary: "A date is not in Oozie's format",
    explanation:
      "A start, end, initial instance or kick-off time is written like `2026-01-31T23:30Z`, with no seconds. It is in UTC whatever `timezone` says, unless the site sets `oozie.processing.timezone`.",
    bad: withAttributes({ start: "2026-01-01 00:00" }),
    good: withAttributes({ start: "2026-01-01T00:00Z" }),
  },
  {
    name: "invalid-timezone",
    severity: "error",
    summary: "A timezone is not one that Oozie knows",
    explanation: "Oozie takes Java's ids, in their exact case, and offsets written like `GMT+05:30`.",
    bad: withAttributes({ timezone: "America/Los Angeles" }),
    good: withAttributes({ timezone: "America/Los_Angeles" }),
  },
  {
    name: "invalid-frequency",
    severity: "error",
    summary: "A frequency is neither a positive number nor a cron expression",
    explanation:
      "A frequency is minutes, a function such as `coord:days(1)`, or, in a coordinator, a cron expression of five fields. By default Oozie refuses one that is under five minutes.",
    bad: withAttributes({ frequency: "0 0 2 * * ?" }),
    good: withAttributes({ frequency: "0 2 * * *" }),
  },
  {
    name: "empty-schedule",
    severity: "error",
    summary: "A coordinator has no time to run at",
    explanation:
      "The start must be before the end, which is not included, and a cron expression must fire between them.",
    bad: withAttributes({ start: "2026-01-01T00:00Z", end: "2026-01-01T00:00Z" }),
    good: withAttributes({ start: "2026-01-01T00:00Z", end: "2026-01-02T00:00Z" }),
  },
  {
    name: "invalid-control",
    severity: "error",
    summary: "A value in a coordinator's controls is not valid",
    explanation:
      "Timeout, concurrency and throttle are whole numbers, and the timeout is in minutes. The execution order is `FIFO`, `LIFO`, `LAST_ONLY` or `NONE`.",
    bad: coordinator({ controls: "<timeout>6h</timeout>" }),
    good: coordinator({ controls: "<timeout>360</timeout>" }),
  },
  {
    name: "unknown-dataset",
    severity: "error",
    summary: "An input or output names a dataset that is not defined",
    explanation: "A dataset is defined in the coordinator's `<datasets>`, or in a file that it includes there.",
    bad: reading(dataIn("input", "click")),
    good: reading(dataIn("input", "clicks")),
  },
  {
    name: "duplicate-dataset",
    severity: "error",
    summary: "Two included files define the same dataset",
    explanation: "Rename one of them. Only a `<dataset>` in the coordinator itself can replace an included one.",
    bad: including("clicks", "clicks"),
    good: including("clicks", "taps"),
  },
  {
    name: "datasets-file",
    severity: "error",
    summary: "An included file of datasets is malformed",
    explanation:
      "Oozie checks an included file against no schema. A missing part fails the submission, and is an error here. What Oozie passes over in silence is a warning: a misspelled `<done-flag>`, or a whole file that has an `xmlns`.",
    bad: includingOne(dataset("clicks").replace(' timezone="UTC"', "")),
    good: includingOne(dataset("clicks")),
  },
  {
    name: "duplicate-event",
    severity: "error",
    summary: "Two inputs, or two outputs, have the same name",
    explanation:
      "`coord:dataIn` and `coord:dataOut` find them by name. To read several instances as one input, list them in one `<data-in>`.",
    bad: reading(`${dataIn("input", "clicks")}\n${dataIn("input", "clicks", TODAY.replace("0", "-7"))}`),
    good: reading(dataIn("input", "clicks", `${TODAY}\n${TODAY.replace("0", "-7")}`)),
  },
  {
    name: "invalid-uri-template",
    severity: "error",
    summary: "A dataset's instances would not be URIs",
    explanation:
      "Oozie accepts the coordinator, and fails when it makes the first action. The usual causes are a space, a stray brace and a malformed HCatalog partition.",
    bad: template("data/web clicks"),
    good: template("data/web-clicks"),
  },
  {
    name: "invalid-instance",
    severity: "error",
    summary: "An instance does not name one time",
    explanation:
      "An `<instance>` holds one call such as `coord:current(0)`, or one date. For several, repeat the element or give a range.",
    bad: reading(dataIn("input", "clicks", "<instance>${coord:current(0)},${coord:current(-1)}</instance>")),
    good: reading(dataIn("input", "clicks", `${TODAY}\n${TODAY.replace("0", "-1")}`)),
  },
  {
    name: "invalid-range",
    severity: "error",
    summary: "A range of instances is reversed, or mixes functions",
    explanation:
      "The start is the older instance, and both ends use the same function, unless the start is absolute. Oozie accepts a bad range and fails when it makes the first action. A range of over 100,000 instances is refused too.",
    bad: reading(dataIn("week", "clicks", range(-1, -7))),
    good: reading(dataIn("week", "clicks", range(-7, -1))),
  },
  {
    name: "invalid-input-logic",
    severity: "error",
    summary: "Input logic does not fit the inputs",
    explanation:
      "Inside `<input-logic>`, the `dataset` attribute names a `<data-in>` of `<input-events>`, not a dataset. A group cannot be empty, `min` and `wait` are whole numbers, and the inputs of a `<combine>` must line up.",
    bad: reading(dataIn("input", "clicks"), '<and name="all"><data-in dataset="clicks"/></and>'),
    good: reading(dataIn("input", "clicks"), '<and name="all"><data-in dataset="input"/></and>'),
  },
  {
    name: "invalid-bundle",
    severity: "error",
    summary: "A bundle's coordinators cannot be started",
    explanation: "Each needs a name of its own and schema 0.2 or later, and at least one must be enabled.",
    bad: bundleOf("daily", "daily"),
    good: bundleOf("daily-eu", "daily-us"),
  },
];
