import { fieldOf, fieldsOf } from "../actions/fields.ts";
import { configurationOf } from "../app/action-element.ts";
import { subWorkflowProperties } from "../app/children.ts";
import type { AppFiles, FoundFile } from "../app/files.ts";
import { type LoadedWorkflow, loadWorkflow } from "../app/load.ts";
import { findDefinition } from "../app/missing.ts";
import { Masker } from "../diagnostics/secrets.ts";
import { type Route, routeOf } from "./route.ts";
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
  for (const { node, action } of previewed) {
    if (node.kind !== "action" || action?.name !== "sub-workflow" || route.notReached.includes(node.name)) continue;
    const appPath = fieldOf(action, "app-path");
    const propagates = fieldsOf(action, "propagate-configuration").length > 0;
    const { file: found } = await findDefinition(appPath, "workflow", files, node.body, file);
    if (!found || paths.includes(found.source.path)) {
      subWorkflows.push({ node: node.name, why: found ? "it calls itself" : "not in the checkout" });
      continue;
    }
    const properties = subWorkflowProperties(app.properties, propagates, configurationOf(action), appPath);
    // Its mistakes are reported by the checks, which use no stand-ins.
    const { app: child } = await loadWorkflow(found, properties, { files, site: vantage.site });
    const { global } = app.workflow;
    const ancestry: Ancestry = {
      globals: propagates ? [...above.globals, ...(global ? [global] : [])] : [],
      properties: known,
      followsAction: above.followsAction || route.main[1] !== node.name,
      paths,
    };
    const workflow = child && (await previewWorkflow(child, found, files, vantage, ancestry));
    subWorkflows.push(workflow ? { node: node.name, workflow } : { node: node.name, why: "it cannot be loaded" });
  }
  return {
    kind: "workflow",
    name: new Masker(known).text(app.name),
    path: file.source.path,
    nodes,
    route,
    subWorkflows,
  };
}
