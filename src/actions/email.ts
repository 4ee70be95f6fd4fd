import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Transform } from "node:stream";
import type { SendMailOptions } from "nodemailer";
import type { Site } from "../config/site.ts";
import { messageOf } from "../diagnostics/failures.ts";
import { ActionError, failingAs } from "./action-error.ts";
import type { ActionHost, Attempt, Outcome } from "./attempt.ts";
import { composeMessage } from "./email-message.ts";

/** On disk before the mail server gets any of the message. */
const SENDING = "sending";

export async function runEmail(attempt: Attempt, host: ActionHost): Promise<Outcome> {
  if (attempt.checkpoint === SENDING) {
    const message =
      "it is unknown whether the mail went out: the engine stopped while sending it. It is not sent again.";
    return { status: "ERROR", code: "EM007", message, externalStatus: "UNKNOWN" };
  }
  const message = await composeMessage(attempt, host);
  host.signal.throwIfAborted();
  const delivery =
    host.localRoot === undefined
      ? send(message, host.site, () => host.saveCheckpoint(SENDING))
      : writeToOutbox(message, join(host.localRoot, ".outbox"), attempt.id);
  host.log(`mail ${await delivery.catch(failingAs("EM007"))}`);
  return { status: "OK" };
}

/** Returns what was done, for the log. */
async function send(message: SendMailOptions, site: Site, beforeSending: () => Promise<void>): Promise<string> {
  const { createTransport } = await import("nodemailer");
  const [host, port] = [site.text("oozie.email.smtp.host"), site.integer("oozie.email.smtp.port")];
  const timeout = site.integer("oozie.email.smtp.socket.timeout.ms");
  const startTls = site.flag("oozie.email.smtp.starttls.enable");
  const login = { user: site.text("oozie.email.smtp.username"), pass: site.text("oozie.email.smtp.password") };
  const transport = createTransport({
    host,
    port,
    // Whoever asks for STARTTLS does not want the password sent in the clear when it is not on offer.
    requireTLS: startTls,
    ignoreTLS: !startTls,
    auth: site.flag("oozie.email.smtp.auth") ? login : undefined,
    connectionTimeout: timeout,
    greetingTimeout: timeout,
    socketTimeout: timeout,
    dnsTimeout: timeout,
  });
  // The message is first read once the connection and the login are done. A crash before that has sent nothing.
  transport.use("stream", (mail, done) => {
    mail.message.transform(
      () =>
        new Transform({
          construct: (ready) => void beforeSending().then(() => ready(), ready),
          transform: (chunk, _, next) => next(null, chunk),
        }),
    );
    done();
  });
  const { accepted, rejected } = await transport.sendMail(message).catch((thrown: unknown) => {
    const advice = "The oozie.email.smtp.* site settings say where and how mail is sent.";
    throw new ActionError("EM007", `sending mail through ${host}:${port} failed: ${messageOf(thrown)}. ${advice}`);
  });
  const reached = accepted.join(", ");
  if (rejected.length === 0) return `sent to ${reached}`;
  throw new ActionError("EM007", `${host}:${port} refused ${rejected.join(", ")}; the mail did go to ${reached}`);
}

/** Doing it again after a crash replaces the file. */
async function writeToOutbox(message: SendMailOptions, outbox: string, name: string): Promise<string> {
  const { createTransport } = await import("nodemailer");
  const composed = await createTransport({ streamTransport: true, newline: "windows" }).sendMail(message);
  const [draft, path] = [join(outbox, `.${name}`), join(outbox, `${name}.eml`)];
  await mkdir(outbox, { recursive: true });
  await writeFile(draft, composed.message);
  await rename(draft, path);
  return `written to ${path}`;
}
