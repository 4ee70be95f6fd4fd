import { type Instant, MINUTE } from "../time/instant.ts";
import { describeLookup } from "./instance-calls.ts";
import type { EventPlan } from "./plan-event.ts";
import type { CheckTimes, Exists, InputLogic, Instance, LogicGroup, LogicInput, Readiness } from "./schedule.ts";
import { type Search, searchFixed, searchLookup } from "./search.ts";

/** Where `latest` and `future` count from. */
export type Origins = Readonly<Record<"latest" | "future", Instant>>;

interface Verdict extends Search {
  /** Its wait has not ended, so an `<or>` does not turn to its next choice yet. */
  readonly waiting?: boolean;
}

const urisOf = (instances: readonly Instance[]): string[] => instances.map(({ uri }) => uri);
const met = (found: readonly Instance[]): Verdict => ({ complete: true, found, missing: [], watch: [] });

/** Searches of which none is enough, as one. */
function unmet(searches: readonly Search[]): Search {
  const rechecks = searches.flatMap(({ recheckAt }) => recheckAt ?? []);
  return {
    complete: false,
    found: searches.flatMap(({ found }) => found),
    missing: searches.flatMap(({ missing }) => missing),
    watch: searches.flatMap(({ watch }) => watch),
    recheckAt: rechecks.length > 0 ? Math.min(...rechecks) : undefined,
  };
}

/** One look at an action's inputs. It asks about each flag at most once. */
export class InputCheck {
  private readonly answers = new Map<string, Promise<boolean>>();
  private readonly named = new Map<string, readonly Instance[]>();
  /** Of the events that use `latest` or `future`. */
  private readonly lookedUp = new Map<string, readonly Instance[]>();

  constructor(
    private readonly inputs: readonly EventPlan[],
    private readonly origins: Origins,
    private readonly ask: Exists,
    private readonly times: CheckTimes,
  ) {}

  async run(logic: InputLogic | undefined): Promise<Readiness> {
    const { complete, found, missing, watch, recheckAt } = await (logic
      ? this.judge(logic)
      : this.search(this.inputs, false));
    if (!complete) return { ready: false, missing: [...new Set(missing)], watch: [...new Set(watch)], recheckAt };
    const fixed = this.inputs.filter(({ lookups }) => lookups.length === 0);
    const lists = [...this.named, ...this.lookedUp, ...fixed.map(({ name, instances }) => [name, instances] as const)];
    return {
      ready: true,
      inputs: Object.fromEntries(lists.map(([name, instances]) => [name, urisOf(instances)])),
      confirmed: [...new Set(found.map(({ flag }) => flag))],
    };
  }

  private readonly exists: Exists = (flag) => {
    const answer = this.answers.get(flag) ?? this.ask(flag);
    this.answers.set(flag, answer);
    return answer;
  };

  /** All the instances of these events. Lookups cost more, so they come after the others are there. */
  private async search(events: readonly EventPlan[], exhaustive: boolean): Promise<Search> {
    const wanted = events.flatMap(({ instances }) => instances.map((instance) => [instance]));
    const fixed = await searchFixed(wanted, this.exists, exhaustive);
    if (!fixed.complete && !exhaustive) {
      return { ...fixed, missing: [...fixed.missing, ...events.flatMap(({ lookups }) => lookups.map(describeLookup))] };
    }
    const searches: Search[] = [];
    for (const { name, source, lookups, instances } of events.filter((event) => event.lookups.length > 0)) {
      const own: Search[] = [];
      for (const lookup of lookups) {
        const search = await searchLookup(
          lookup,
          source.dataset,
          this.origins[lookup.direction],
          this.exists,
          this.times.now,
        );
        if (!search.complete && !exhaustive) return search;
        own.push(search);
      }
      this.lookedUp.set(name, [...own.flatMap(({ found }) => found), ...instances]);
      searches.push(...own);
    }
    const all = unmet([...searches, fixed]);
    return fixed.complete && searches.every(({ complete }) => complete) ? met(all.found) : all;
  }

  private async judge(node: InputLogic): Promise<Verdict> {
    const verdict = await (node.kind === "input"
      ? this.judgeInput(node)
      : node.kind === "and"
        ? this.judgeAll(node)
        : this.judgeAny(node));
    if (verdict.complete && node.name !== undefined) this.named.set(node.name, verdict.found);
    return verdict;
  }

  /** Oozie lists the instances of the last child first. */
  private async judgeAll({ children }: LogicGroup): Promise<Verdict> {
    let found: readonly Instance[] = [];
    for (const child of children) {
      const verdict = await this.judge(child);
      if (!verdict.complete) return verdict;
      found = [...verdict.found, ...found];
    }
    return met(found);
  }

  private async judgeAny({ children }: LogicGroup): Promise<Verdict> {
    const tried: Verdict[] = [];
    for (const child of children) {
      const verdict = await this.judge(child);
      if (verdict.complete) return verdict;
      tried.push(verdict);
      if (verdict.waiting) return { ...unmet(tried), waiting: true };
    }
    return unmet(tried);
  }

  private async judgeInput({ events: names, min, wait = 0 }: LogicInput): Promise<Verdict> {
    const events = names.flatMap((name) => this.inputs.find((input) => input.name === name) ?? []);
    const waitEnds = this.times.waitingSince + wait * MINUTE;
    const waiting = wait > 0 && this.times.now < waitEnds;
    const exhaustive = min !== undefined && !waiting;
    const alternatives = (_: Instance, index: number): Instance[] =>
      events.flatMap(({ instances }) => instances[index] ?? []);
    const search = await (events.length > 1
      ? searchFixed(events[0]?.instances.map(alternatives) ?? [], this.exists, exhaustive)
      : this.search(events, exhaustive));
    // An input whose instances all lie before the initial one has nothing to offer.
    if (search.complete && (search.found.length > 0 || min === 0)) return search;
    if (waiting && !search.complete)
      return { ...search, waiting, recheckAt: Math.min(waitEnds, search.recheckAt ?? waitEnds) };
    return min !== undefined && search.found.length >= min ? met(search.found) : { ...search, complete: false };
  }
}
