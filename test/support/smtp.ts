import { text } from "node:stream/consumers";
import { SMTPServer } from "smtp-server";
import { onTestFinished } from "vitest";

/** A real SMTP server on loopback, which refuses "nobody". `address` is the site settings that lead to it. */
export async function startSmtp(options = {}) {
  const received = [];
  const smtp = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ["STARTTLS"],
    onAuth: ({ username, password }, _, done) =>
      password === "sesame" ? done(null, { user: username }) : done(new Error("wrong password")),
    onRcptTo: ({ address }, _, done) => done(address.startsWith("nobody") ? new Error("no such user") : null),
    async onData(stream, { envelope, user, secure }, done) {
      received.push({ to: envelope.rcptTo.map(({ address }) => address), user, secure, raw: await text(stream) });
      done();
    },
    ...options,
  }).on("error", () => {});
  await new Promise((resolve) => smtp.listen(0, "127.0.0.1", resolve));
  const close = () => new Promise((resolve) => smtp.close(resolve));
  onTestFinished(close);
  const address = { "oozie.email.smtp.host": "127.0.0.1", "oozie.email.smtp.port": `${smtp.server.address().port}` };
  return { address, received, close };
}
