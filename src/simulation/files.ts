import type { Checkout } from "../app/checkout.ts";
import { type AppFiles, checkoutFiles, type Found, type FoundFile } from "../app/files.ts";
import type { Wanted } from "../app/references.ts";
import { Source } from "../diagnostics/source.ts";
import { entry } from "../engine/collections.ts";

const ONE_STEP = `<workflow-app xmlns="uri:oozie:workflow:1.0" name="stand-in">
  <start to="workflow"/>
  <action name="workflow"><fs/><ok to="end"/><error to="fail"/></action>
  <kill name="fail"><message>\${wf:errorMessage('workflow')}</message></kill>
  <end name="end"/>
</workflow-app>`;

/** The checkout, with each file read once, and one step in place of a workflow that it lacks. */
export class SimulatedFiles implements AppFiles {
  /** By local path. */
  readonly sources = new Map<string, Source>();
  /** The workflows that were replaced, as the job names them. */
  readonly replaced = new Set<string>();
  readonly locate: AppFiles["locate"];
  private readonly real: AppFiles;
  private readonly found = new Map<string, Promise<Found>>();
  private readonly standIn = new Source("(stand-in)", ONE_STEP);

  constructor(checkout: Checkout) {
    this.real = checkoutFiles(checkout, (path) => entry(this.sources, path, () => Source.read(path)));
    this.locate = this.real.locate;
  }

  find(reference: string, want: Wanted, from?: FoundFile): Promise<Found> {
    return entry(this.found, `${want} ${from?.uri} ${reference}`, async () => {
      const found = await this.real.find(reference, want, from);
      if (!("missing" in found) || want !== "workflow") return found;
      this.replaced.add(reference);
      return { source: this.standIn, uri: reference };
    });
  }
}
