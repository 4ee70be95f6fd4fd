import { javaTrim } from "../diagnostics/text.ts";
import { systemClock } from "../time/clock.ts";
import type { Environment, Implementation } from "./environment.ts";
import { fail } from "./error.ts";
import { appendAll, replaceAll } from "./java-regex.ts";
import { toConfigurationXml, toJson, toPropertiesText } from "./map-formats.ts";
import type { Value, ValueMap } from "./value.ts";

function timestamp(this: Environment): string {
  const now = this.now?.() ?? systemClock.now();
  return this.formatTime?.(now) ?? `${new Date(now).toISOString().slice(0, 16)}Z`;
}

/** Java's form encoding: a space is `+`, only `.-*_` are safe, and half a surrogate pair is `?`. */
function urlEncode(text: string): string {
  return encodeURIComponent(text.replace(/[\ud800-\udfff]/gu, "?")).replace(/%20|[!'()~]/g, (found) =>
    found === "%20" ? "+" : `%${found.charCodeAt(0).toString(16).toUpperCase()}`,
  );
}

function required(map: ValueMap | null): ValueMap {
  return map ?? fail("expected a map but found null", "Pass the result of wf:actionData.");
}

/** The functions that need nothing from a job. */
export const BUILT_IN: Readonly<Record<string, Implementation>> = {
  firstNotNull: (first: Value, second: Value) => first ?? second,
  concat: (first: string, second: string) => first + second,
  replaceAll,
  appendAll,
  trim: javaTrim,
  timestamp,
  urlEncode,
  toJsonStr: toJson,
  toPropertiesStr: (map: ValueMap | null) => toPropertiesText(required(map)),
  toConfigurationStr: (map: ValueMap | null) => toConfigurationXml(required(map)),
  "hadoop:conf": (_address: string, name: string) =>
    fail(
      `hadoop:conf cannot read "${name}": there is no Oozie server with a Hadoop configuration`,
      "Pass the value as a job property.",
    ),
};
