import type { Entry } from "../app/entry.ts";
import type { AppFiles, FoundFile } from "../app/files.ts";
import { loadBundle, loadCoordinator, loadWorkflow, orRefuse } from "../app/load.ts";
import { findDefinition, findOrRefuse } from "../app/missing.ts";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.ts";
import { InvalidInput, Refusal, UsageError } from "../diagnostics/failures.ts";
import type { ResolvedCoordinator } from "../schedule/bundle.ts";
import { unsubmittedFacts } from "../schedule/evaluate.ts";
import type { Schedule, Slot } from "../schedule/schedule.ts";
import { formatInstant } from "../time/format.ts";
import type { Instant } from "../time/instant.ts";
import { processingZone } from "../time/zone.ts";
import { type ActionRecord, toRecord } from "./action-record.ts";
import { InputChecker } from "./check-inputs.ts";
import { type Description, describe, type Materialized } from "./description.ts";
import { maskerFor, writtenSecrets } from "./masking.ts";
import { ChosenActions, choosesActions, type Selection } from "./selection.ts";
import { previewWorkflow, type WorkflowPreview } from "./workflow.ts";
import type { Vantage } from "./workflow-nodes.ts";

export type { Selection, WorkflowPreview };

export interface CoordinatorPreview {
  readonly kind: "coordinator";
  readonly name: string;
  readonly schedule: Schedule;
  /** How many actions it has, and how many of them were asked for. */
  readonly total: number;
  readonly chosen: number;
  /** Worked out one at a time. Throws InvalidInput at an action that Oozie would fail on. */
  actions(): AsyncGenerator<ActionRecord>;
  /** The same actions with all that is said about them, which costs more. */
  describe(): Description;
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
      if (!choosesActions(this.selection)) return this.workflow(file, properties);
      throw new UsageError(
        "--action, --at, --dst, --from and --to choose a coordinator's actions, and this is a workflow",
      );
    }
    const { schedule } = orRefuse(await loadCoordinator(file, properties, this.loading));
    return this.coordinator(schedule.name, schedule, file, this.vantage.now);
  }

  private get loading(): { files: AppFiles; site: Vantage["site"] } {
    return { files: this.files, site: this.vantage.site };
  }

  private async workflow(file: FoundFile, properties: Map<string, string>): Promise<WorkflowPreview> {
    const app = orRefuse(await loadWorkflow(file, properties, this.loading));
    return previewWorkflow(app, file, this.files, this.vantage);
  }

  private coordinator(name: string, schedule: Schedule, file: FoundFile, submitted: Instant): CoordinatorPreview {
    const { storage, now } = this.vantage;
    const chosen = new ChosenActions(schedule, this.selection);
    const checker = storage && new InputChecker(schedule, storage, now);
    const masker = maskerFor([...schedule.properties, ...writtenSecrets(schedule.definition.source)]);
    const materialize = async (slot: Slot): Promise<Materialized> => {
      const plan = schedule.plan(slot, unsubmittedFacts(slot, now));
      const check = checker && (await checker.check(plan));
      const request = plan.workflow(check?.inputs);
      return { plan, request, record: toRecord(schedule, plan, request, masker, check), surveys: check?.surveys };
    };
    return {
      kind: "coordinator",
      name,
      schedule,
      total: schedule.countBefore(schedule.end),
      get chosen() {
        return chosen.count();
      },
      async *actions() {
        for (const slot of chosen.slots()) yield (await materialize(slot)).record;
      },
      describe: () => describe({ schedule, chosen, materialize, checks: Boolean(checker), masker, submitted }),
      workflow: async () => {
        const [first] = chosen.slots();
        if (!first) return undefined;
        const { request } = await materialize(first);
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
    const unmet: Refusal[] = [];
    const submitted = Math.max(this.vantage.now, kickOffTime ?? this.vantage.now);
    for (const member of coordinators) {
      const preview = member.enabled ? await this.goingOn(() => this.member(member, file, submitted)) : "not enabled";
      if (preview instanceof Refusal) {
        unmet.push(preview);
        skipped.push({ name: member.name, why: "no such action" });
      } else if (typeof preview === "object") shown.push(preview);
      else skipped.push({ name: member.name, why: preview ?? "it has errors" });
    }
    if (shown.length === 0 && unmet[0]) throw unmet[0];
    const zone = processingZone(this.vantage.site.text("oozie.processing.timezone"));
    const kickOff = kickOffTime === undefined ? undefined : formatInstant(kickOffTime, zone);
    return { kind: "bundle", name, kickOffTime: kickOff, coordinators: shown, skipped };
  }

  /** A text says why there is nothing to show, and a refusal that it has none of the chosen actions. */
  private async member(
    member: ResolvedCoordinator,
    bundle: FoundFile,
    submitted: Instant,
  ): Promise<CoordinatorPreview | Refusal | string> {
    const lookup = await findDefinition(member.appPath, "coordinator", this.files, member.definition.appPath, bundle);
    if (!lookup.file) {
      this.diagnostics.push(lookup.diagnostic);
      return isError(lookup.diagnostic) ? "its file is missing" : "not in the checkout";
    }
    const { schedule } = orRefuse(await loadCoordinator(lookup.file, member.properties, this.loading));
    try {
      return this.coordinator(member.name, schedule, lookup.file, submitted);
    } catch (thrown) {
      // One member may well have no action in a range that others have.
      if (thrown instanceof Refusal && !(thrown instanceof InvalidInput)) return thrown;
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
