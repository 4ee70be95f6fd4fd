import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSettings } from "../../../src/config/settings.ts";
import { checkPaths } from "../../../src/validate/check.ts";
import { ROOT } from "../../support/cli.ts";

test("the applications in fixtures/ have no warning", async () => {
  const folder = join(ROOT, "fixtures");
  const { files, findings } = await checkPaths([folder], {}, loadSettings(folder, {}));
  expect(files.map(({ kind }) => kind)).toContain("coordinator");
  expect(findings.filter(({ severity }) => severity !== "info").map(({ message }) => message)).toEqual([]);
});
