import { propertyEntries } from "../config/configuration-file.ts";
import type { Source } from "../diagnostics/source.ts";
import { attribute, child, children, childText, type XmlElement } from "../xml/element.ts";
import type { Coordinator, DataEvent, Dataset, DatasetsFile } from "./model.ts";
import { absent, childTexts, readApplication, requiredAttribute, requiredText } from "./read-application.ts";

export function readCoordinator(source: Source, element: XmlElement): Coordinator {
  const controls = child(element, "controls");
  const action = child(element, "action");
  const workflow = child(action, "workflow");
  return {
    kind: "coordinator",
    ...readApplication(source, element),
    frequency: requiredAttribute(element, "frequency"),
    start: requiredAttribute(element, "start"),
    end: requiredAttribute(element, "end"),
    timezone: requiredAttribute(element, "timezone"),
    controls: {
      timeout: childText(controls, "timeout"),
      concurrency: childText(controls, "concurrency"),
      execution: childText(controls, "execution"),
      throttle: childText(controls, "throttle"),
    },
    ...readDatasets(child(element, "datasets")),
    inputs: readEvents(child(element, "input-events")),
    inputLogic: child(element, "input-logic"),
    outputs: readEvents(child(element, "output-events")),
    appPath: childText(workflow, "app-path") ?? absent(workflow ?? action ?? element),
    configuration: propertyEntries(child(workflow, "configuration")),
    sla: child(action, "info"),
  };
}

export function readDatasetsFile(source: Source, element: XmlElement): DatasetsFile {
  const { includes, datasets } = readDatasets(element);
  // Oozie looks for them in no namespace, whatever the root has.
  const seen = datasets.filter((dataset) => dataset.element.namespace === "");
  return { kind: "datasets", source, element, includes, datasets: seen };
}

function readDatasets(element: XmlElement | undefined): Pick<DatasetsFile, "includes" | "datasets"> {
  return { includes: childTexts(element, "include"), datasets: children(element, "dataset").map(readDataset) };
}

function readDataset(element: XmlElement): Dataset {
  return {
    element,
    name: requiredAttribute(element, "name"),
    frequency: requiredAttribute(element, "frequency"),
    initialInstance: requiredAttribute(element, "initial-instance"),
    timezone: requiredAttribute(element, "timezone"),
    uriTemplate: requiredText(element, "uri-template"),
    doneFlag: childText(element, "done-flag"),
  };
}

function readEvents(events: XmlElement | undefined): DataEvent[] {
  return (events?.children ?? []).filter(({ name }) => name === "data-in" || name === "data-out").map(readEvent);
}

function readEvent(element: XmlElement): DataEvent {
  const [start, end] = [childText(element, "start-instance"), childText(element, "end-instance")];
  return {
    element,
    name: requiredAttribute(element, "name"),
    dataset: requiredAttribute(element, "dataset"),
    instances: childTexts(element, "instance"),
    range: start && end && { start, end },
    nocleanup: attribute(element, "nocleanup"),
  };
}
