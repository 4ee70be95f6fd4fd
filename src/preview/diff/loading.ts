// Either version may lack a file or have an error in it, which the comparison reports and goes on from.
import type { FoundFile } from "../../app/files.ts";
import type { Loaded, Loading } from "../../app/load.ts";
import { findDefinition, type Located } from "../../app/missing.ts";
import type { Properties } from "../../config/properties.ts";
import type { JobKind } from "../../definition/model.ts";
import { isError } from "../../diagnostics/diagnostic.ts";
import { InvalidInput } from "../../diagnostics/failures.ts";

export type Load<App> = (file: FoundFile, properties: Properties, loading: Loading) => Promise<Loaded<App>>;

export interface Reference {
  readonly appPath: string;
  readonly properties: Properties;
  readonly at: Located;
  readonly from: FoundFile;
}

export interface Opened<App> {
  readonly app: App;
  readonly file: FoundFile;
}

export type Outcome<App> = Opened<App> | InvalidInput | "not in the checkout";

export async function open<App>(
  kind: JobKind,
  load: Load<App>,
  { appPath, properties, at, from }: Reference,
  loading: Loading,
): Promise<Outcome<App>> {
  const lookup = await findDefinition(appPath, kind, loading.files, at, from);
  if (!lookup.file) return isError(lookup.diagnostic) ? new InvalidInput([lookup.diagnostic]) : "not in the checkout";
  const loaded = await load(lookup.file, properties, loading);
  return loaded.app ? { app: loaded.app, file: lookup.file } : new InvalidInput(loaded.diagnostics);
}

export function isOpened<App>(outcome: Outcome<App>): outcome is Opened<App> {
  return typeof outcome === "object" && !(outcome instanceof InvalidInput);
}
