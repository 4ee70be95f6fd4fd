// The real engine, state and local storage, on a virtual clock. Only programs are scripted.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, onTestFinished } from "vitest";
import { outcomeOf } from "../../src/actions/action-error.ts";
import { fieldOf, fieldsOf } from "../../src/actions/fields.ts";
import { runFs } from "../../src/actions/fs.ts";
import { readEntry } from "../../src/app/entry.ts";
import { loadSettings } from "../../src/config/settings.ts";
import { Engine } from "../../src/engine/engine.ts";
import { Library, toRuntime } from "../../src/engine/library.ts";
import { Desk } from "../../src/jobs/desk.ts";
import { applyActionsRerun, planActionsRerun } from "../../src/jobs/rerun-actions.ts";
import { applyWorkflowRerun, planWorkflowRerun } from "../../src/jobs/rerun-workflow.ts";
import { checkSubmission, setupFor } from "../../src/jobs/submit.ts";
import { StorageError } from "../../src/storage/file-system.ts";
import { openStorage } from "../../src/storage/open.ts";
import { openDatabase } from "../../src/store/database.ts";
import { Store } from "../../src/store/store.ts";
import { VirtualClock } from "../../src/time/virtual-clock.ts";
import { folderWith, writeFiles } from "./files.ts";

const MINUTE = 60_000;
const EVERY_TEN_MINUTES = { interval: 10 * MINUTE, budget: 1000 };
const short = (time) => new Date(time).toISOString().slice(5, 16);

export class Rig {
  /** By `<exec>`: takes the arguments, and gives `minutes`, an `outcome`, and a function to call `atEnd`. */
  programs = {};
  /** One entry for each program that began: `MM-DDThh:mm exec args`. */
  started = [];
  killed = [];
  /** Every URI whose status was asked for. */
  looks = [];
  /** Storage does not answer for the URIs that this accepts. */
  isDown = () => false;
  private pending = new Set();
  private running = new Map();

  constructor(files, now = "2026-03-10T00:00Z", polling = { local: EVERY_TEN_MINUTES, remote: EVERY_TEN_MINUTES }) {
    this.folder = folderWith({ "app/": "", "local/": "" });
    this.write(files);
    this.polling = polling;
    this.clock = new VirtualClock(Date.parse(now));
    this.store = new Store(join(this.folder, "state"), openDatabase(undefined));
    // Commands and the engine keep their own caches, as they do in two processes.
    this.desk = new Desk(this.store, this.clock, this.newLibrary());
    this.startEngine();
    onTestFinished(async () => {
      await this.stopEngine();
      const lines = this.store.jobs.list({ limit: 10_000 }).flatMap(({ key }) => this.store.log.ofJob(key));
      expect(lines.filter(({ message }) => message.includes("internal error"))).toEqual([]);
    });
  }

  startEngine() {
    this.engine = new Engine({
      library: this.newLibrary(),
      clock: this.clock,
      runner: this.runner,
      polling: this.polling,
    });
  }

  async stopEngine() {
    await this.engine?.stop();
    this.engine = undefined;
  }

  write(files) {
    writeFiles(join(this.folder, "app"), files);
  }

  /** Paths are below `hdfs://nn/data`. */
  put(...paths) {
    writeFiles(this.path(""), Object.fromEntries(paths.map((path) => [path, ""])));
  }

  path(uri) {
    return join(this.folder, "local/data", uri.replace("hdfs://nn/data", ""));
  }

  has(uri) {
    return existsSync(this.path(uri));
  }

  read(uri) {
    return readFileSync(this.path(uri), "utf8");
  }

  save(uri, files) {
    writeFiles(this.path(uri), files);
  }

  remove(uri) {
    rmSync(this.path(uri), { recursive: true });
  }

  async submit(file, options = {}) {
    const settings = loadSettings(this.folder, options);
    const entry = readEntry(join(this.folder, "app", file), options, settings);
    const all = { local: join(this.folder, "local"), ...options };
    const setup = setupFor(entry, settings, all, {});
    const submission = await checkSubmission(entry, toRuntime(setup, openStorage(setup.storage)), all);
    return this.request(submission);
  }

