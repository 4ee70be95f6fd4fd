import { entry } from "../engine/collections.ts";
import type { ActionPlan, Instance, ResolvedDataset, Schedule } from "../schedule/schedule.ts";
import { isWithin } from "../storage/uri.ts";
import { placesAbove } from "../store/outputs.ts";
import type { Clock } from "../time/clock.ts";
import type { Instant } from "../time/instant.ts";
import { delayed, latenessOf } from "./arrivals.ts";
import type { Lateness } from "./scenario.ts";
import { type Contents, placeOf } from "./storage.ts";

const NEVER = Number.POSITIVE_INFINITY;

/** An instance that an action of the simulation writes. */
interface Output {
  writtenAt: Instant;
  /** When it was last written, even by a rerun that left it in place. */
  renewedAt?: Instant;
  /** Without one, its writer is taken to write whichever flag a reader looks for. */
  readonly hasFlag: boolean;
  readonly readers: Set<() => void>;
}

/** An instance that an action may read. */
interface Input {
  readonly dataset: ResolvedDataset;
  readonly instance: Instance;
  readonly lateness: Lateness | undefined;
  readonly output: Output | undefined;
}

function isDated({ uriTemplate }: ResolvedDataset): boolean {
  return uriTemplate.includes("${");
}

/** Which instances exist when. A URI does not tell its instance, so each is introduced before it is looked for. */
export class Data implements Contents {
  /** Those that a workflow asked about, and that are no instance. */
  readonly strangers = new Set<string>();
  /** The entries of the scenario that decided an instance which an action looked for. */
  readonly applied = new Set<Lateness>();
  /** By the flag and by the folder, as they are written. */
  private readonly inputs = new Map<string, Input>();
  /** By the place of the flag and of the folder. */
  private readonly outputs = new Map<string, Output>();
  /** Outputs that take in the finer instances below them, as a day does its hours. */
  private readonly folders = new Map<string, Output>();

  constructor(
    private readonly clock: Clock,
    private readonly late: readonly Lateness[],
    private readonly datasets: readonly ResolvedDataset[],
  ) {}

  /** From now on its outputs exist only once they are written. */
  expectOutputs(schedule: Schedule, { inputs, outputs }: ActionPlan): void {
    outputs.forEach(({ instances }, index) => {
      const dataset = schedule.outputs[index]?.dataset;
      for (const { uri, flag } of instances) {
        // What an action updates in place has to come from elsewhere first.
        if (inputs.some((input) => input.instances.some((read) => read.flag === flag))) continue;
        const unwritten = (): Output => ({ writtenAt: NEVER, hasFlag: flag !== uri, readers: new Set() });
        const output = entry(this.outputs, placeOf(flag), unwritten);
        // One that reads from the folder, as to mark a day whose hours are all there, adds only its flag.
        if (inputs.some((input) => input.instances.some((read) => isWithin(read.uri, uri)))) continue;
        if (!this.outputs.has(placeOf(uri))) this.outputs.set(placeOf(uri), output);
        if (dataset && isDated(dataset)) this.folders.set(placeOf(uri), output);
      }
    });
  }

  introduce(dataset: ResolvedDataset, instance: Instance): void {
    const { uri, flag } = instance;
    if (this.inputs.get(flag)?.instance.flag === flag) return;
    const lateness = latenessOf(instance, this.late, this.datasets);
    if (lateness) this.applied.add(lateness);
    const input = { dataset, instance, lateness, output: this.outputOf(instance) };
    if (!this.inputs.has(uri)) this.inputs.set(uri, input);
    this.inputs.set(flag, input);
  }

  introduceInputs(schedule: Schedule, { inputs }: ActionPlan): void {
    schedule.inputs.forEach(({ dataset }, index) => {
      for (const instance of inputs[index]?.instances ?? []) this.introduce(dataset, instance);
    });
  }

  /** `latest` and `future` go from one instance to the next. */
  introduceNeighbours(flag: string): void {
    const input = this.inputs.get(flag);
    if (!input) return;
    const { dataset, instance } = input;
    const index = dataset.series.indexAt(instance.time);
    for (const near of [index - 1, index + 1])
      if (near >= 0) this.introduce(dataset, dataset.instanceAt(dataset.series.at(near)));
  }

  /** Infinite when it never comes, or has not been written yet. */
  arrivalOf(uri: string): Instant {
    const input = this.inputs.get(uri);
    if (!input) return this.outputs.get(placeOf(uri))?.writtenAt ?? NEVER;
    const { dataset, instance, lateness, output } = input;
    if (output) return Math.max(output.writtenAt, delayed(instance, output.writtenAt, lateness));
    // With no date in the path, all instances are one folder, which came with the first.
    const time = lateness || isDated(dataset) ? instance.time : dataset.series.first;
    return delayed(instance, dataset.series.step(time, 1), lateness);
  }

  /** The arrival of what is there now. */
  lastArrivalOf(flag: string): Instant {
    return Math.max(this.arrivalOf(flag), this.inputs.get(flag)?.output?.renewedAt ?? -NEVER);
  }

  /** Its dataset, if neither an action nor the scenario decides when it arrives. */
  assumedDatasetOf(flag: string): string | undefined {
    const input = this.inputs.get(flag);
    return input && !input.output && !input.lateness ? input.dataset.name : undefined;
  }

  /** Calls back once, if an action is still to write it. */
  whenWritten(flag: string, callback: () => void): void {
    const output = this.inputs.get(flag)?.output;
    if (output?.writtenAt === NEVER) output.readers.add(callback);
  }

  write({ outputs }: ActionPlan): void {
    for (const { flag } of outputs.flatMap(({ instances }) => instances)) {
      const output = this.outputs.get(placeOf(flag));
      if (output) output.renewedAt = this.clock.now();
      if (output?.writtenAt !== NEVER) continue;
      output.writtenAt = this.clock.now();
      for (const reader of output.readers) reader();
      output.readers.clear();
    }
  }

  kindOf(uri: string): "folder" | "file" | undefined {
    const input = this.inputs.get(uri);
    if (!input && !this.outputs.has(placeOf(uri))) this.strangers.add(uri);
    if (this.arrivalOf(uri) > this.clock.now()) return undefined;
    return (input ? input.instance.uri === uri : this.folders.has(placeOf(uri))) ? "folder" : "file";
  }

  remove(uri: string): void {
    const output = this.outputs.get(placeOf(uri));
    if (output) output.writtenAt = NEVER;
  }

  private outputOf({ uri, flag }: Instance): Output | undefined {
    if (this.outputs.size === 0) return undefined;
    const same = this.outputs.get(placeOf(flag));
    if (same) return same;
    const own = placeOf(uri);
    for (const place of placesAbove(own)) {
      const around = this.folders.get(place);
      if (around && !(place === own && around.hasFlag)) return around;
    }
    return undefined;
  }
}
