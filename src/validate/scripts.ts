// The files that actions name. A build or a deploy may add them, so a missing one is never an error.
import { extname } from "node:path";
import type { Checkout } from "../app/checkout.ts";
import type { FoundFile } from "../app/files.ts";
import { isRelative } from "../app/references.ts";
import type { WorkflowNode } from "../definition/model.ts";
import { type Diagnostic, info, warning } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/render.ts";
import { javaTrim } from "../diagnostics/text.ts";
import type { XmlElement } from "../xml/element.ts";
import { evaluateOffline, type Values } from "./values.ts";

export interface LocalFiles {
  readonly checkout: Checkout;
  /** Of the files that are there. A checkout with no `.hql` file at all keeps its queries elsewhere. */
  readonly extensions: ReadonlySet<string>;
}

const NAMES_A_FILE = new Set(["script", "file", "archive", "jar", "job-xml"]);
const SCRIPT = /\.(?:sh|bash|py|pl|rb|r|pig|hql|sql|q)$/i;
/** A path on the cluster's own hosts, or a pattern. */
const NOT_OURS = /^(?:file|local):|[*?{[]/;

export function extensionsOf(paths: readonly string[]): Set<string> {
  return new Set(paths.map((path) => extname(path)).filter(Boolean));
}

export function checkScripts(
  nodes: readonly WorkflowNode[],
  values: Values,
  { uri, source }: FoundFile,
  { checkout, extensions }: LocalFiles,
): Diagnostic[] {
  const check = (reference: string, { name, text }: XmlElement): Diagnostic[] => {
    const isScript = name === "script" || SCRIPT.test(reference);
    // Jars and site files that lie outside the application are the cluster's.
    if (!extensions.has(extname(reference)) || NOT_OURS.test(reference) || !(isScript || isRelative(reference)))
      return [];
    const found = checkout.find(reference, "file", { uri, path: source.path });
    if (!("missing" in found) || found.missing !== "absent") return [];
    const message = `there is no file ${displayPath(found.tried)}`;
    const advice = { hint: found.hint ?? "Correct the path, unless the build or the deploy puts the file there." };
    const { span } = text.trim();
    return [
      isScript ? warning("missing-script", span, message, advice) : info("missing-resource", span, message, advice),
    ];
  };
  return nodes
    .flatMap((node) => (node.kind === "action" ? node.body.children.filter(({ name }) => NAMES_A_FILE.has(name)) : []))
    .flatMap((field) => referencesIn(field, values).flatMap((reference) => check(reference, field)));
}

/** Without the `#name` that each gets in the action's folder. */
function referencesIn({ text }: XmlElement, values: Values): string[] {
  const { value, varies } = evaluateOffline(text.value, "workflow", values);
  return value === undefined || varies ? [] : value.split(",").map((one) => javaTrim(one).replace(/#[^/]*$/, ""));
}
