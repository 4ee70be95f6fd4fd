import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import type { Source } from "../diagnostics/source.ts";
import type { XmlElement } from "../xml/element.ts";
import { parseXml } from "../xml/parse.ts";
import type { Definition, DefinitionKind } from "./model.ts";
import { readBundle } from "./read-bundle.ts";
import { readCoordinator, readDatasetsFile } from "./read-coordinator.ts";
import { readWorkflow } from "./read-workflow.ts";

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
  if (!definition) {
    diagnostics.push(error("schema", root.span, `<${root.name}> starts no Oozie definition`, { oozieCode: "E0701" }));
  }
  return { kind: definition?.kind, definition, diagnostics };
}
