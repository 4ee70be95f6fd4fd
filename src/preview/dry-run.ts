import type { Entry } from "../app/entry.ts";
import type { AppFiles, FoundFile } from "../app/files.ts";
import { loadBundle, loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findDefinition, findOrRefuse } from "../app/missing.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { InvalidInput, Refusal, UsageError } from "../diagnostics/failures.ts";
import { Masker } from "../diagnostics/secrets.ts";
import type { ResolvedCoordinator } from "../schedule/bundle.ts";
import { type Choice, chooseRanges, countChosen, type NumberRange, nextChosen } from "../schedule/choice.ts";
import type { Schedule, Slot, WorkflowRequest } from "../schedule/schedule.ts";
import { formatInstant } from "../time/format.ts";
import { processingZone } from "../time/zone.ts";
import { type ActionRecord, toRecord } from "./action-record.ts";
import { InputChecker } from "./check-inputs.ts";
import { type NodeRecord, previewNodes, type Vantage } from "./workflow-nodes.ts";

export interface WorkflowPreview {
  readonly kind: "workflow";
  readonly name: string;
  /** Its file in the checkout. */
  readonly path: string;
  readonly nodes: readonly NodeRecord[];
}

export interface CoordinatorPreview {
  readonly kind: "coordinator";
  readonly name: string;
  readonly schedule: Schedule;
  /** How many actions it has, and how many of them were asked for. */
  readonly total: number;
  readonly chosen: number;
  /** Worked out one at a time. Throws InvalidInput at an action that Oozie would fail on. */
  actions(): AsyncGenerator<ActionRecord>;
  /** That of the first chosen action, if it can be loaded. */
  workflow(): Promise<WorkflowPreview | undefined>;
}

export interface BundlePreview {
  readonly kind: "bundle";
  readonly name: string;
  readonly kickOffTime?: string;
  readonly coordinators: readonly CoordinatorPreview[];
  readonly skipped: readonly { readonly name: string; readonly why: string }[];
}

export type Preview = WorkflowPreview | CoordinatorPreview | BundlePreview;

export interface Selection extends Choice {
  readonly limit?: number;
}

export class DryRun {
  /** What was wrong with the parts that could not be shown. The rest is shown all the same. */
  readonly diagnostics: Diagnostic[] = [];

  constructor(
    private readonly files: AppFiles,
    private readonly vantage: Vantage,
    private readonly selection: Selection,
  ) {}

  /** Throws InvalidInput if Oozie would refuse the job itself. */
  async of({ kind, appPath, appPathText, properties }: Entry): Promise<Preview> {
    const file = await findOrRefuse(appPath, kind, this.files, appPathText);
    if (kind === "bundle") return this.bundle(file, properties);
    if (kind === "workflow") {
      const { action, from, to } = this.selection;
      if (!action && !from && !to) return this.workflow(file, properties);
      throw new UsageError("--action, --from and --to choose a coordinator's actions, and this is a workflow");
    }
    const { schedule } = orRefuse(await loadCoordinator(file, properties, this.loading));
    return this.coordinator(schedule.name, schedule, file, chooseRanges(schedule, this.selection));
  }

  private get loading(): { files: AppFiles; site: Vantage["site"] } {
    return { files: this.files, site: this.vantage.site };
  }

  private async workflow(file: FoundFile, properties: Map<string, string>): Promise<WorkflowPreview> {
    const app = orRefuse(await loadWorkflow(file, properties, this.loading));
    return { kind: "workflow", name: app.name, path: file.source.path, nodes: await previewNodes(app, this.vantage) };
  }

  private coordinator(name: string, schedule: Schedule, file: FoundFile, only?: NumberRange[]): CoordinatorPreview {
    const { storage, now } = this.vantage;
    const checker = storage && new InputChecker(schedule, storage, now);
    const masker = new Masker(schedule.properties);
    const chosen = Math.min(countChosen(schedule, only, schedule.end), this.selection.limit ?? Infinity);
    const materialize = async (slot: Slot): Promise<{ record: ActionRecord; request: WorkflowRequest }> => {
      const actionId = `0000000-000000000000000-oozie-eval-C@${slot.number}`;
      const plan = schedule.plan(slot, { actualTime: now, actionId });
      const check = checker && (await checker.check(plan));
      const request = plan.workflow(check?.inputs);
      return { record: toRecord(schedule, plan, request, masker, check), request };
    };
    return {
      kind: "coordinator",
      name,
      schedule,
      total: schedule.countBefore(schedule.end),
      chosen,
      async *actions() {
        let slot: Slot | undefined;
        for (let left = chosen; left > 0; left--) {
          slot = nextChosen(schedule, only, slot) as Slot;
          yield (await materialize(slot)).record;
        }
      },
      workflow: async () => {
        if (chosen === 0) return undefined;
        const { request } = await materialize(nextChosen(schedule, only) as Slot);
        const lookup = await findDefinition(request.appPath, "workflow", this.files, schedule.definition.appPath, file);
        if (lookup.file) return this.goingOn(() => this.workflow(lookup.file, request.properties));
        this.diagnostics.push({ ...lookup.diagnostic, severity: "info" });
        return undefined;
      },
    };
  }

  private async bundle(file: FoundFile, properties: Map<string, string>): Promise<BundlePreview> {
    const { name, kickOffTime, coordinators } = orRefuse(await loadBundle(file, properties, this.loading)).resolved;
    const shown: CoordinatorPreview[] = [];
    const skipped: { name: string; why: string }[] = [];
    for (const member of coordinators) {
      const preview = member.enabled ? await this.goingOn(() => this.member(member, file)) : "not enabled";
      if (typeof preview === "object") shown.push(preview);
      else skipped.push({ name: member.name, why: preview ?? "it has errors" });
    }
    const zone = processingZone(this.vantage.site.text("oozie.processing.timezone"));
    const kickOff = kickOffTime === undefined ? undefined : formatInstant(kickOffTime, zone);
    return { kind: "bundle", name, kickOffTime: kickOff, coordinators: shown, skipped };
  }

  /** A text says why there is nothing to show. */
  private async member(member: ResolvedCoordinator, bundle: FoundFile): Promise<CoordinatorPreview | string> {
    const lookup = await findDefinition(member.appPath, "coordinator", this.files, member.definition.appPath, bundle);
    if (!lookup.file) {
      this.diagnostics.push(lookup.diagnostic);
      return isError(lookup.diagnostic) ? "its file is missing" : "not in the checkout";
    }
    const { schedule } = orRefuse(await loadCoordinator(lookup.file, member.properties, this.loading));
    try {
      return this.coordinator(member.name, schedule, lookup.file, chooseRanges(schedule, this.selection));
    } catch (thrown) {
      // One member may well have no action in a range that others have.
      if (thrown instanceof Refusal && !(thrown instanceof InvalidInput)) return "no such action";
      throw thrown;
    }
  }

  private async goingOn<T>(work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (thrown) {
      if (!(thrown instanceof InvalidInput)) throw thrown;
      this.diagnostics.push(...thrown.diagnostics.filter(isError));
      return undefined;
    }
  }
}
