// What an action takes from `<global>`. `globals` are those in force: a propagating parent's first, the workflow's own last.
import { propertyEntries } from "../config/configuration-file.ts";
import type { PropertyEntry } from "../config/properties.ts";
import { child, children, type XmlElement } from "../xml/element.ts";
import { ACTION_TYPES, RESOURCE_MANAGER } from "./action-types.ts";

/** The action's children other than `<configuration>`, after those that it inherits. */
export function fieldsWithGlobal(body: XmlElement, globals: readonly XmlElement[]): XmlElement[] {
  const own = body.children.filter(({ name }) => name !== "configuration");
  const type = ACTION_TYPES.get(body.name);
  if (!type || globals.length === 0) return own;
  const shared = globals.flatMap((global) => global.children);
  const unlessSet = (names: readonly string[]): XmlElement[] =>
    own.some(({ name }) => names.includes(name)) ? [] : shared.filter(({ name }) => names.includes(name)).slice(-1);
  const ownJobXml = children(body, "job-xml").map(({ text }) => text.value);
  const isNew = ({ name, text }: XmlElement): boolean =>
    name === "launcher" || (name === "job-xml" && !ownJobXml.includes(text.value));
  return [
    ...(type.resourceManager === "unused" ? [] : unlessSet(RESOURCE_MANAGER)),
    ...(type.nameNode === "unused" ? [] : unlessSet(["name-node"])),
    ...(type.configuration ? shared.filter(isNew) : []),
    ...own,
  ];
}

/** The action's `<configuration>`, after the part of the global ones that it takes and does not replace. */
export function configurationWithGlobal(body: XmlElement, globals: readonly XmlElement[]): PropertyEntry[] {
  const owners = ACTION_TYPES.get(body.name)?.configuration ? [...globals, body] : [body];
  return owners.reduce<PropertyEntry[]>((earlier, owner) => {
    const entries = propertyEntries(child(owner, "configuration"));
    return [...earlier.filter(({ name }) => !entries.some((entry) => entry.name.value === name.value)), ...entries];
  }, []);
}
