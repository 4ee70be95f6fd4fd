import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Source } from "../diagnostics/source.ts";
import type { XmlElement } from "../xml/element.ts";
import { parseXml } from "../xml/parse.ts";
import type { Definition, DefinitionKind } from "./model.ts";
import { readBundle } from "./read-bundle.ts";
import { readCoordinator, readDatasetsFile } from "./read-coordinator.ts";
import { readWorkflow } from "./read-workflow.ts";
import { checkSchema } from "./schema/check.ts";
import { checkIncludeFile } from "./schema/include-file.ts";

export interface ParsedDefinition {
  /** Absent when the root element is none of Oozie's. */
  readonly kind?: DefinitionKind;
  /** Given in spite of schema errors, so that later checks still run. */
  readonly definition?: Definition;
  readonly diagnostics: Diagnostic[];
}

const READERS = new Map<string, (source: Source, root: XmlElement) => Definition>([
  ["workflow-app", readWorkflow],
  ["coordinator-app", readCoordinator],
  ["bundle-app", readBundle],
  ["datasets", readDatasetsFile],
]);

export function parseDefinition(source: Source): ParsedDefinition {
  const { root, diagnostics } = parseXml(source);
  if (!root) return { diagnostics };
  const definition = READERS.get(root.name)?.(source, root);
  const faults = root.name === "datasets" ? checkIncludeFile(root) : checkSchema(root);
  if (!definition && faults.length === 0) {
    const hint = "It belongs inside a <workflow-app> or a <coordinator-app>.";
    faults.push(error("not-a-definition", root.span, `<${root.name}> is only a part of a definition`, { hint }));
  }
  return { kind: definition?.kind, definition, diagnostics: [...diagnostics, ...faults] };
}
