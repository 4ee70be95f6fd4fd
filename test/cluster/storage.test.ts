import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { promisify } from "node:util";
import { describe, expect, onTestFinished, test } from "vitest";
import { openStorage } from "../../src/storage/open.ts";
import { fault, storageSuite } from "../storage/suite.ts";
import { hdfs } from "./hdfs.ts";
import { startCluster } from "./servers.ts";

function open(options = {}) {
  const storage = openStorage({ user: hdfs.superuser, webhdfs: hdfs.webhdfs, ...options });
  onTestFinished(storage.close);
  return { storage, root: `${hdfs.nameNode}/storage/${randomUUID()}` };
}

describe("HDFS", () => storageSuite(open));

test("Hadoop's own client sees what was written", async () => {
  const { storage, root } = open({ webhdfs: undefined, hadoopConfDir: hdfs.confFolder });
  await storage.write(`${root}/f`, "abc");
  await storage.setGroup(`${root}/f`, "analysts");
  await storage.setReplication(`${root}/f`, 2);
  const env = { PATH: `${hdfs.binFolder}:${process.env.PATH}` };
  const { stdout } = await promisify(execFile)("hdfs", ["dfs", "-stat", "%b %g %r", `${root}/f`], { env });
  expect(stdout).toBe("3 analysts 2\n");
});

test("a path that may not be looked at is not absent", async () => {
  const { storage, root } = open();
  await storage.mkdirs(root);
  await storage.setPermission(root, 0o700);
  const stranger = open({ user: "stranger" }).storage;
  await expect(stranger.status(`${root}/none`)).rejects.toMatchObject(fault("denied"));
  await expect(stranger.write(`${root}/f`, "")).rejects.toMatchObject(fault("denied"));
});

test("the RPC port's 404 is not absent", async () => {
  const { storage, root } = open({ webhdfs: hdfs.nameNode.replace("hdfs", "http") });
  await expect(storage.status(root)).rejects.toMatchObject(fault("unavailable"));
});

test("in safe mode reads work and changes are unavailable", async () => {
  const { storage, root } = open();
  await hdfs.run("dfsadmin", "-safemode", "enter");
  onTestFinished(() => hdfs.run("dfsadmin", "-safemode", "leave"));
  expect(await storage.status(root)).toBeUndefined();
  await expect(storage.mkdirs(root)).rejects.toMatchObject(fault("unavailable", /safe mode/));
  await expect(storage.write(root, "")).rejects.toMatchObject(fault("unavailable", /safe mode/));
});

test("a stopped NameNode is unavailable until it is back", async () => {
  const { storage, root } = open();
  await storage.mkdirs(root);
  await hdfs.stopNameNode();
  const whileDown = await storage.status(root).catch((thrown) => thrown);
  await hdfs.startNameNode();
  expect(whileDown).toMatchObject(fault("unavailable"));
  expect(await storage.status(root)).toMatchObject({ isDirectory: true });
});

test("follows the active NameNode of a name service", async () => {
  const pair = await startCluster("ha");
  onTestFinished(pair.destroy);
  const connect = () => open({ webhdfs: undefined, hadoopConfDir: pair.confFolder }).storage;
  const storage = connect();
  await storage.write("hdfs://testbed/d/a", "x");
  await pair.run("haadmin", "-failover", "nn1", "nn2");
  expect(await storage.rename("/d/a", "/d/b")).toBe(true);
  await expect(open({ webhdfs: pair.webhdfs }).storage.status("/d")).rejects.toMatchObject(
    fault("unavailable", /standby/),
  );
  await pair.stopNameNode();
  expect(await connect().rename("/d/b", "/d/c")).toBe(true);
  expect(String(await connect().read("hdfs:///d/c"))).toBe("x");
});
