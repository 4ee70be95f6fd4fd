import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { treeOf } from "../support/files.ts";
import { startSmtp } from "../support/smtp.ts";
import { attemptBench } from "./attempt-bench.ts";

const WITH_TLS = { disabledCommands: [] };
const LOGIN = {
  "oozie.email.smtp.auth": "true",
  "oozie.email.smtp.starttls.enable": "true",
  "oozie.email.smtp.username": "etl",
  "oozie.email.smtp.password": "sesame",
};

/** An attempt whose mail goes to a server of its own. */
async function mailBench({ site = {}, server = {}, local = false } = {}) {
  const { address, received, close } = await startSmtp(server);
  return { ...attemptBench({ "app/report.csv": "a,b\n" }, { local, site: { ...address, ...site } }), received, close };
}

function email(fields = {}) {
  const all = Object.entries({ to: "a@example.com", subject: "Hello", body: "Done", ...fields });
  return `<email>${all.map(([name, value]) => `<${name}><![CDATA[${value}]]></${name}>`).join("")}</email>`;
}

test("sends to every recipient, hides bcc, and attaches files", async () => {
  const { run, received } = await mailBench();
  const recipients = { to: "a@example.com,\n B <b@example.com>", cc: "c@example.com", bcc: "d@example.com" };
  const content = { body: "<p>Done</p>", content_type: "text/html", attachment: "report.csv" };
  expect(await run(email({ ...recipients, ...content }))).toEqual({ status: "OK" });
  const [{ to, raw }] = received;
  expect(to).toEqual(["a@example.com", "b@example.com", "c@example.com", "d@example.com"]);
  for (const part of [
    "From: oozie@localhost",
    "text/html; charset=utf-8",
    "<p>Done</p>",
    "report.csv",
    btoa("a,b\n"),
  ]) {
    expect(raw).toContain(part);
  }
  expect(raw).not.toContain("d@example.com");
});

test("a subject of several lines stays one header", async () => {
  const { run, received } = await mailBench();
  await run(email({ subject: "failed:\nCc: e@example.com\n\nline three" }));
  expect(received[0].raw).toMatch(/^Subject: failed: Cc: e@example.com +line three\r$/m);
  expect(received[0].raw).toMatch(/^Content-Type: text\/plain/m);
});

test.each([
  ["EM001", { to: " " }, {}],
  ["EM002", {}, { "oozie.email.from.address": "the scheduler" }],
  ["EM004", { to: "a@example.com b@example.com" }, {}],
  ["EM004", { cc: "a@example.com\nSubject: other" }, {}],
  ["EM005", { content_type: "text/html\nCc: e@example.com" }, {}],
  ["EM007", { to: "nobody@example.com" }, {}],
  ["EM007", {}, { "oozie.email.smtp.socket.timeout.ms": "soon" }],
  ["EM008", { attachment: "absent.csv" }, {}],
  ["EM008", { attachment: "." }, {}],
])("%s for %j %j, and nothing is sent", async (code, fields, site) => {
  const { run, received } = await mailBench({ site });
  expect(await run(email(fields))).toMatchObject({ status: "ERROR", code });
  expect(received).toEqual([]);
});

test("names the recipients who were refused and those who were not", async () => {
  const outcome = await (await mailBench()).run(email({ cc: "nobody@example.com" }));
  expect(outcome.code).toBe("EM007");
  expect(outcome.message).toContain("refused nobody@example.com; the mail did go to a@example.com");
});

test("names the settings when the server is down", async () => {
  const { run, close } = await mailBench();
  await close();
  expect(await run(email())).toMatchObject({ code: "EM007", message: expect.stringContaining("oozie.email.smtp.*") });
});

test("says in the body when the site allows no attachments", async () => {
  const { run, received } = await mailBench({ site: { "oozie.email.attachment.enabled": "false" } });
  await run(email({ attachment: "report.csv" }));
  expect(received[0].raw).toContain("attachments were left out");
  expect(received[0].raw).not.toContain("report.csv");
});

test("logs in over STARTTLS", async () => {
  // The test server's certificate is self-signed.
  vi.stubEnv("NODE_TLS_REJECT_UNAUTHORIZED", "0");
  onTestFinished(() => vi.unstubAllEnvs());
  const { run, received } = await mailBench({ site: LOGIN, server: WITH_TLS });
  await run(email());
  expect(received).toMatchObject([{ user: "etl", secure: true }]);
});

test.each([
  ["an untrusted certificate", WITH_TLS],
  ["no STARTTLS", {}],
])("gives no password to a server with %s", async (_, server) => {
  const onAuth = vi.fn();
  const { run } = await mailBench({ site: LOGIN, server: { ...server, onAuth } });
  expect((await run(email())).code).toBe("EM007");
  expect(onAuth).not.toHaveBeenCalled();
});

test("mail whose result the engine did not record is unknown, and is not sent again", async () => {
  const { run, received } = await mailBench();
  await run(email());
  expect(await run(email())).toMatchObject({ status: "ERROR", code: "EM007", externalStatus: "UNKNOWN" });
  expect(received).toHaveLength(1);
});

test("under --local the mail is one file in the outbox, even after a crash", async () => {
  const { run, received, folder } = await mailBench({ local: true });
  const xml = email({ bcc: "d@example.com", attachment: "hdfs://nn/app/report.csv" });
  expect([await run(xml), await run(xml)]).toEqual([{ status: "OK" }, { status: "OK" }]);
  expect([treeOf(`${folder}/.outbox`), received]).toEqual([["a1.eml"], []]);
  expect(readFileSync(`${folder}/.outbox/a1.eml`, "utf8")).toMatch(/Bcc: d@example.com.*Subject: Hello.*report.csv/s);
  expect((await run(email({ attachment: `file://${folder}/app/report.csv` }))).code).toBe("EM008");
});

test("mail that never reached a server is not recorded as sent", async () => {
  const bench = await mailBench();
  await bench.close();
  expect(await bench.run(email())).toMatchObject({ code: "EM007" });
  expect(bench.checkpoints).toEqual([]);
});
