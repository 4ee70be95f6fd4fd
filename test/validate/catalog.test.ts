// After a change to the catalog, regenerate docs/rules.md: npx vitest run test/validate/catalog.test.ts -u
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { explainInMarkdown } from "../../src/validate/catalog/explain.ts";
import { RULES } from "../../src/validate/catalog/index.ts";
import { buildReport } from "../../src/validate/report/report.ts";
import { oozie, ROOT } from "../support/cli.ts";
import { folderWith } from "../support/files.ts";

async function findingsIn(example) {
  const folder = folderWith({ ".git/": "", ...example.files });
  const { findings } = await buildReport([folder], {}, folder);
  return findings.map(({ severity, rule, message }) => ({ severity, rule, message }));
}

describe.each(RULES.filter((rule) => !rule.foundBy))("$name", ({ name, severity, bad, good }) => {
  test("is found in its bad example", async () => {
    expect(await findingsIn(bad)).toContainEqual(expect.objectContaining({ rule: name, severity }));
  });

  test("has a good example without it, and without errors", async () => {
    expect((await findingsIn(good)).filter((found) => found.rule === name || found.severity === "error")).toEqual([]);
  });
});

test.each(RULES.filter((rule) => rule.foundBy))(
  "$name stops a run of its bad example only",
  async ({ name, bad, good }) => {
    expect((await oozie(folderWith(bad.files), ["run", "."])).stderr).toContain(`[${name}`);
    expect(await oozie(folderWith(good.files), ["run", "."])).toMatchObject({ code: 0 });
  },
);

test("each rule has one entry, whose examples show a difference", () => {
  const names = RULES.map(({ name }) => name);
  expect(names).toEqual([...new Set(names)]);
  for (const { name, bad, good } of RULES) expect(bad.shown, name).not.toEqual(good.shown);
});

test("every rule name in the source has an entry", () => {
  const source = readdirSync(join(ROOT, "src"), { recursive: true })
    .filter((path) => path.endsWith(".ts") && !path.startsWith("validate/catalog/"))
    .map((path) => readFileSync(join(ROOT, "src", path), "utf8"))
    .join("\n");
  const captured = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
  // A name is the first argument of a function that takes a rule, or is held by something called a rule.
  const takers = [
    ...captured(source, /(?:function|const) (\w+)(?: = )?\(\s*rule: string/g),
    ...captured(source, /^ +(?:private )?(\w+)\(\s*rule: string/gm).map((method) => `\\.${method}`),
  ].join("|");
  const emitted = new Set([
    ...captured(source, new RegExp(`\\b(?:${takers})\\)?\\(\\s*"([a-z-]+)"`, "g")),
    ...captured(source, /(?:\brule:|RULE =) "([a-z-]+)"/g),
    ...captured(source, /\bRULES\b[^=\n]* = \{([^}]*)\}/g).flatMap((table) => captured(table, /: "([a-z-]+)"/g)),
  ]);
  expect([...emitted]).toEqual(
    expect.arrayContaining(["schema", "expression-error", "invalid-date", "invalid-control"]),
  );
  expect([...emitted].filter((name) => !RULES.some((rule) => rule.name === name))).toEqual([]);
});

test("docs/rules.md is up to date (if not, run this file with -u)", async () => {
  const page = [
    "# Rules",
    "<!-- Generated from src/validate/catalog/ by: npx vitest run test/validate/catalog.test.ts -u -->",
    "What `oozie validate` finds. `oozie validate --explain RULE` prints the same text, and [validate](validate.md) says how to change a rule's level or silence it. An example shows only the part of a file that matters.",
    [
      "| Rule | Default | Finds |",
      "|---|---|---|",
      ...RULES.map(({ name, severity, summary }) => `| [${name}](#${name}) | ${severity} | ${summary} |`),
    ].join("\n"),
    ...RULES.map((rule) => `## ${rule.name}\n\n**${rule.severity}**: ${rule.summary}.\n\n${explainInMarkdown(rule)}`),
  ];
  await expect(`${page.join("\n\n")}\n`).toMatchFileSnapshot(join(ROOT, "docs/rules.md"));
});
