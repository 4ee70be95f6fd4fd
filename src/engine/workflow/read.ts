import type { FoundFile } from "../../app/files.ts";
import { type LoadedWorkflow, loadWorkflow, orRefuse } from "../../app/load.ts";
import { findOrRefuse } from "../../app/missing.ts";
import type { Properties } from "../../config/properties.ts";
import type { Runtime } from "../library.ts";

/** A workflow as it is in storage now, which is what each start and each rerun runs. */
export async function readWorkflow(
  runtime: Runtime,
  appPath: string,
  properties: Properties,
  from: FoundFile | undefined,
): Promise<LoadedWorkflow> {
  const found = await findOrRefuse(appPath, "workflow", runtime.files, undefined, from);
  return orRefuse(await loadWorkflow(found, properties, runtime));
}
