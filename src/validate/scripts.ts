// The files that actions name. A build or a deploy may add them, so a missing one is never an error.
import type { Checkout } from "../app/checkout.ts";
import type { FoundFile } from "../app/files.ts";
import type { WorkflowNode } from "../definition/model.ts";
import { type Diagnostic, info, warning } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/render.ts";
import { javaTrim } from "../diagnostics/text.ts";
import { quote } from "../el/error.ts";
import type { XmlElement } from "../xml/element.ts";
import { evaluateOffline, type Values } from "./values.ts";

const NAMES_A_FILE = new Set(["script", "file", "archive", "jar", "job-xml"]);
const SCRIPT = /\.(?:sh|bash|py|pl|rb|r|pig|hql|sql|q)$/i;

export function checkScripts(
  nodes: readonly WorkflowNode[],
  values: Values,
  { uri, source }: FoundFile,
  checkout: Checkout,
): Diagnostic[] {
  const check = ({ name, text }: XmlElement): Diagnostic[] => {
    const written = NAMES_A_FILE.has(name) ? evaluateOffline(text.value, "workflow", values) : undefined;
    if (!written?.value || written.varies) return [];
    const references = written.value.split(",").map((one) => javaTrim(one).replace(/#[^/]*$/, ""));
    // A file: URI is a path on the cluster's hosts.
    return references.flatMap((reference) => {
      if (reference === "" || /^(?:file|local):|[*?{[]/.test(reference)) return [];
      const found = checkout.find(reference, "file", { uri, path: source.path });
      if (!("missing" in found) || found.missing !== "absent") return [];
      const isScript = name === "script" || SCRIPT.test(reference);
      const message = `${quote(reference)} is not in the checkout (looked for ${displayPath(found.tried)})`;
      const hint = found.hint ?? "Correct the path, unless the build or the deploy puts the file there.";
      return (isScript ? warning : info)(isScript ? "missing-script" : "missing-resource", text.trim().span, message, {
        hint,
      });
    });
  };
  return nodes.flatMap((node) => (node.kind === "action" ? node.body.children.flatMap(check) : []));
}
