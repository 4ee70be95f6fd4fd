import { join } from "node:path";
import { onTestFinished } from "vitest";
import { actionRunner } from "../../src/actions/runner.ts";
import { Site } from "../../src/config/site.ts";
import { Source } from "../../src/diagnostics/source.ts";
import { attemptFiles } from "../../src/launcher/attempt-files.ts";
import { openStorage } from "../../src/storage/open.ts";
import { fileUri, resolveUri } from "../../src/storage/uri.ts";
import { parseXml } from "../../src/xml/parse.ts";
import { folderWith } from "../support/files.ts";

function toAction({ name, attributes, text, children }) {
  const values = Object.fromEntries(attributes.map((attribute) => [attribute.name, attribute.text.value]));
  return { name, attributes: values, text: text.value, children: children.map(toAction) };
}

/** Stands in for the engine around one attempt. The application is in app/, which `local` makes hdfs://nn/app. */
export function attemptBench(content = {}, { local = false, site = {}, properties = {} } = {}) {
  const folder = folderWith({ "app/": "", ...content });
  const localRoot = local ? folder : undefined;
  const appFolder = local ? "hdfs://nn/app" : fileUri(join(folder, "app"));
  const stateFolder = join(folder, ".state");
  const [log, checkpoints] = [[], []];
  const storage = openStorage({ user: "etl", localRoot });
  const kill = () => actionRunner.kill("a1", stateFolder);
  let controller = new AbortController();
  const run = (xml) => {
    controller = new AbortController();
    const action = toAction(parseXml(new Source("action.xml", xml)).root);
    const attempt = { id: "a1", jobId: "7-W", node: "step", action, appFolder, checkpoint: checkpoints.at(-1) };
    return actionRunner.run(
      { ...attempt, properties: new Map(Object.entries(properties)) },
      {
        stateFolder,
        storage,
        site: new Site(site),
        user: "etl",
        localRoot,
        environment: { PATH: process.env.PATH },
        protectedFolders: [appFolder],
        signal: controller.signal,
        locate: async (reference) => resolveUri(appFolder, reference),
        saveCheckpoint: async (checkpoint) => void checkpoints.push(checkpoint),
        log: (line) => log.push(line),
      },
    );
  };
  const abort = () => controller.abort();
  onTestFinished(kill);
  return { folder, files: attemptFiles(stateFolder, "a1"), log, checkpoints, run, abort, kill };
}
