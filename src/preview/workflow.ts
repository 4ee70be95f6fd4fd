import type { AppFiles, FoundFile } from "../app/files.ts";
import { type LoadedWorkflow, loadWorkflow } from "../app/load.ts";
import { findDefinition } from "../app/missing.ts";
import { maskerFor } from "./masking.ts";
import { type Route, routeOf } from "./route.ts";
import { subWorkflowCall } from "./sub-workflow-call.ts";
import { type Inherited, type NodeRecord, previewNodes, type Vantage } from "./workflow-nodes.ts";

export interface WorkflowPreview {
  readonly kind: "workflow";
  readonly name: string;
  /** Its file in the checkout. */
  readonly path: string;
  readonly nodes: readonly NodeRecord[];
  readonly route: Route;
  /** For each sub-workflow action that may be reached: its workflow, or why that is not shown. */
  readonly subWorkflows: readonly SubWorkflow[];
}

export interface SubWorkflow {
  readonly node: string;
  readonly workflow?: WorkflowPreview;
  readonly why?: string;
}

interface Ancestry extends Inherited {
  readonly paths: readonly string[];
}

const NO_PARENT: Ancestry = { globals: [], properties: [], followsAction: false, paths: [] };

export async function previewWorkflow(
  app: LoadedWorkflow,
  file: FoundFile,
  files: AppFiles,
  vantage: Vantage,
  above: Ancestry = NO_PARENT,
): Promise<WorkflowPreview> {
  const previewed = await previewNodes(app, vantage, above);
  const nodes = previewed.map(({ record }) => record);
  const route = routeOf(nodes);
  const paths = [...above.paths, file.source.path];
  const known = [...above.properties, ...app.properties];
  const subWorkflows: SubWorkflow[] = [];
  for (const one of previewed) {
    const { node } = one;
    const call = subWorkflowCall(one, app, above.globals);
    if (!call || route.notReached.includes(node.name)) continue;
    const { file: found } = await findDefinition(call.appPath, "workflow", files, call.at, file);
    if (!found || paths.includes(found.source.path)) {
      subWorkflows.push({ node: node.name, why: found ? "it calls itself" : "not in the checkout" });
      continue;
    }
    // Its mistakes are reported by the checks, which use no stand-ins.
    const { app: child } = await loadWorkflow(found, call.properties, { files, site: vantage.site });
    const ancestry: Ancestry = {
      globals: call.globals,
      properties: known,
      followsAction: above.followsAction || route.main[1] !== node.name,
      paths,
    };
    const workflow = child && (await previewWorkflow(child, found, files, vantage, ancestry));
    subWorkflows.push(workflow ? { node: node.name, workflow } : { node: node.name, why: "it cannot be loaded" });
  }
  return {
    kind: "workflow",
    name: maskerFor(known).text(app.name),
    path: file.source.path,
    nodes,
    route,
    subWorkflows,
  };
}
