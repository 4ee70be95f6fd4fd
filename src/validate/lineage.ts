import type { PropertyEntry } from "../config/properties.ts";
import type { ActionNode } from "../definition/model.ts";
import { displayPath } from "../diagnostics/render.ts";
import type { XmlElement } from "../xml/element.ts";
import type { Values } from "./values.ts";

/** One job in the chain from an entry point down to a definition, and what it is given. */
export interface Lineage {
  /** Of the definition, or of the job configuration at the top. */
  readonly path: string;
  readonly values: Values;
  /** The properties that are written at this level: for this job, or by its parent for it. */
  readonly entries: readonly PropertyEntry[];
  readonly parent?: Lineage;
  /** At the top: the folder that the path patterns of the settings start from. */
  readonly settingsFolder?: string;
  /** The action that starts it, if it is a sub-workflow. */
  readonly call?: { readonly node: ActionNode; readonly propagates: boolean };
  /** The `<global>` sections that propagating parents hand down, the outermost first. */
  readonly globals?: readonly XmlElement[];
}

/** It and its ancestors, the nearest first. */
export function ancestry(lineage: Lineage): Lineage[] {
  return [lineage, ...(lineage.parent ? ancestry(lineage.parent) : [])];
}

/** The nearest level whose parent's properties do not reach it. */
export function cutOff(lineage: Lineage): Lineage | undefined {
  return ancestry(lineage).find(({ call }) => call?.propagates === false);
}

/** All that is written along the chain, the outermost first. */
export function entriesAlong(lineage: Lineage): PropertyEntry[] {
  return ancestry(lineage)
    .reverse()
    .flatMap(({ entries }) => entries);
}

/** The file and line of a property. */
export function placeOf({ name: { source, span } }: PropertyEntry): string {
  return `${displayPath(source.path)}:${source.position(span.start).line}`;
}
