// `npm start`: runs fixtures/two-feeds with no cluster, and plays the upstream team whose export is late.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { allFiles } from "../fixtures/two-feeds/sample-data.mjs";

const LATE_FLAG = "/data/orders/2025-03-06/_trigger";
const root = fileURLToPath(new URL("..", import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "oozie-demo-"));
const [local, state] = [join(folder, "hdfs"), join(folder, "state")];
const outbox = join(local, ".outbox");

const mails = () => (existsSync(outbox) ? readdirSync(outbox) : []);
const say = (text) => console.log(`\n# ${text}`);

function put({ path, content }) {
  mkdirSync(dirname(join(local, path)), { recursive: true });
  writeFileSync(join(local, path), content);
}

async function oozie(...args) {
  console.log(`$ oozie ${args.join(" ")}`);
  const env = { ...process.env, OOZIE_STATE_DIR: state };
  const [status] = await once(
    spawn(process.execPath, ["bin/oozie.js", ...args], { cwd: root, env, stdio: "inherit" }),
    "exit",
  );
  if (status !== 0) process.exit(status ?? 1);
}

say("Each day's revenue needs three days of orders and two of refunds. The orders of 6 March have no flag yet,");
console.log("# so three days run and three wait. A few seconds later the flag arrives, and the backlog clears.");
for (const file of allFiles()) if (file.path !== LATE_FLAG) put(file);
const running = oozie("run", "fixtures/two-feeds", "--local", local);
while (mails().length < 3) await pause(100);
await pause(3000);
// On a terminal this line would land in the middle of the live view.
if (!process.stderr.isTTY) say(`The late flag arrives: ${LATE_FLAG}`);
put({ path: LATE_FLAG, content: "" });
await running;

say(`The last day's report. ${mails().length} mails are in ${outbox}`);
console.log(readFileSync(join(local, "data/revenue/2025-03-09/revenue.csv"), "utf8"));
console.log(`To look around: node bin/oozie.js info two-feeds --state ${state}`);
