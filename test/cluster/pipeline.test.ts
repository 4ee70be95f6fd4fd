// fixtures/two-feeds from end to end: application and data on HDFS, an independent producer, and real mail.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import WebHDFS from "webhdfs";
import { allFiles } from "../../fixtures/two-feeds/sample-data.mjs";
import { oozie, oozieJson, ROOT, startOozie } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";
import { startSmtp } from "../support/smtp.ts";
import { hdfs } from "./hdfs.ts";

const APP = join(ROOT, "fixtures/two-feeds");
const LATE_FLAG = "/data/orders/2025-03-08/_trigger";
const upstream = WebHDFS.createClient({
  host: "127.0.0.1",
  port: hdfs.port,
  user: hdfs.superuser,
  path: "/webhdfs/v1",
});
const put = (path, content) => promisify(upstream.writeFile.bind(upstream))(path, Buffer.from(content));
const read = async (path) => `${await promisify(upstream.readFile.bind(upstream))(path)}`;

test("a day waits for its late flag, outlasts a NameNode that is down, and runs once HDFS is back", async () => {
  for (const name of readdirSync(APP)) await put(`/apps/two-feeds/${name}`, readFileSync(join(APP, name)));
  for (const { path, content } of allFiles()) if (path !== LATE_FLAG) await put(path, content);
  await put("/data/refunds/2025-03-03/part-00001.csv", "not a record\n");
  const { address, received } = await startSmtp();
  // Only the properties are here, so the definitions and the script must come from HDFS.
  const folder = folderWith({
    "job.properties": readFileSync(join(APP, "job.properties")),
    "oozie.config.json": JSON.stringify({ webhdfs: hdfs.webhdfs, site: address }),
  });
  const env = { PATH: `${hdfs.binFolder}:${process.env.PATH}` };
  const job = ["job.properties", "-D", `nameNode=${hdfs.nameNode}`, "-D", "start=2025-03-05T00:00Z"];
  const statuses = async () => (await oozieJson(folder, ["info", "two-feeds"])).actions.map(({ status }) => status);

  const run = startOozie(folder, ["run", ...job], env);
  for (const number of [1, 2, 3, 4]) await run.prints(new RegExp(`@${number} \\S+ (SUCCEEDED|KILLED|FAILED)`));
  expect(await statuses()).toEqual(["KILLED", "SUCCEEDED", "SUCCEEDED", "SUCCEEDED", "WAITING"]);
  expect((await oozie(folder, ["info", "two-feeds"])).stdout).toContain("the folder is there without _trigger");

  await hdfs.stopNameNode();
  onTestFinished(hdfs.startNameNode);
  await run.prints(/@5 \S+ WAITING: could not check/);
  const { stdout } = await oozie(folder, ["info", "two-feeds@5"]);
  expect(stdout).toMatch(/WAITING.*could not check: .*127\.0\.0\.1.*neither starts nor times out/s);

  await hdfs.startNameNode();
  await put(LATE_FLAG, "");
  expect((await run.ended).code).toBe(1);
  expect(await statuses()).toEqual(["KILLED", "SUCCEEDED", "SUCCEEDED", "SUCCEEDED", "SUCCEEDED"]);
  expect(await read("/data/revenue/2025-03-09/revenue.csv")).toContain("rug,15,1,205400,15800,189600");

  await put("/data/refunds/2025-03-03/part-00001.csv", "");
  await put("/data/revenue/2025-03-05/stale", "");
  expect((await oozie(folder, ["rerun", "two-feeds", "--status", "KILLED"])).code).toBe(0);
  const outputs = await promisify(upstream.readdir.bind(upstream))("/data/revenue/2025-03-05");
  expect(outputs.map(({ pathSuffix }) => pathSuffix)).toEqual(["_SUCCESS", "revenue.csv"]);

  const mails = received.map(({ to, raw }) => `${to} ${/^Subject: Net revenue for (\S+?):? /m.exec(raw)[1]}`);
  const days = ["05", "06", "07", "08", "09"].map((day) => `finance@example.com 2025-03-${day}`);
  expect(mails.sort()).toEqual(["data-oncall@example.com 2025-03-05", ...days]);
});
