import type { Coordinator } from "../definition/model.ts";
import { error } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { quote } from "../el/error.ts";
import { attribute, children, type XmlElement } from "../xml/element.ts";
import type { Findings } from "./findings.ts";
import type { InputLogic, LogicInput, PlannedEvent } from "./schedule.ts";

const RULE = "invalid-input-logic";
const BAD_LOGIC = "E1028";

type Thresholds = Pick<LogicInput, "min" | "wait">;

export function resolveInputLogic(coordinator: Coordinator, findings: Findings): InputLogic | undefined {
  const eventNames = coordinator.inputs.map(({ name }) => name.value);

  const eventOf = (element: XmlElement): string[] => {
    const written = attribute(element, "dataset");
    const read = written && findings.attribute(written);
    if (read && !eventNames.includes(read.value)) {
      findings.report(RULE, read.text, `there is no <data-in> named ${quote(read.value)}`, {
        hint: didYouMean(read.value, eventNames) ?? "Here, dataset is the name of a <data-in> in <input-events>.",
        oozieCode: BAD_LOGIC,
      });
    }
    return read ? [read.value] : [];
  };

  const threshold = (element: XmlElement, name: keyof Thresholds): number | undefined => {
    const written = attribute(element, name);
    const read = written && findings.attribute(written);
    return read?.value ? findings.integer(RULE, name, read, { oozieCode: BAD_LOGIC }) : undefined;
  };

  const resolve = (element: XmlElement, inherited: Thresholds): InputLogic => {
    const written = attribute(element, "name");
    const name = written && findings.attribute(written)?.value;
    const [min, wait] = [threshold(element, "min") ?? inherited.min, threshold(element, "wait") ?? inherited.wait];
    if (element.name !== "data-in" && element.name !== "input-logic" && element.children.length === 0) {
      const advice = { hint: "Put a <data-in> in it, or remove it.", oozieCode: BAD_LOGIC };
      findings.diagnostics.push(error(RULE, element.span, `<${element.name}> is empty`, advice));
    }
    if (element.name === "data-in" || element.name === "combine") {
      const events = (element.name === "combine" ? children(element, "data-in") : [element]).flatMap(eventOf);
      return { kind: "input", element, name, events, min: min !== undefined && min >= 0 ? min : undefined, wait };
    }
    const inner = element.children.map((child) => resolve(child, { min, wait }));
    return { kind: element.name === "or" ? "or" : "and", element, name, children: inner };
  };

  return coordinator.inputLogic && resolve(coordinator.inputLogic, {});
}

export function nodesOf(logic: InputLogic | undefined): InputLogic[] {
  if (!logic) return [];
  return logic.kind === "input" ? [logic] : [logic, ...logic.children.flatMap(nodesOf)];
}

export function namesIn(logic: InputLogic | undefined): string[] {
  return nodesOf(logic).flatMap(({ name }) => name ?? []);
}

/** A `<combine>` takes each instance from the first input that has it, so its inputs must line up. */
export function checkCombination({ element, events: names }: LogicInput, inputs: readonly PlannedEvent[]): void {
  const events = inputs.filter(({ name }) => names.includes(name));
  const refuse = (message: string, hint: string): never => {
    throw new InvalidInput([error(RULE, element.span, message, { hint, oozieCode: BAD_LOGIC })]);
  };
  const unresolved = events.find((event) => event.unresolved !== undefined);
  if (unresolved) refuse(`<combine> cannot take ${unresolved.unresolved}`, "Use coord:current, or <or>.");
  if (events.some(({ instances }) => instances.length !== events[0]?.instances.length)) {
    const sizes = events.map(({ name, instances }) => `${quote(name)} has ${instances.length}`).join(", ");
    refuse(
      `the inputs of <combine> differ in their number of instances: ${sizes}`,
      "Give them the same range and initial-instance.",
    );
  }
}
