import { toText } from "./coerce.ts";
import { isList, isMap, type Value, type ValueMap } from "./value.ts";

const CONTROL_ESCAPES: Readonly<Record<string, string>> = { "\t": "t", "\n": "n", "\r": "r", "\f": "f" };
const XML_ESCAPES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Like the JSON library in Oozie, this escapes slashes. */
export function toJson(value: Value): string {
  if (typeof value === "string") return JSON.stringify(value).replaceAll("/", "\\/");
  if (isList(value)) return `[${value.map(toJson).join(",")}]`;
  if (isMap(value)) return `{${Array.from(value, ([key, item]) => `${toJson(key)}:${toJson(item)}`).join(",")}}`;
  return value === null ? "null" : toText(value);
}

export function toPropertiesText(map: ValueMap): string {
  const escaped = (text: string, special: RegExp): string =>
    text.replace(special, (character) => `\\${CONTROL_ESCAPES[character] ?? character}`);
  const line = ([key, value]: [string, Value]): string =>
    `${escaped(key, /[ \t\n\r\f\\=:#!]/g)}=${escaped(toText(value), /^ |[\t\n\r\f\\=:#!]/g)}\n`;
  return Array.from(map, line).join("");
}

export function toConfigurationXml(map: ValueMap): string {
  const element = (name: string, value: Value): string => {
    const text = toText(value).replace(/[&<>]/g, (character) => XML_ESCAPES[character] as string);
    return `    <${name}>${text}</${name}>\n`;
  };
  const properties = Array.from(
    map,
    ([name, value]) => `  <property>\n${element("name", name)}${element("value", value)}  </property>\n`,
  );
  return map.size === 0 ? "<configuration />" : `<configuration>\n${properties.join("")}</configuration>`;
}
