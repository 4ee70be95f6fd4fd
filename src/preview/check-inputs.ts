import { error } from "../diagnostics/diagnostic.ts";
import { InvalidInput } from "../diagnostics/failures.ts";
import { describeLookup, type Lookup } from "../schedule/instance-calls.ts";
import type { ActionPlan, Instance, ResolvedDataset, ResolvedInputs, Schedule } from "../schedule/schedule.ts";
import { type Storage, StorageError } from "../storage/file-system.ts";
import { explainAbsence } from "../storage/near-misses.ts";
import type { Instant } from "../time/instant.ts";
import { type BoundedSearch, boundedSearch } from "./bounded-search.ts";

export interface InputCheck {
  /** Whether the action could start now. With input logic it can, though some inputs are missing. */
  readonly ready: boolean;
  /** Every done flag that is absent. */
  readonly missing: readonly string[];
  /** What is there in place of the first of them, if that could be the mistake. */
  readonly nearMiss?: string;
  /** What a ready action's workflow would get. */
  readonly inputs?: ResolvedInputs;
  /** The lookups that were given up, so that a run may find what the check did not. */
  readonly gaveUp?: readonly GivenUp[];
  readonly surveys: readonly InputSurvey[];
}

export interface GivenUp {
  readonly input: string;
  readonly lookup: string;
  /** The last done flag that was asked for. */
  readonly at: string;
}

/** What storage holds of one input, whether or not the action could start. */
export interface InputSurvey {
  readonly name: string;
  readonly dataset: ResolvedDataset;
  readonly present: readonly Instance[];
  readonly absent: readonly Instance[];
  /** What its `latest` and `future` come to, if it has any and all are met. */
  readonly resolved?: readonly Instance[];
  /** Every done flag that was found. */
  readonly seen: readonly string[];
  readonly gaveUp: readonly GivenUp[];
}

const MOST_REMEMBERED = 50_000;

/** Asks storage which inputs are there. Windows overlap, so answers are kept for the actions that follow. */
export class InputChecker {
  private readonly answers = new Map<string, Promise<boolean>>();
  private readonly latest = new Map<string, Promise<BoundedSearch>>();

  /** Throws InvalidInput at the first dataset that there is no address for. */
  constructor(
    private readonly schedule: Schedule,
    private readonly storage: Storage,
    private readonly now: Instant,
  ) {
    for (const { dataset } of schedule.inputs) {
      try {
        storage.requireAddress(dataset.instanceAt(dataset.initialInstance).flag);
      } catch (thrown) {
        if (!(thrown instanceof StorageError) || thrown.fault !== "no-address") throw thrown;
        const { span } = dataset.definition.uriTemplate;
        throw new InvalidInput([error("no-address", span, thrown.message, { hint: thrown.hint })]);
      }
    }
  }

  async check(plan: ActionPlan): Promise<InputCheck> {
    const surveys = await this.survey(plan);
    const absent = surveys.flatMap((survey) => survey.absent);
    const seen = new Set(surveys.flatMap((survey) => survey.seen));
    const gaveUp = surveys.flatMap((survey) => survey.gaveUp);
    const told = { surveys, gaveUp: gaveUp.length > 0 ? gaveUp : undefined };
    const times = { now: this.now, waitingSince: Math.max(this.now, plan.nominalTime) };
    // From the surveys alone, as its own searches have no bound.
    const readiness = await plan.checkInputs(async (flag) => seen.has(flag), times);
    const missing = [...new Set(absent.map(({ flag }) => flag))];
    if (readiness.ready) return { ...told, ready: true, missing, inputs: readiness.inputs };
    return {
      ...told,
      ready: false,
      missing: absent[0] ? missing : readiness.missing,
      nearMiss: absent[0] && (await explainAbsence(this.storage, absent[0])),
    };
  }

  private async survey({ inputs, nominalTime }: ActionPlan): Promise<InputSurvey[]> {
    const surveys: InputSurvey[] = [];
    for (const [index, { name, dataset }] of this.schedule.inputs.entries()) {
      const { instances = [], lookups = [] } = inputs[index] ?? {};
      const there = await Promise.all(instances.map(({ flag }) => this.exists(flag)));
      const searches = await Promise.all(lookups.map((lookup) => this.search(lookup, dataset, nominalTime)));
      const found = searches.flatMap((search) => search.found);
      const present = [...found, ...instances.filter((_, at) => there[at])];
      surveys.push({
        name,
        dataset,
        present,
        absent: instances.filter((_, at) => !there[at]),
        resolved: searches.length > 0 && searches.every(({ complete }) => complete) ? found : undefined,
        seen: [...present.map(({ flag }) => flag), ...searches.flatMap(({ seen }) => seen)],
        gaveUp: lookups.flatMap((lookup, place) => {
          const at = searches[place]?.stoppedAt;
          return at === undefined ? [] : { input: name, lookup: describeLookup(lookup), at };
        }),
      });
    }
    return surveys;
  }

  /** `latest` counts back from now, so it is the same for every action. */
  private search(lookup: Lookup, dataset: ResolvedDataset, nominalTime: Instant): Promise<BoundedSearch> {
    const from = (origin: Instant): Promise<BoundedSearch> =>
      boundedSearch(lookup, dataset, origin, (flag) => this.exists(flag), this.now);
    if (lookup.direction === "future") return from(nominalTime);
    const key = `${dataset.name} ${lookup.from} ${lookup.to}`;
    const search = this.latest.get(key) ?? from(this.now);
    this.latest.set(key, search);
    return search;
  }

  private exists(flag: string): Promise<boolean> {
    if (this.answers.size >= MOST_REMEMBERED) this.answers.clear();
    const answer = this.answers.get(flag) ?? this.storage.status(flag).then((status) => status !== undefined);
    this.answers.set(flag, answer);
    return answer;
  }
}
