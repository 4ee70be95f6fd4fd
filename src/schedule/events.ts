// What can be said about `<data-in>` and `<data-out>` before there is an action. Oozie leaves much of it until then.
import type { DataEvent } from "../definition/model.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import type { Text } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";
import type { Zone } from "../time/zone.ts";
import type { Datasets } from "./datasets.ts";
import { dateIn } from "./date-functions.ts";
import { callsIn, echoes } from "./echo.ts";
import { BAD_EXPRESSION, type Evaluated, type Findings, type Functions, UNCLASSIFIED } from "./findings.ts";
import {
  checkOrder,
  checkPair,
  InstanceError,
  instanceFinding,
  isLookup,
  lookupOf,
  readCall,
  START_UNITS,
} from "./instance-calls.ts";
import type { ResolvedEvent } from "./schedule.ts";

const BAD_INSTANCE = "E1021";

/** Typical values for what differs from one action to the next. */
const STAND_INS: Functions = { "coord:hoursInDay": () => 24, "coord:daysInMonth": () => 30, "coord:tzOffset": () => 0 };
const AT_SUBMISSION: Functions = { ...echoes("instance"), ...STAND_INS };
const ONLY_IN_RANGES = ["coord:dateOffset", "coord:dateTzOffset"];

/** Those that are free of mistakes. */
export function resolveEvents(events: readonly DataEvent[], datasets: Datasets, findings: Findings): ResolvedEvent[] {
  const names = new Set<string>();
  return events.flatMap((definition, index) => {
    const name = definition.name.value;
    if (names.has(name)) {
      const message = `there is already a <${definition.element.name}> named ${quote(name)}`;
      findings.report("duplicate-event", definition.name, message, {
        hint: "Rename one of them.",
        oozieCode: UNCLASSIFIED,
      });
    }
    names.add(name);
    if (index === 0) refuseEmptyInstances(definition, findings);
    const dataset = datasetOf(definition, datasets, findings);
    const functions = checkInstances(definition, findings);
    const nocleanup = definition.nocleanup?.value.toLowerCase() === "true";
    return dataset ? [{ definition, name, dataset, functions, nocleanup }] : [];
  });
}

function datasetOf(event: DataEvent, datasets: Datasets, findings: Findings): ResolvedEvent["dataset"] | undefined {
  const read = findings.attribute(event.dataset);
  if (!read) return undefined;
  if (datasets.has(read.value)) return datasets.get(read.value);
  return findings.report("unknown-dataset", read.text, `there is no dataset ${quote(read.value)}`, {
    hint: didYouMean(read.value, datasets.keys()) ?? "Define it in <datasets>, or include the file that does.",
    oozieCode: UNCLASSIFIED,
  });
}

/** Oozie makes no instance of a dataset that no event uses, so only these need a template that works. */
export function checkTemplates(events: readonly ResolvedEvent[], datasets: Datasets, findings: Findings): void {
  for (const name of new Set(events.map((event) => event.dataset.name))) {
    const dataset = datasets.get(name);
    try {
      dataset?.template.check(dataset.initialInstance);
    } catch (thrown) {
      if (!(thrown instanceof InvalidInput)) throw thrown;
      findings.diagnostics.push(...thrown.diagnostics);
    }
  }
}

/** Oozie asks this of the first input and the first output. In the others an empty instance is passed over. */
function refuseEmptyInstances({ element }: DataEvent, findings: Findings): void {
  for (const { name, text } of element.children) {
    if (text.value !== "") continue;
    findings.report("invalid-instance", text, `<${name}> is empty`, {
      hint: "Write an instance such as ${coord:current(0)}.",
      oozieCode: BAD_INSTANCE,
    });
  }
}

/** Gives the names of the functions that they call. */
function checkInstances(event: DataEvent, findings: Findings): Set<string> {
  const functions = new Set<string>();
  const evaluate = (text: Text): Evaluated | undefined => {
    const read = findings.evaluate(text, "instance", AT_SUBMISSION);
    if (!read) return undefined;
    for (const call of callsIn(text)) functions.add(call.name);
    if (!text.value.replace(/\$\{[^}]*\}/g, "").includes(",")) return read;
    return findings.report("invalid-instance", text, `${quote(text.value)} holds more than one instance`, {
      hint: "Give each its own <instance>. An output, or an end of a range, can have only one.",
      oozieCode: BAD_INSTANCE,
    });
  };
  const check = (rule: string, { text }: Evaluated, test: () => void): void => {
    try {
      test();
    } catch (thrown) {
      findings.diagnostics.push(instanceFinding(thrown, rule, text));
    }
  };
  for (const read of event.instances.map(evaluate)) {
    if (read?.value) check("invalid-instance", read, () => checkSingle(read, event, findings.processingZone));
  }
  const [start, end] = event.range ? [evaluate(event.range.start), evaluate(event.range.end)] : [];
  if (start?.value && end?.value) check("invalid-range", start, () => checkRange(start, end, findings.processingZone));
  return functions;
}

function variesByAction({ text }: Evaluated): boolean {
  return callsIn(text).some(({ name }) => name in STAND_INS);
}

function checkRange(first: Evaluated, last: Evaluated, zone: Zone): void {
  const [start, end] = [readCall(first.value), readCall(last.value)];
  checkPair(start, end);
  if (start.name === "absolute" && !start.args[0]?.startsWith("coord:")) dateIn(start.args[0] ?? "", zone);
  if (variesByAction(first) || variesByAction(last)) return;
  checkOrder(start, end);
  if (isLookup(start)) lookupOf(start, end);
}

function checkSingle(read: Evaluated, event: DataEvent, zone: Zone): void {
  const call = readCall(read.value);
  const misplaced = callsIn(read.text).find(({ name }) => ONLY_IN_RANGES.includes(name))?.name;
  if (misplaced !== undefined || call.name === "absolute" || START_UNITS.has(call.name)) {
    const message = `${misplaced ?? `coord:${call.name}`} can be used in <start-instance>, but not in <instance>`;
    throw new InstanceError(BAD_EXPRESSION, message, "Use coord:current, coord:offset or a date.");
  }
  if (!isLookup(call)) {
    if (!read.value.includes("coord:")) dateIn(read.value, zone);
  } else if (event.element.name === "data-out") {
    const message = `an output cannot be coord:${call.name}, which finds only data that exists`;
    throw new InstanceError("E1006", message, "Use coord:current or coord:offset.");
  } else if (!variesByAction(read)) lookupOf(call);
}
