import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { errnoOf } from "../diagnostics/failures.ts";

/** What the launcher asks the operating system. A zombie counts as gone: in a container, nothing may ever reap it. */
interface Processes {
  /** A piece of `sh` that sets `oozie_self` to the shell's own description. */
  readonly describeSelf: string;
  startTimeIn(description: string): string;
  startTime(pid: number): string | undefined;
  members(group: number): number[];
  environment(pid: number): string;
  bootId(): string;
}

function readProc(pid: number | string, name: string): string {
  try {
    return readFileSync(`/proc/${pid}/${name}`, "utf8");
  } catch (thrown) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes(errnoOf(thrown) ?? "")) return "";
    throw thrown;
  }
}

function parseStat(stat: string): { alive: boolean; group: number; startTime: string } {
  // The command's name comes before these fields, and may hold spaces and brackets.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return { alive: /^[^ZX]/.test(fields[0] ?? ""), group: Number(fields[2]), startTime: fields[19] ?? "" };
}

const linux: Processes = {
  describeSelf: "read -r oozie_self </proc/$$/stat",
  startTimeIn: (description) => parseStat(description).startTime,
  startTime(pid) {
    const { alive, startTime } = parseStat(readProc(pid, "stat"));
    return alive ? startTime : undefined;
  },
  members: (group) =>
    readdirSync("/proc").flatMap((name) => {
      const stat = /^\d+$/.test(name) ? parseStat(readProc(name, "stat")) : undefined;
      return stat?.alive && stat.group === group ? Number(name) : [];
    }),
  environment: (pid) => readProc(pid, "environ"),
  bootId: () => readFileSync("/proc/sys/kernel/random/boot_id", "utf8").trim(),
};

function ask(program: string, ...args: string[]): string {
  const { stdout, error } = spawnSync(program, args, { encoding: "utf8", env: { LC_ALL: "C", TZ: "UTC" } });
  if (error) throw error;
  return stdout.trim();
}

const macOs: Processes = {
  describeSelf: "oozie_self=$(LC_ALL=C TZ=UTC /bin/ps -o lstart= -p $$)",
  startTimeIn: (description) => description.trim(),
  startTime: (pid) => /^[^Z]\S*\s+(.+)/.exec(ask("/bin/ps", "-o", "stat=", "-o", "lstart=", "-p", `${pid}`))?.[1],
  members(group) {
    const table = ask("/bin/ps", "-A", "-o", "pid=", "-o", "pgid=", "-o", "stat=");
    return Array.from(table.matchAll(new RegExp(`^ *(\\d+) +${group} +[^Z ]`, "gm")), (row) => Number(row[1]));
  },
  environment: (pid) => ask("/bin/ps", "-Eww", "-o", "command=", "-p", `${pid}`),
  bootId: () => ask("/usr/sbin/sysctl", "-n", "kern.bootsessionuuid"),
};

export const processes: Processes = process.platform === "darwin" ? macOs : linux;

let thisBoot: string | undefined;

/** Changes each time the machine starts. */
export function currentBoot(): string {
  thisBoot ??= processes.bootId();
  return thisBoot;
}
