import { Chalk } from "chalk";
import { expect, test } from "vitest";
import { renderDiagnostic } from "../../../src/diagnostics/render.ts";
import { property, shell } from "../../../src/validate/catalog/lint-parts.ts";
import { action, coordinator, file, properties, together } from "../../../src/validate/catalog/rule.ts";
import { oozie } from "../../support/cli.ts";
import { folderWith } from "../../support/files.ts";
import { findingsIn, marked } from "./lint.ts";

const SECRET = "Tr0ub4dor";
const job = (lines) => together(action(), properties(lines));
const running = (...children) => action(shell("<exec>load</exec>", ...children));

const WRITTEN = [
  ["a property", job(`dbPassword = ${SECRET}`)],
  ["a key", job(`fs.s3a.secret.key: ${SECRET}`)],
  ["a URL", job(`url=postgres://etl:${SECRET}@db/x`)],
  ["a JDBC URL", job(`url=jdbc:mysql://db/x?user=etl&password=${SECRET}&ssl=true`)],
  ["a configuration", coordinator({ configuration: property("api_token", SECRET) })],
  ["CDATA", coordinator({ configuration: property("password", `<![CDATA[${SECRET}]]>`) })],
  ["two arguments", running("<argument>--password</argument>", `<argument>${SECRET}</argument>`)],
  ["one argument", running(`<argument>-v --password '${SECRET}' -x</argument>`)],
  ["an environment variable", running(`<env-var>PGPASSWORD=${SECRET}</env-var>`)],
  [
    "config-default.xml",
    together(action(), file("config-default.xml", `<configuration>${property("password", SECRET)}</configuration>`)),
  ],
];

test.each(WRITTEN)("a secret is found in %s", async (_, example) => {
  expect(await marked("secret-in-file", example)).toEqual([SECRET]);
});

test.each([
  "password=changeme",
  "password=${other}",
  "password=@db.password@",
  "password=<your password>",
  "password=",
  "password.file=/user/etl/db",
  "use.password=true",
  "url=hdfs://nn:8020/user/a@b",
  "options=--password-file /a/b",
])("%s is no secret", async (line) => {
  expect(await marked("secret-in-file", job(line))).toEqual([]);
});

test.each([
  ...WRITTEN,
  ["a value with other faults", job(`password="${SECRET}" \npassword=${SECRET}2`)],
  ["a continued line", job(`password=abc\\\n  ${SECRET} `)],
  ["malformed XML", coordinator({ configuration: property("password", `${SECRET}&x`) })],
  ["a broken expression", coordinator({ configuration: property("password", `${SECRET}\${`) })],
  [
    "a value that another file fails on",
    together(coordinator({ attributes: { start: "${password}" } }), properties(`password=${SECRET}`)),
  ],
])("no finding shows a secret in %s", async (_, example) => {
  const findings = await findingsIn(example);
  expect(findings).not.toEqual([]);
  for (const finding of findings) {
    expect(`${finding.message} ${finding.hint} ${renderDiagnostic(finding, new Chalk({ level: 0 }))}`).not.toContain(
      SECRET,
    );
  }
});

test.each(["text", "json", "sarif"])("the format %s shows no secret, from a file or from -D", async (format) => {
  const { files } = together(
    coordinator({ attributes: { start: "${password}", end: "${token}" } }),
    properties(`password=${SECRET}`),
  );
  const { stdout, stderr } = await oozie(folderWith(files), [
    "validate",
    "-D",
    `token=x${SECRET.toLowerCase()}`,
    "--format",
    format,
  ]);
  expect(stdout + stderr).toContain("invalid-date");
  expect((stdout + stderr).toLowerCase()).not.toContain(SECRET.toLowerCase());
});
