import type { DefinitionKind } from "../definition/model.ts";
import { type Diagnostic, error, info } from "../diagnostics/diagnostic.ts";
import { InvalidInput, Refusal } from "../diagnostics/failures.ts";
import { displayPath } from "../diagnostics/render.ts";
import { Source, type Span } from "../diagnostics/source.ts";
import type { Text } from "../diagnostics/text.ts";
import { StorageError } from "../storage/file-system.ts";
import type { Missing } from "./checkout.ts";
import type { AppFiles, FoundFile } from "./files.ts";

const UNREADABLE: Readonly<Record<DefinitionKind, string>> = {
  workflow: "E0710",
  coordinator: "E1002",
  datasets: "E1002",
  bundle: "E1301",
};

export type Lookup = { readonly file: FoundFile } | { readonly file?: undefined; readonly diagnostic: Diagnostic };

/** Such as a Text, whose span takes work and is asked for only by a finding. */
export type Located = Pick<Text, "span">;

/** The definition that is named `at` a place, or a finding: an error, or "not-checked" if it may be elsewhere. */
export async function findDefinition(
  reference: string,
  want: DefinitionKind,
  files: AppFiles,
  at: Located,
  from?: FoundFile,
): Promise<Lookup> {
  try {
    const found = await files.find(reference, want, from);
    return "missing" in found ? { diagnostic: describeMissing(reference, want, found, at.span) } : { file: found };
  } catch (thrown) {
    if (!(thrown instanceof StorageError) || thrown.fault !== "no-address") throw thrown;
    return { diagnostic: error("no-address", at.span, thrown.message, { hint: thrown.hint }) };
  }
}

/** For a definition that the command cannot do without. */
export async function findOrRefuse(
  reference: string,
  want: DefinitionKind,
  files: AppFiles,
  at?: Text,
  from?: FoundFile,
): Promise<FoundFile> {
  const lookup = await findDefinition(reference, want, files, at ?? { span: new Source(reference, "").span(0) }, from);
  if (lookup.file) return lookup.file;
  const { diagnostic } = lookup;
  throw at ? new InvalidInput([{ ...diagnostic, severity: "error" }]) : new Refusal(diagnostic.message, diagnostic);
}

function describeMissing(reference: string, want: DefinitionKind, found: Missing, span: Span): Diagnostic {
  const what = `the ${want === "datasets" ? "included file" : want} "${reference}"`;
  if (found.missing === "unmapped") {
    const variable = /\$\{([^}]+)\}/.exec(reference)?.[1];
    const hint = variable ? `Nothing defines "${variable}": set it with -D ${variable}=VALUE` : found.hint;
    return info("not-checked", span, `${what} was not found in the checkout`, { hint });
  }
  const looked = found.tried === reference ? "" : ` (looked for ${displayPath(found.tried)})`;
  const hint = found.hint ?? "Correct the path, or put the file there.";
  return error("missing-file", span, `${what} does not exist${looked}`, { hint, oozieCode: UNREADABLE[want] });
}