  async request(make) {
    const result = this.desk.request(make);
    this.engine?.wake();
    await this.settle();
    return result;
  }

  /** Applies one of the functions of jobs/control.ts or jobs/change.ts. */
  order(act, job, ...rest) {
    return this.request((changes) => act(changes, changes.store.jobs.get(job.key), ...rest));
  }

  async rerun(job, options = {}) {
    const [plan, apply] =
      job.kind === "workflow" ? [planWorkflowRerun, applyWorkflowRerun] : [planActionsRerun, applyActionsRerun];
    const planned = await plan(this.desk, this.job(job), { properties: new Map(), ...options });
    await this.request((changes) => apply(changes, planned));
    return planned;
  }

  async settle() {
    do {
      await Promise.allSettled(this.pending);
      await nextTurn();
    } while (this.pending.size > 0 || this.engine?.isAboutToTurn);
  }

  async until(time) {
    await this.settle();
    while (this.clock.ringNext(typeof time === "string" ? Date.parse(time) : time)) await this.settle();
  }

  pass(minutes) {
    return this.until(this.clock.now() + minutes * MINUTE);
  }

  job({ key }) {
    return this.store.jobs.get(key);
  }

  status(job) {
    return this.job(job).status;
  }

  action({ key }, number) {
    return this.store.actions.get(key, number);
  }

  /** Of its actions in order, or of its nodes by name. */
  statuses(job) {
    if (job.kind === "coordinator") return this.store.actions.numbered(job.key).map(({ status }) => status);
    const nodes = this.store.nodes.ofRun(job.key, this.job(job).revision).filter(({ type }) => !type.startsWith(":"));
    return Object.fromEntries(nodes.map(({ name, status }) => [name, status]));
  }

  node(job, name) {
    return this.store.nodes.get(job.key, this.job(job).revision, name);
  }

  private newLibrary() {
    return new Library(this.store, (options) => {
      const storage = openStorage(options);
      const tracked =
        (name) =>
        (uri, ...rest) => {
          if (name === "status") this.looks.push(uri);
          const result = this.isDown(uri)
            ? Promise.reject(new StorageError("unavailable", "no answer"))
            : storage[name](uri, ...rest);
          const done = result.catch(() => {}).then(() => this.pending.delete(done));
          this.pending.add(done);
          return result;
        };
      const names = ["status", "list", "read", "write", "mkdirs", "rename", "remove", "setPermission"];
      return { ...storage, ...Object.fromEntries(names.map((name) => [name, tracked(name)])) };
    });
  }

  /** Like real programs, these outlive an engine and are begun once for each attempt. */
  private runner = {
    types: new Set(["fs", "shell"]),
    run: (attempt, host) => {
      if (attempt.action.name === "fs") return runFs(attempt, host).catch(outcomeOf);
      if (!this.running.has(attempt.id)) this.running.set(attempt.id, this.begin(attempt.action));
      return new Promise((resolve, reject) => {
        this.running.get(attempt.id).ended.then(resolve);
        host.signal.addEventListener("abort", reject);
      });
    },
    kill: async (id) => this.running.get(id)?.kill(),
  };

  private begin(action) {
    const [exec, args] = [fieldOf(action, "exec"), fieldsOf(action, "argument")];
    this.started.push([short(this.clock.now()), exec, ...args.slice(0, 1)].join(" "));
    const { minutes = 1, outcome = { status: "OK" }, atEnd } = this.programs[exec]?.(...args) ?? {};
    let cancel = () => false;
    const ended = new Promise((resolve) => {
      cancel = this.clock.at(this.clock.now() + minutes * MINUTE, () => {
        atEnd?.();
        resolve(outcome);
      });
    });
    return { ended, kill: () => cancel() && this.killed.push(exec) };
  }
}

export const failing = (code = "1") => ({ outcome: { status: "ERROR", code, message: "it failed" } });
