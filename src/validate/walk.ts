import type { AppFiles, FoundFile } from "../app/files.ts";
import { parsed } from "../app/load.ts";
import { findDefinition, type Located } from "../app/missing.ts";
import { REFERENCE } from "../config/properties.ts";
import type { Site } from "../config/site.ts";
import type { DefinitionKind } from "../definition/model.ts";
import { type Diagnostic, error } from "../diagnostics/diagnostic.ts";
import { displayPath } from "../diagnostics/render.ts";
import type { LocalFiles } from "./scripts.ts";
import { Trail } from "./trail.ts";
import { isKnown } from "./values.ts";
import { Visits } from "./visits.ts";

/** A trail that goes on from one file to those that it names. */
export class Walk extends Trail {
  readonly visits = new Visits();

  /** With `local`, scripts and other files are looked for too. */
  constructor(
    entryPoint: string,
    site: Site,
    readonly files: AppFiles,
    readonly local?: LocalFiles,
  ) {
    super(entryPoint, site);
  }

  /** The definition that a reference names. One that is missing is reported, and an unknown reference is not. */
  async follow(
    reference: string | undefined,
    kind: DefinitionKind,
    at: Located,
    from?: FoundFile,
  ): Promise<FoundFile | undefined> {
    const lookup = await this.lookUp(reference, kind, at, from);
    if (reference && lookup.diagnostic) this.reportMissing(reference, lookup.diagnostic);
    return lookup.file;
  }

  /** A path that holds an unresolved name has its finding already. */
  reportMissing(reference: string, diagnostic: Diagnostic): void {
    if (!this.unresolved.has(REFERENCE.exec(reference)?.[1] ?? "")) this.diagnostics.push(diagnostic);
  }

  async lookUp(
    reference: string | undefined,
    kind: DefinitionKind,
    at: Located,
    from?: FoundFile,
  ): Promise<{ file?: FoundFile; diagnostic?: Diagnostic }> {
    if (!isKnown(reference) || reference === "") return {};
    const lookup = await findDefinition(reference, kind, this.files, at, from);
    // Oozie accepts the job that holds the reference. Its code comes later, and is about another job.
    if (!lookup.file) return from ? { diagnostic: { ...lookup.diagnostic, oozieCode: undefined } } : lookup;
    const { source } = lookup.file;
    const found = parsed(source).kind ?? kind;
    if (found === kind) return lookup;
    const message = `${displayPath(source.path)} is not a ${kind}: it holds a ${found} definition`;
    return { diagnostic: error("wrong-definition", at.span, message, { hint: `Name a ${kind} here.` }) };
  }

  override inferred(): string[] {
    return this.local?.checkout.explain() ?? [];
  }
}
