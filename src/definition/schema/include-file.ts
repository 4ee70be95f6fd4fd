import { type Diagnostic, error, warning } from "../../diagnostics/diagnostic.ts";
import { child, type XmlElement } from "../../xml/element.ts";
import { checkElement, checkSchema } from "./check.ts";
import { Schema } from "./schema.ts";
import { INCLUDE_FILE } from "./table.ts";

const RULE = "datasets-file";
const SCHEMA = new Schema(INCLUDE_FILE, "0");

/** Oozie checks an included file against no schema: it fails on what is missing, and passes over what it does not know. */
export function checkIncludeFile(root: XmlElement): Diagnostic[] {
  if (root.namespace !== "") {
    const message = "Oozie ignores the datasets of an included file that has a namespace";
    return [warning(RULE, root.span, message, { hint: "Remove the xmlns from <datasets>." }), ...checkSchema(root)];
  }
  const diagnostics: Diagnostic[] = [];
  // A misspelt <uri-template> is a missing one.
  const untemplated = root.children.filter((one) => one.name === "dataset" && !child(one, "uri-template"));
  const standIns = new Set(untemplated.flatMap(({ children }) => children.map(({ span }) => span.start)));
  checkElement(root, SCHEMA.rule("datasets"), {
    wrong: ({ span, message, hint }) =>
      diagnostics.push((standIns.has(span.start) ? error : warning)(RULE, span, message, { hint })),
    missing: ({ span, message, hint }) => diagnostics.push(error(RULE, span, message, { hint })),
  });
  return diagnostics;
}
