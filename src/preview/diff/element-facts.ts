import type { Properties } from "../../config/properties.ts";
import type { XmlElement } from "../../xml/element.ts";
import type { Fact } from "./facts.ts";

/** Text that cannot be evaluated ahead of a run, with the values of the properties that it mentions. */
export function withValues(text: string, properties: Properties): string {
  const known = (name: string): string | undefined => properties.get(name);
  const filled = text.replace(/\$\{\s*([\w.]+)\s*\}/g, (whole, name: string) => known(name) ?? whole);
  const expressions = filled.match(/\$\{[^}]*\}/g)?.join(" ") ?? "";
  const names = new Set(expressions.match(/(?<![\w:.])[A-Za-z_][\w.]*(?![\w:.(])/g));
  const values = [...names].flatMap((name) => (known(name) === undefined ? [] : `${name}=${known(name)}`));
  return `${filled.trim().replace(/\s+/g, " ")}${values.length > 0 ? ` where ${values.join(" ")}` : ""}`;
}

/** Every attribute and text below an element, named by its path. A `<property>` is named by its own name. */
export function elementFacts(what: string, element: XmlElement | undefined, properties: Properties, path = ""): Fact[] {
  if (!element) return [];
  const fact = (name: string, text: string): Fact => ({ what, name, value: withValues(text, properties) });
  const below = (name: string): string => (path ? `${path}/${name}` : name);
  const part = (name: string): string => element.children.find((inner) => inner.name === name)?.text.value ?? "";
  if (element.name === "property") return [fact(part("name").trim(), part("value"))];
  const isLeaf = element.children.length + element.attributes.length === 0 || element.text.value.trim() !== "";
  return [
    ...element.attributes.map(({ name, text }) => fact(below(name), text.value)),
    ...(isLeaf ? [fact(path, element.text.value)] : []),
    ...element.children.flatMap((inner) => elementFacts(what, inner, properties, below(inner.name))),
  ];
}
