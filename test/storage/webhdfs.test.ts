// Addresses, and faults that a real NameNode cannot be made to produce. The rest is in test/cluster.
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { mainNameNodes } from "../../src/storage/name-nodes.ts";
import { openStorage } from "../../src/storage/open.ts";
import { folderWith } from "../support/files.ts";
import { fault } from "./suite.ts";

async function serve(handle) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    handle(response, requests.length);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

function open(options) {
  const storage = openStorage({ user: "etl", ...options });
  onTestFinished(storage.close);
  return storage;
}

const agree = (response) => response.end('{"boolean":true}');
const hangUp = (response) => response.destroy();
const site = (values) => {
  const properties = Object.entries(values).map(
    ([k, v]) => `<property><name>${k}</name><value>${v}</value></property>`,
  );
  return folderWith({ "hdfs-site.xml": `<configuration>${properties.join("")}</configuration>` });
};

test.each([
  [404, "<html>Not found</html>", fault("unavailable", /not one of WebHDFS/)],
  [200, "", fault("unavailable")],
  [200, "null", fault("unavailable")],
  [503, "busy", fault("unavailable")],
  [401, "", fault("denied", /Kerberos is not supported yet/)],
])("HTTP %i with %j is neither absent nor present", async (status, body, expected) => {
  const { url } = await serve((response) => response.writeHead(status).end(body));
  await expect(open({ webhdfs: url }).status("hdfs://nn/a")).rejects.toMatchObject(expected);
});

test("gives up on a silent server and on a file that breaks off", async () => {
  const silent = await serve(() => {});
  const storage = open({ webhdfs: silent.url, timeoutMillis: 50 });
  await expect(storage.status("/a")).rejects.toMatchObject(fault("unavailable", /no answer/));
  const cut = await serve((response) =>
    response.writeHead(200, { "content-length": 9 }).write("x", () => hangUp(response)),
  );
  await expect(open({ webhdfs: cut.url }).read("/a")).rejects.toMatchObject(fault("unavailable"));
});

test("after a lost answer it tries the other NameNode, but not with a rename", async () => {
  const [first, second] = [await serve(hangUp), await serve(agree)];
  const storage = open({ webhdfs: `${first.url},${second.url}` });
  await expect(storage.rename("/a/b", "/a/c")).rejects.toMatchObject(fault("unavailable", /may or may not/));
  expect([first.requests.length, second.requests.length]).toEqual([1, 0]);
  await storage.mkdirs("/a;b");
  expect(second.requests).toEqual(["/webhdfs/v1/a%3Bb?op=MKDIRS&user.name=etl"]);
});

test("replaces a kept connection that the server has dropped", async () => {
  const { url, requests } = await serve((response, count) => (count === 2 ? hangUp : agree)(response));
  const storage = open({ webhdfs: url });
  await storage.mkdirs("/a");
  await new Promise(setImmediate);
  await storage.mkdirs("/b");
  expect(requests).toHaveLength(3);
});

test("guesses no address", () => {
  const hint = expect.stringMatching(/--webhdfs.*oozie.config.json.*HADOOP_CONF_DIR.*--local/);
  expect(() => open({}).requireAddress("hdfs://nn/a")).toThrow(expect.objectContaining({ fault: "no-address", hint }));
  expect(() => open({}).requireAddress("webhdfs://nn/a")).toThrow("has no port");
  expect(() => open({}).requireAddress("s3://b/a")).toThrow("not supported");
  expect(() => open({ webhdfs: "nn:9870" })).toThrow("not a WebHDFS address");
  expect(open({}).localPath("/a")).toBe("/a");
});

test("one address stands for one name node", () => {
  const webhdfs = "http://127.0.0.1:1";
  const properties = new Map(Object.entries({ backup: "hdfs://b/x", nameNode: "hdfs://a:8020" }));
  const storage = open({ webhdfs, nameNodes: mainNameNodes("file:///app", properties) });
  expect(() => storage.requireAddress("hdfs://b/x")).toThrow("may be different clusters");
  for (const uri of ["hdfs://a/x", "hdfs:///x", "/x", "webhdfs://127.0.0.1:1/x/"]) {
    expect(storage.identify(uri)).toBe("webhdfs://127.0.0.1:1/x");
  }
  expect(() => open({ webhdfs, nameNodes: ["a", "b"] }).requireAddress("hdfs://a/x")).toThrow("different clusters");
  const named = open({ webhdfs: `a=${webhdfs},b=https://127.0.0.1:2/webhdfs/v1` });
  expect(named.identify("hdfs://b/x")).toBe("swebhdfs://127.0.0.1:2/x");
});

test("reads addresses from the Hadoop configuration", () => {
  const hadoopConfDir = site({
    "fs.defaultFS": "hdfs://localhost:9000",
    "dfs.namenode.http-address": "0.0.0.0:1",
    "dfs.nameservices": "dr",
    "dfs.namenode.http-address.dr": "127.0.0.1:2",
  });
  const storage = open({ hadoopConfDir });
  expect(["/x", "hdfs://dr/x"].map(storage.identify)).toEqual(["webhdfs://localhost:1/x", "webhdfs://127.0.0.1:2/x"]);
  expect(() => storage.requireAddress("hdfs://other/x")).toThrow("no WebHDFS address");
});
