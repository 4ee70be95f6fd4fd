import { definedEntry, type Properties } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import { ACTION_TYPES } from "../definition/action-types.ts";
import { configurationWithGlobal, fieldsWithGlobal } from "../definition/global.ts";
import type { ActionNode } from "../definition/model.ts";
import type { Environment } from "../el/environment.ts";
import { evaluateText } from "../el/located.ts";
import type { XmlElement } from "../xml/element.ts";
import type { ActionElement } from "./action-element.ts";

export interface Surroundings {
  /** A propagating parent's `<global>` first, and the workflow's own last. */
  readonly globals: readonly XmlElement[];
  readonly site: Site;
  /** From config-default.xml. */
  readonly defaults?: Properties;
}

function element(name: string, text: string, children: readonly ActionElement[] = []): ActionElement {
  return { name, attributes: {}, text, children };
}

/** The action as it runs. Throws InvalidInput at the first expression that fails. */
export function resolveAction(
  { body }: ActionNode,
  environment: Environment,
  { globals, site, defaults }: Surroundings,
): ActionElement {
  const type = ACTION_TYPES.get(body.name);
  const fields = fieldsWithGlobal(body, globals).map((field) => evaluated(field, environment));
  const nameNode = site.text("oozie.actions.default.name-node");
  if (nameNode && type?.nameNode !== "unused" && !fields.some(({ name }) => name === "name-node")) {
    fields.unshift(element("name-node", nameNode));
  }

  const own = configurationWithGlobal(body, globals);
  const beneath = Array.from((type?.configDefault && defaults) || [])
    .filter(([name]) => !own.some((entry) => entry.name.value === name))
    .map(([name, value]) => definedEntry(name, value, "config-default.xml"));
  const configuration = new Map<string, string>();
  for (const { name, value } of [...beneath, ...own]) {
    configuration.set(evaluateText(name, environment), evaluateText(value, environment));
  }
  const properties = Array.from(configuration, ([name, value]) =>
    element("property", "", [element("name", name), element("value", value)]),
  );
  return element(body.name, "", properties.length > 0 ? [...fields, element("configuration", "", properties)] : fields);
}

function evaluated(xml: XmlElement, environment: Environment): ActionElement {
  const attributes: Record<string, string> = {};
  let written: Record<string, string> | undefined;
  for (const { name, text } of xml.attributes) {
    attributes[name] = evaluateText(text, environment);
    if (attributes[name] !== text.value) written = { ...written, [name]: text.value };
  }
  const children = xml.children.map((inner) => evaluated(inner, environment));
  return {
    name: xml.name,
    attributes,
    written,
    text: children.length > 0 ? "" : evaluateText(xml.text, environment),
    children,
  };
}
