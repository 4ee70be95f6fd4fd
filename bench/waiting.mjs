// The engine while it waits for data. The NameNode is a stand-in on loopback, so that requests can be counted.
import { once } from "node:events";
import { mkdirSync, watch } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { bundle, coordinator, flagOf, mkdirWorkflow } from "./inputs.mjs";
import { folderWith, median, start, stop, time, usageOf, write } from "./measure.mjs";

const FOREVER = "<timeout>-1</timeout>";

async function startNameNode() {
  const nameNode = { present: new Set(), requests: 0 };
  const server = createServer((request, response) => {
    nameNode.requests++;
    const isThere = nameNode.present.has(decodeURIComponent(request.url.slice("/webhdfs/v1".length).split("?")[0]));
    const reply = isThere
      ? { FileStatus: { pathSuffix: "", type: "FILE", length: 0, blockSize: 1, permission: "644" } }
      : { RemoteException: { exception: "FileNotFoundException", message: "absent" } };
    response.writeHead(isThere ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return Object.assign(nameNode, { url: `http://127.0.0.1:${server.address().port}` });
}

/** The median milliseconds from a done flag to the first effect of its workflow, and the memory of the idle engine. */
export async function flagToStart(overWebHdfs, samples) {
  const folder = folderWith({ "coordinator.xml": coordinator({ actions: samples + 1, inputs: 1, controls: FOREVER }) });
  const local = join(folder, "local");
  write(folder, { "workflow.xml": mkdirWorkflow(`file://${local}`) });
  mkdirSync(join(local, "out/made"), { recursive: true });
  const nameNode = await startNameNode();
  const engine = start(folder, ["run", ".", ...(overWebHdfs ? ["--webhdfs", nameNode.url] : ["--local", local])]);
  await pause(1500);
  const { megabytes } = usageOf(engine);

  const watcher = watch(join(local, "out/made"));
  const delays = [];
  for (let hour = 0; hour < samples; hour++) {
    // Evenly over the polling interval, as real arrivals fall.
    await pause(200 + ((overWebHdfs ? 2000 : 50) * hour) / samples);
    const [began, started] = [performance.now(), once(watcher, "change")];
    if (overWebHdfs) nameNode.present.add(flagOf("feed", hour));
    else write(local, { [flagOf("feed", hour)]: "" });
    await started;
    delays.push(performance.now() - began);
  }
  watcher.close();
  await stop(engine);
  return { millis: median(delays), megabytes };
}

/** 1,000 coordinators with 10 actions each, all waiting for different flags. */
export async function manyWaiting() {
  const definition = coordinator({ actions: 10, inputs: 1, feed: "${feed}", controls: FOREVER });
  const folder = folderWith({
    "bundle.xml": bundle(1000),
    "coordinator.xml": definition,
    "workflow.xml": mkdirWorkflow(),
  });
  const nameNode = await startNameNode();
  const engine = start(folder, ["run", "bundle.xml", "--webhdfs", nameNode.url]);
  while (nameNode.requests < 10_000 && engine.exitCode === null) await pause(100);
  await pause(3000);

  const seconds = 20;
  const [before, requestsBefore] = [usageOf(engine), nameNode.requests];
  await pause(seconds * 1000);
  const [after, requests] = [usageOf(engine), nameNode.requests - requestsBefore];
  const infoMillis = await time(folder, ["info", "bench-bundle"], 5);
  await stop(engine);
  return {
    requests: requests / seconds,
    cpu: (after.cpuMillis - before.cpuMillis) / (seconds * 10),
    megabytes: after.megabytes,
    infoMillis,
  };
}
