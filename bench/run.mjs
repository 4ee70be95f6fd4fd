// `npm run bench [-- GROUP... --repository FOLDER]`. docs/speed.md has the method and the figures.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { coordinator, mkdirWorkflow, nestedForks, repository, shellChain } from "./inputs.mjs";
import { folderWith, time, timeNode, timeWithMemory, write } from "./measure.mjs";
import { flagToStart, manyWaiting } from "./waiting.mjs";

const { values, positionals } = parseArgs({ allowPositionals: true, options: { repository: { type: "string" } } });

/** The targets were set on a machine where Node starts in this many milliseconds, and scale with that. */
const REFERENCE_START = 21;
const nodeStart = await timeNode(folderWith({}), ["-e", "0"], 31);
const scale = nodeStart / REFERENCE_START;
console.log(`node -e 0: ${nodeStart.toFixed(1)} ms, so targets for time are scaled by ${scale.toFixed(2)}\n`);

const rounded = (value) => Math.round(value).toLocaleString("en-US");
function report(name, value, unit, target) {
  const isRate = unit === "a second";
  const scaled = unit === "ms" ? target * scale : isRate ? target / scale : target;
  const verdict = target
    ? `target ${rounded(scaled)}${(isRate ? value >= scaled : value <= scaled) ? "" : "  MISSED"}`
    : "";
  console.log(`${name.padEnd(52)} ${rounded(value).padStart(7)} ${unit.padEnd(11)} ${verdict}`.trimEnd());
}
const rate = (count, millis) => (count * 1000) / millis;
const RUN = ["run", ".", "--local", "local"];

function backlog(actions, concurrency) {
  const controls = `<concurrency>${concurrency}</concurrency>`;
  return folderWith({ "coordinator.xml": coordinator({ actions, controls }), "workflow.xml": mkdirWorkflow() });
}

const groups = {
  async validate() {
    const checkout = folderWith(repository(84));
    report("validate, one file", await time(checkout, ["validate", "apps/a1/workflow.xml"], 21), "ms", 65);
    report("validate, one application", await time(checkout, ["validate", "apps/a1"], 11), "ms");
    report("validate, 169 definitions", await time(checkout, ["validate"], 5), "ms", 650);
    const forks = folderWith({ "workflow.xml": nestedForks(17, 3) });
    report("validate, 5,529 nodes in nested forks", await time(forks, ["validate"], 3), "ms", 2000);
    if (values.repository)
      report("validate, --repository", await time(resolve(values.repository), ["validate"], 5, [0, 1]), "ms", 650);
  },

  async dryrun() {
    const folder = folderWith({
      "coordinator.xml": coordinator({ actions: 200_000, inputs: 24 }),
      "workflow.xml": mkdirWorkflow(),
    });
    report("dryrun, ten actions as text", await time(folder, ["dryrun", "."], 11), "ms");
    const { millis, megabytes } = await timeWithMemory(folder, ["dryrun", ".", "--format", "jsonl"]);
    report("dryrun, 200,000 actions of 24 inputs to JSON Lines", rate(200_000, millis), "a second", 40_000);
    report("  peak memory", megabytes, "MB");
    const git = (...args) => execFileSync("git", args, { cwd: folder, stdio: "ignore" });
    git("init");
    git("add", "coordinator.xml", "workflow.xml");
    git("-c", "user.name=bench", "-c", "user.email=bench@example.com", "commit", "--no-gpg-sign", "-m", "Before");
    write(folder, { "coordinator.xml": coordinator({ actions: 200_000, inputs: 23 }) });
    for (const limit of [10, 10_000]) {
      const millis = await time(folder, ["dryrun", ".", "--diff", "HEAD", "--limit", `${limit}`], 5);
      report(`dryrun --diff, ${rounded(limit)} changed actions`, millis, "ms");
    }
    report("eval", await time(folder, ["eval", "${1 + 1}"], 11), "ms");
  },

  async simulate() {
    const definition = coordinator({ actions: 8760, inputs: 1 });
    for (const nodes of [1, 5]) {
      const folder = folderWith({ "coordinator.xml": definition, "workflow.xml": shellChain(nodes) });
      const { millis, megabytes } = await timeWithMemory(folder, ["simulate", "."]);
      report(`simulate, a year of an hourly ${nodes}-node workflow`, millis, "ms", 3000);
      report("  peak memory", megabytes, "MB");
    }
  },

  async backlog() {
    report("run, three actions", await time(backlog(3, 1), RUN, 5), "ms");
    const wide = backlog(10_000, 10);
    const { millis, megabytes } = await timeWithMemory(wide, RUN);
    report("backlog of 10,000, concurrency 10", rate(10_000, millis), "a second", 1000);
    report("  peak memory", megabytes, "MB", 150);
    report(
      "rerun of 2,000 of them",
      rate(2000, await time(wide, ["rerun", "bench", "--action", "1-2000"])),
      "a second",
    );
    report("backlog of 2,000, concurrency 1", rate(2000, await time(backlog(2000, 1), RUN)), "a second", 250);
    report(
      "500 chained shell actions",
      rate(500, await time(folderWith({ "workflow.xml": shellChain(500) }), RUN)),
      "a second",
      100,
    );
  },

  async info() {
    const small = backlog(3, 1);
    await time(small, RUN);
    report("info, one job", await time(small, ["info", "bench"], 21), "ms", 60);
    // NONE skips what is past, which stores actions far faster than running them.
    const definition = coordinator({ actions: 1_000_000, minutes: 5, controls: "<execution>NONE</execution>" });
    const large = folderWith({ "coordinator.xml": definition, "workflow.xml": mkdirWorkflow() });
    await time(large, RUN);
    report("info, a job with a million actions", await time(large, ["info", "bench"], 21), "ms", 60);
  },

  async waiting() {
    const local = await flagToStart(false, 21);
    report("done flag to start, local disk", local.millis, "ms", 100);
    report("  idle memory", local.megabytes, "MB", 75);
    report("done flag to start, WebHDFS", (await flagToStart(true, 9)).millis, "ms", 1500);
    const many = await manyWaiting();
    report("10,000 waiting in 1,000 coordinators", many.requests, "requests/s", 100);
    report("  processor", many.cpu, "% of a core", 10);
    report("  memory", many.megabytes, "MB");
    report("  info on their bundle", many.infoMillis, "ms");
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(groups)) {
  if (!(name in groups)) throw new Error(`there is no group "${name}", only ${Object.keys(groups).join(", ")}`);
  await groups[name]();
}
