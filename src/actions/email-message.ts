import type { SendMailOptions } from "nodemailer";
import { StorageError } from "../storage/file-system.ts";
import { baseName, parseUri } from "../storage/uri.ts";
import { ActionError, outcomeOf } from "./action-error.ts";
import type { ActionHost, Attempt } from "./attempt.ts";
import { fieldOf, itemsOf } from "./fields.ts";

interface Mailbox {
  readonly name: string;
  readonly address: string;
}

/** A name with no domain is a user of the mail server. */
const ADDRESS = /^[^\s\p{Cc}@<>(),;:"\\]+(?:@[^\s\p{Cc}@<>(),;:"\\]+)?$/u;
const CONTENT_TYPE = /^([\w.+-]+\/[\w.+-]+) *(?:;.*)?$/;
const MAX_ATTACHED_MIB = 50;
const ATTACHMENTS_OFF = "\n\nThe attachments were left out, because oozie.email.attachment.enabled is false.";

export async function composeMessage(attempt: Attempt, host: ActionHost): Promise<SendMailOptions> {
  const { action } = attempt;
  const recipients = (tag: string): Mailbox[] => itemsOf(action, tag).map((text) => mailbox(text, `<${tag}>`, "EM004"));
  const [to, cc, bcc] = [recipients("to"), recipients("cc"), recipients("bcc")];
  if (to.length === 0) throw new ActionError("EM001", "<to> names no recipient");
  const from = mailbox(host.site.text("oozie.email.from.address"), "oozie.email.from.address", "EM002");
  const written = fieldOf(action, "content_type") || "text/plain";
  // Parameters are dropped: the body always goes out as UTF-8.
  const contentType = CONTENT_TYPE.exec(written)?.[1]?.toLowerCase();
  if (!contentType) throw new ActionError("EM005", `<content_type> "${written}" is not a type such as text/html`);
  const references = itemsOf(action, "attachment");
  const withheld = references.length > 0 && !host.site.flag("oozie.email.attachment.enabled");
  const body = fieldOf(action, "body") + (withheld ? ATTACHMENTS_OFF : "");
  return {
    from,
    to,
    cc,
    bcc,
    subject: fieldOf(action, "subject"),
    alternatives: [{ contentType: `${contentType}; charset=utf-8`, content: body || "\n" }],
    attachments: withheld ? [] : await readAttachments(references, attempt, host),
  };
}

/** `address` or `Name <address>`. */
function mailbox(text: string, origin: string, code: string): Mailbox {
  const [, name = "", address = text] = /^([^<>\p{Cc}]*)<([^<>]*)>$/u.exec(text) ?? [];
  if (ADDRESS.test(address)) return { name: name.trim().replace(/^"(.*)"$/, "$1"), address };
  throw new ActionError(
    code,
    `${JSON.stringify(text)} in ${origin} is not a mail address. Put commas between addresses.`,
  );
}

async function readAttachments(
  references: readonly string[],
  attempt: Attempt,
  host: ActionHost,
): Promise<SendMailOptions["attachments"]> {
  const attachments: SendMailOptions["attachments"] = [];
  let bytes = 0;
  for (const reference of references) {
    const refusal = (cause: string): ActionError => new ActionError("EM008", `cannot attach "${reference}": ${cause}`);
    if (parseUri(reference).scheme === "file" && parseUri(attempt.appFolder).scheme !== "file") {
      throw refusal("an application on a cluster may not attach a local file");
    }
    try {
      const uri = await host.locate(reference);
      const status = await host.storage.status(uri);
      if (!status || status.isDirectory) throw refusal(status ? "it is a folder" : "it does not exist");
      bytes += status.size;
      if (bytes > MAX_ATTACHED_MIB * 2 ** 20) throw refusal(`the attachments exceed ${MAX_ATTACHED_MIB} MiB`);
      attachments.push({ filename: baseName(reference), content: await host.storage.read(uri) });
    } catch (thrown) {
      if (!(thrown instanceof StorageError) || thrown.fault === "unavailable") throw thrown;
      throw refusal(outcomeOf(thrown).message);
    }
  }
  return attachments;
}
