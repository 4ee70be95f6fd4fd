// What was found from one entry point.
import { parsed } from "../app/load.ts";
import type { Site } from "../config/site.ts";
import type { Definition } from "../definition/model.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import type { Source, Span } from "../diagnostics/source.ts";
import type { Lineage } from "./lineage.ts";
import type { Place } from "./places.ts";
import { checkExpressions, isFaulty } from "./rules/expressions.ts";
import { checkVariables, isUnsettled } from "./rules/variables.ts";
import { checkUnresolved } from "./rules/variables-unresolved.ts";
import type { CoordinatorSubject, WorkflowSubject } from "./subjects.ts";
import { assuming, type Values } from "./values.ts";

export interface CheckedFile {
  readonly path: string;
  /** That of its definition, "configuration", or "unknown". */
  readonly kind: string;
  readonly source: Source;
  readonly definition?: Definition;
}

export class Trail {
  readonly diagnostics: Diagnostic[] = [];
  readonly coordinators: CoordinatorSubject[] = [];
  readonly workflows: WorkflowSubject[] = [];
  /** By path. */
  readonly reached = new Map<string, CheckedFile>();
  protected readonly unresolved = new Set<string>();

  constructor(
    readonly entryPoint: string,
    readonly site: Site,
  ) {}

  report(diagnostics: Iterable<Diagnostic>): void {
    for (const diagnostic of diagnostics) this.diagnostics.push(diagnostic);
  }

  reach(source: Source, kind: string, definition?: Definition): void {
    this.reached.set(source.path, { path: source.path, kind, source, definition });
  }

  /** A name that many values are made from is reported at the first. */
  reportUnresolved(name: string, diagnostic: Diagnostic): void {
    if (!this.unresolved.has(name)) this.diagnostics.push(diagnostic);
    this.unresolved.add(name);
  }

  /** Reports on texts that Oozie gets to. In the values that come back, what was reported counts as set. */
  checkPlaces(places: readonly Place[], lineage: Lineage, guarded?: ReadonlySet<string | undefined>): Values {
    const { diagnostics, undefinedNames } = checkVariables(places, lineage, guarded);
    this.report([...places.filter(isFaulty).flatMap(checkExpressions), ...diagnostics]);
    for (const [name, diagnostic] of checkUnresolved(places, lineage)) this.reportUnresolved(name, diagnostic);
    return undefinedNames.length > 0 ? assuming(lineage.values, undefinedNames) : lineage.values;
  }

  /** How its paths were mapped to the checkout. */
  inferred(): string[] {
    return [];
  }
}

/** The spans in which a submission's findings say nothing: `checkPlaces` has a better one, or a value is unknown. */
export function unsettledSpans(places: readonly Place[], lineage: Lineage): Span[] {
  return places.filter((place) => isUnsettled(place, lineage)).map(({ text }) => text.span);
}

/** Where the schema has had its say: an attribute that it misses is not also a bad date or zone. */
export function refusedSpans({ source }: Definition): Span[] {
  return parsed(source).diagnostics.flatMap((finding) => (isError(finding) ? finding.span : []));
}

export function outside(diagnostics: readonly Diagnostic[], spans: readonly Span[]): Diagnostic[] {
  const holds = ({ source, start, end }: Span, inner: Span): boolean =>
    start <= inner.start && inner.end <= end && source.path === inner.source.path;
  return diagnostics.filter(({ span }) => !spans.some((outer) => holds(outer, span)));
}
