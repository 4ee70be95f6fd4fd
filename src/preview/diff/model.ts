// What `dryrun --diff --format json` prints. Every text in it is masked.
import type { JobKind } from "../../definition/model.ts";

export interface Change {
  /** One of a few fixed words, such as "end", "property" or "command". */
  readonly what: string;
  /** Of the property, event or field. */
  readonly name?: string;
  /** Each is absent where the thing is. */
  readonly was?: string;
  readonly now?: string;
  /** The difference lies in what is masked. */
  readonly secret?: true;
}

export interface Stretch {
  readonly count: number;
  /** Nominal times. */
  readonly first: string;
  readonly last: string;
}

/** All the actions that change in the same way. */
export interface ActionGroup extends Stretch {
  readonly how: "added" | "removed" | "changed";
  /** The change in the first of them. */
  readonly example?: Change;
  /** For an input or output with more or fewer instances: how many in the example, and whether in all. */
  readonly instances?: { readonly was: number; readonly now: number; readonly same: boolean };
}

export interface ActionsDiff {
  /** The actions that both versions have, and that were compared. */
  readonly compared?: Stretch;
  /** Where the comparison stopped short: nothing is known of the actions from this time on. */
  readonly stoppedAt?: string;
  /** Whether an option chose a part of the actions. */
  readonly chosen: boolean;
  readonly groups: readonly ActionGroup[];
}

export interface NodeDiff {
  /** In a sub-workflow, after the name of the node that calls it and a slash. */
  readonly name: string;
  readonly how: "added" | "removed" | "changed";
  readonly changes: readonly Change[];
}

export interface WorkflowDiff {
  /** Of the coordinator's action whose workflow this is. */
  readonly nominalTime?: string;
  readonly changes: readonly Change[];
  readonly nodes: readonly NodeDiff[];
}

export interface JobDiff {
  readonly kind: JobKind;
  readonly name: string;
  /** "broken" means at the revision. "unchanged" holds for what was compared. */
  readonly status: "changed" | "unchanged" | "added" | "removed" | "broken" | "not-compared";
  readonly why?: string;
  /** For a coordinator that is added or removed: all of its actions. */
  readonly total?: number;
  readonly changes: readonly Change[];
  readonly actions?: ActionsDiff;
  readonly workflow?: WorkflowDiff;
  readonly coordinators?: readonly JobDiff[];
  /** Workflows that were left out, and why. */
  readonly notCompared?: readonly { readonly name: string; readonly why: string }[];
}

export interface Comparison extends JobDiff {
  readonly revision: string;
  readonly commit: string;
  /** Files that the revision lacks, for which both sides used the working tree's. */
  readonly borrowed: readonly string[];
}
