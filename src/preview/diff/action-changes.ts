// How one action differs from the action of the same nominal time.
import type { ActionPlan, PlannedEvent, WorkflowRequest } from "../../schedule/schedule.ts";
import { condense } from "../condense.ts";
import type { Comparer } from "./facts.ts";
import type { Change } from "./model.ts";

export interface Materialized {
  readonly plan: ActionPlan;
  readonly request: WorkflowRequest;
}

export interface Difference {
  /** The same for all the actions that change in this way. */
  readonly key: string;
  readonly instances?: { readonly was: number; readonly now: number };
  /** Asked for once a group, as masking takes time. */
  readonly describe: () => Change;
}

export function actionDifferences(old: Materialized, current: Materialized, comparer: Comparer): Difference[] {
  const [was, now] = [old.request.configuration, current.request.configuration];
  const differences: Difference[] = [];
  const add = (
    what: string,
    name: string | undefined,
    shown: (masking: Comparer) => (string | undefined)[],
    how = "",
    instances?: Difference["instances"],
  ): void => {
    const describe = (): Change => {
      const masking = comparer.knowing([...was, ...now]);
      return masking.change(what, name, ...shown(masking));
    };
    differences.push({ key: `${what} ${name} ${how}`, instances, describe });
  };

  const repeats: [string, string][] = [];
  for (const side of ["input", "output"] as const) {
    const [before, after] = [byName(old.plan[`${side}s`]), byName(current.plan[`${side}s`])];
    for (const name of new Set([...after.keys(), ...before.keys()])) {
      const [a, b] = [before.get(name), after.get(name)];
      if (a && b && sameInstances(a, b, comparer)) continue;
      if (a && b) repeats.push([urisOf(a).join(","), urisOf(b).join(",")]);
      const counts = a && b && { was: a.instances.length, now: b.instances.length };
      const how = counts ? Math.sign(counts.now - counts.was) : 0;
      add(side, name, (masking) => eventTexts(a, b, masking), String(how), how === 0 ? undefined : counts);
    }
  }
  for (const name of new Set([...now.keys(), ...was.keys()])) {
    const [a, b] = [was.get(name), now.get(name)];
    // A property that only repeats an event says nothing new.
    if (comparer.same(a, b) || repeats.some(([before, after]) => a === before && b === after)) continue;
    add("property", name, () => [a, b]);
  }
  const paths = [old.request.appPath, current.request.appPath];
  if (!comparer.same(paths[0], paths[1])) add("workflow path", undefined, () => paths);
  return differences;
}

function byName(events: readonly PlannedEvent[]): Map<string, PlannedEvent> {
  return new Map(events.map((event) => [event.name, event]));
}

function urisOf({ instances }: PlannedEvent): string[] {
  return instances.map(({ uri }) => uri);
}

function sameInstances(was: PlannedEvent, now: PlannedEvent, comparer: Comparer): boolean {
  return (
    was.unresolved === now.unresolved &&
    was.instances.length === now.instances.length &&
    was.instances.every(({ uri }, at) => comparer.same(uri, now.instances[at]?.uri))
  );
}

/** Folded into ranges, unless the difference lies inside them. */
function eventTexts(
  was: PlannedEvent | undefined,
  now: PlannedEvent | undefined,
  comparer: Comparer,
): (string | undefined)[] {
  const texts = (fold: (uris: string[]) => string): (string | undefined)[] =>
    [was, now].map((event) => {
      if (!event) return undefined;
      // Masked first: folding could cut a secret in two.
      const uris = fold(urisOf(event).map((uri) => comparer.mask(uri)));
      return [uris, event.unresolved].filter(Boolean).join(" ") || "no instances";
    });
  const folded = texts(condense);
  return folded[0] === folded[1] ? texts((uris) => uris.join(",")) : folded;
}
