import type { ChildRule, Particle } from "./notation.ts";

/** The state after one child. */
export interface State {
  readonly child: ChildRule;
  /** By the name of the next child. The schemas are never ambiguous, so there is one state for each. */
  readonly next: Map<string, State>;
  final: boolean;
}

interface Fragment {
  readonly first: State[];
  readonly last: State[];
  readonly optional: boolean;
}

/** The sequences of children that a rule allows, as a Glushkov automaton. */
export class ContentModel {
  readonly start: State = { child: { name: "", rule: "" }, next: new Map(), final: false };
  /** All but the start, in the order of the rule. */
  readonly states: State[] = [];
  readonly children = new Map<string, ChildRule>();

  constructor(readonly particle: Particle) {
    const { first, last, optional } = this.build(particle);
    link([this.start], first);
    this.start.final = optional;
    for (const state of last) state.final = true;
  }

  accepts(names: readonly string[]): boolean {
    let state: State | undefined = this.start;
    for (const name of names) state = state?.next.get(name);
    return state?.final ?? false;
  }

  /** Whether `later` may come anywhere after `earlier`. */
  allowsOrder(earlier: string, later: string): boolean {
    const reached = new Set(this.states.filter(({ child }) => child.name === earlier));
    for (const { next } of reached) {
      if (next.has(later)) return true;
      for (const state of next.values()) reached.add(state);
    }
    return false;
  }

  /** Whether the two are never found together. For one name, whether it is never found twice. */
  excludes(a: string, b: string): boolean {
    return !this.allowsOrder(a, b) && !this.allowsOrder(b, a);
  }

  private build(particle: Particle): Fragment {
    let fragment: Fragment;
    if ("child" in particle) {
      const state: State = { child: particle.child, next: new Map(), final: false };
      this.states.push(state);
      this.children.set(particle.child.name, particle.child);
      fragment = { first: [state], last: [state], optional: false };
    } else {
      const parts = particle.parts.map((part) => this.build(part));
      fragment = parts.reduce(particle.choice ? either : inOrder, { first: [], last: [], optional: !particle.choice });
    }
    if (particle.repeats) link(fragment.last, fragment.first);
    return { ...fragment, optional: fragment.optional || particle.optional };
  }
}

function link(from: readonly State[], to: readonly State[]): void {
  for (const { next } of from) for (const state of to) next.set(state.child.name, state);
}

function either(a: Fragment, b: Fragment): Fragment {
  return { first: [...a.first, ...b.first], last: [...a.last, ...b.last], optional: a.optional || b.optional };
}

function inOrder(a: Fragment, b: Fragment): Fragment {
  link(a.last, b.first);
  return {
    first: a.optional ? [...a.first, ...b.first] : a.first,
    last: b.optional ? [...a.last, ...b.last] : b.last,
    optional: a.optional && b.optional,
  };
}
