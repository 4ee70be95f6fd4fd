import { propertyEntries } from "../config/configuration-file.ts";
import type { Source } from "../diagnostics/source.ts";
import { attribute, child, children, childText, type XmlElement } from "../xml/element.ts";
import type { Bundle, BundledCoordinator } from "./model.ts";
import { readApplication, requiredAttribute, requiredText } from "./read-application.ts";

export function readBundle(source: Source, element: XmlElement): Bundle {
  return {
    kind: "bundle",
    ...readApplication(source, element),
    kickOffTime: childText(child(element, "controls"), "kick-off-time"),
    coordinators: children(element, "coordinator").map(readBundledCoordinator),
  };
}

function readBundledCoordinator(element: XmlElement): BundledCoordinator {
  return {
    element,
    name: requiredAttribute(element, "name"),
    critical: attribute(element, "critical"),
    enabled: attribute(element, "enabled"),
    appPath: requiredText(element, "app-path"),
    configuration: propertyEntries(child(element, "configuration")),
  };
}
