// Finds the fewest changes that make a list of children valid, so that one mistake gives one finding.
import type { ContentModel, State } from "./content-model.ts";

export type Edit =
  | { readonly kind: "remove"; readonly index: number }
  /** `name` goes before the child at `index`, where the automaton was in the state `after`. */
  | { readonly kind: "insert"; readonly index: number; readonly name: string; readonly after: State };

interface Attempt {
  readonly cost: number;
  readonly edit?: Edit;
  readonly previous?: Attempt;
}

/** An undefined name is a child that was already reported. It may stand for any one child, or for none. */
export function repair(model: ContentModel, names: readonly (string | undefined)[]): Edit[] {
  let attempts = new Map<State, Attempt>([[model.start, { cost: 0 }]]);
  for (const [index, name] of names.entries()) {
    insertBefore(index, names.length, attempts);
    const advanced = new Map<State, Attempt>();
    // Of two children in the wrong order, the later is blamed, as a reader would.
    const removal = 1 - index / names.length / 1000;
    for (const [state, attempt] of attempts) {
      for (const [expected, next] of state.next)
        if (name === undefined || name === expected) offer(advanced, next, attempt);
      const removed: Attempt = { cost: attempt.cost + removal, edit: { kind: "remove", index }, previous: attempt };
      offer(advanced, state, name === undefined ? attempt : removed);
    }
    attempts = advanced;
  }
  insertBefore(names.length, names.length, attempts);
  const [best] = [...attempts].filter(([state]) => state.final).sort(([, a], [, b]) => a.cost - b.cost);
  const edits: Edit[] = [];
  for (let attempt = best?.[1]; attempt?.edit; attempt = attempt.previous) edits.push(attempt.edit);
  return edits.reverse();
}

/** Adding is a little cheaper than removing, so that a lone `<start-instance>` is told to get its end. */
const INSERTION = 0.99;

function insertBefore(index: number, count: number, attempts: Map<State, Attempt>): void {
  const queue = [...attempts.keys()];
  for (const after of queue) {
    const previous = attempts.get(after) as Attempt;
    // As late as possible, so that a reported child stands for the first thing that is missing.
    const cost = previous.cost + INSERTION - index / (count + 1) / 1e6;
    for (const [name, next] of after.next) {
      if (offer(attempts, next, { cost, edit: { kind: "insert", index, name, after }, previous })) queue.push(next);
    }
  }
}

function offer(attempts: Map<State, Attempt>, state: State, attempt: Attempt): boolean {
  const better = attempt.cost < (attempts.get(state)?.cost ?? Number.POSITIVE_INFINITY);
  if (better) attempts.set(state, attempt);
  return better;
}
