export const MASK = "*****";

const SECRET_WORD =
  /passw(?:or)?d|passphrase|secret|(?:api|access|private|account)[-_. ]?key|(?:^|[^a-z])(?:pwd|pass|token)$/;
// These say where a secret is kept or how it is used, and hiding them would hide mistakes.
const ABOUT_A_SECRET = /(?:file|path|dir|directory|alias|provider|enabled?|name|[-_.]id|url|uri|location|type)$/;
const SWITCH = /^(?:true|false)$/i;

export function isSecretName(name: string): boolean {
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toLowerCase();
  return SECRET_WORD.test(words) && !ABOUT_A_SECRET.test(words);
}

/** Hides the values of secret properties wherever they turn up. */
export class Masker {
  private readonly secrets: string[];

  constructor(properties: Iterable<readonly [string, string]>) {
    // A very short value or a switch would blot out unrelated text, and so give itself away.
    // Each line counts by itself, as logs are read a line at a time.
    const lines = Array.from(properties).flatMap(([name, value]) => (isSecretName(name) ? value.split("\n") : []));
    const values = new Set(lines.map((line) => line.trim()).filter((line) => line.length > 3 && !SWITCH.test(line)));
    this.secrets = [...values].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    const masked = this.secrets.reduce((result, secret) => result.replaceAll(secret, MASK), text);
    return masked.includes("@") ? masked.replace(/(?<=:\/\/[^\s/:@]{1,200}:)[^\s/@]{1,200}(?=@)/g, MASK) : masked;
  }

  property(name: string, value: string): string {
    return value !== "" && isSecretName(name) ? MASK : this.text(value);
  }
}
