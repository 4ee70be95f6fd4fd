import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { attemptFiles } from "../../src/launcher/attempt-files.ts";
import { killAttempt } from "../../src/launcher/kill.ts";
import { launch } from "../../src/launcher/launch.ts";
import { pollUntil } from "../../src/launcher/poll.ts";
import { currentBoot, processes } from "../../src/launcher/processes.ts";
import { readClaim } from "../../src/launcher/wrapper.ts";
import { folderWith, writeFiles } from "../support/files.ts";
import { gateIn } from "./gate.ts";

function bench() {
  const folder = folderWith();
  const files = attemptFiles(folder, "a1");
  onTestFinished(() => killAttempt(files, 0));
  const setUp = vi.fn(async () => writeFiles(files.folder, { "work/": "", "secrets/key": "k" }));
  const run = (script, overrides = {}) =>
    launch({
      files,
      checkpoint: undefined,
      signal: new AbortController().signal,
      saveCheckpoint: async () => {},
      setUp,
      command: () => ({ program: "/bin/sh", args: ["-c", `echo run >>../runs; ${script}`], environment: {} }),
      ...overrides,
    });
  const runs = () => (existsSync(`${files.folder}/runs`) ? readFileSync(`${files.folder}/runs`, "utf8") : "");
  return { folder, files, setUp, run, runs, gate: gateIn(folder) };
}

/** The checkpoint of an engine that died as soon as it had saved it. */
async function checkpointBeforeCrash(run) {
  return run("", { saveCheckpoint: (checkpoint) => Promise.reject(checkpoint) }).catch((checkpoint) => checkpoint);
}

const isGone = (pid) => processes.startTime(pid) === undefined;

describe("a launch", () => {
  test("gives the exit status, keeps the logs apart and removes the secrets", async () => {
    const { files, run } = bench();
    expect(await run("echo out; echo err >&2; exit 7")).toEqual({ kind: "exited", status: 7 });
    expect([readFileSync(files.stdout, "utf8"), readFileSync(files.stderr, "utf8")]).toEqual(["out\n", "err\n"]);
    expect(existsSync(files.secrets)).toBe(false);
  });

  test("runs once, however many wrappers race for it", async () => {
    const { run, runs } = bench();
    const checkpoint = await checkpointBeforeCrash(run);
    const endings = await Promise.all(Array.from({ length: 8 }, () => run("exit 3", { checkpoint })));
    expect(endings).toEqual(Array(8).fill({ kind: "exited", status: 3 }));
    expect(runs()).toBe("run\n");
  });

  test("reports the status of a program that signals its own group", async () => {
    expect(await bench().run("trap '' TERM; kill 0; exit 4")).toEqual({ kind: "exited", status: 4 });
  });

  test("ends what the program left in the background", async () => {
    const { files, run } = bench();
    await run("/bin/sleep 600 & echo $!");
    expect(await pollUntil(() => isGone(Number(readFileSync(files.stdout, "utf8"))), { patienceMs: 30_000 })).toBe(
      true,
    );
  });

  test("says when the system will not take the arguments", async () => {
    const ending = await bench().run(`: ${"x".repeat(3_000_000)}`);
    expect(ending).toEqual({ kind: "not-started", reason: expect.stringContaining("too long") });
  });
});

describe("after the engine has gone", () => {
  test.each([
    ["SIGKILL", null],
    ["SIGTERM", 0],
  ])("by %s, the next one re-attaches, and a third collects", async (signal, engineStatus) => {
    const { folder, files, run, setUp, gate } = bench();
    const outfile = join(folder, "engine.cjs");
    buildSync({ entryPoints: [`${import.meta.dirname}/engine-stand-in.ts`], outfile, bundle: true, platform: "node" });
    const engine = spawn(process.execPath, [outfile, folder, `echo once; ${gate.script}; exit 5`]);
    await gate.reached();
    engine.kill(signal);
    expect((await once(engine, "exit"))[0]).toBe(engineStatus);
    const ending = run("exit 9");
    await gate.open();
    expect(await ending).toEqual({ kind: "exited", status: 5 });
    expect(await run("exit 9")).toEqual({ kind: "exited", status: 5 });
    expect(readFileSync(files.stdout, "utf8")).toBe("once\n");
    expect(setUp).not.toHaveBeenCalled();
  });

  test("an attempt with no claim starts, without being set up again", async () => {
    const { run, runs, setUp } = bench();
    expect(await run("", { checkpoint: await checkpointBeforeCrash(run) })).toEqual({ kind: "exited", status: 0 });
    expect([runs(), setUp.mock.calls.length]).toEqual(["run\n", 1]);
  });

  test("no claim after a reboot means lost", async () => {
    const { files, run, runs } = bench();
    const checkpoint = (await checkpointBeforeCrash(run)).replace(currentBoot(), "an-earlier-boot");
    expect(await run("", { checkpoint })).toEqual({ kind: "lost", reason: expect.stringContaining("restarted") });
    expect([runs(), existsSync(files.secrets)]).toEqual(["", false]);
  });

  test("a wrapper that dies is lost, and its program is ended before that is said", async () => {
    const { files, run, gate } = bench();
    const ending = run(gate.script);
    const program = await gate.reached();
    process.kill(readClaim(files).pid, "SIGKILL");
    expect((await ending).kind).toBe("lost");
    expect([isGone(program), existsSync(files.secrets)]).toEqual([true, false]);
  });

  test.each(["boot", "start time"])("a process with the same pid and another %s is left alone", async (differs) => {
    const { files, run } = bench();
    const other = spawn("/bin/sleep", ["600"], { detached: true });
    onTestFinished(() => other.kill());
    mkdirSync(files.folder, { recursive: true });
    const stat = (pid) => (process.platform === "linux" ? readFileSync(`/proc/${pid}/stat`, "utf8") : "long ago");
    const identity = differs === "boot" ? `earlier ${stat(other.pid)}` : `${currentBoot()} ${stat(process.pid)}`;
    symlinkSync(`${other.pid} ${identity}`, files.claim);
    writeFileSync(files.status, "");
    expect((await run("")).kind).toBe("lost");
    expect(isGone(other.pid)).toBe(false);
  });
});

describe("a kill", () => {
  test("takes the claim, so that a slow wrapper starts nothing", async () => {
    const { files, run, runs } = bench();
    expect((await run("", { saveCheckpoint: () => killAttempt(files) })).kind).toBe("not-started");
    expect([runs(), existsSync(files.secrets)]).toEqual(["", false]);
  });

  test("lets the program clean up on TERM", async () => {
    const { files, run, gate } = bench();
    const ending = run(`trap 'exit 21' TERM; (${gate.script}) & wait`);
    await gate.reached();
    await killAttempt(files, 60_000);
    expect(await ending).toEqual({ kind: "exited", status: 21 });
  });

  test("ends a whole group that ignores TERM", async () => {
    const { files, run, gate } = bench();
    const ending = run(`trap '' TERM; /bin/sleep 600 & ${gate.script}`);
    await gate.reached();
    const group = processes.members(readClaim(files).pid);
    await killAttempt(files, 0);
    expect(group.map(isGone)).toEqual([true, true, true]);
    expect(existsSync(files.secrets)).toBe(false);
    expect((await ending).kind).toBe("lost");
  });
});
