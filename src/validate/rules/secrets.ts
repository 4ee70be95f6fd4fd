import { COMMAND_LINE } from "../../config/properties.ts";
import { type Diagnostic, warning } from "../../diagnostics/diagnostic.ts";
import type { Source } from "../../diagnostics/source.ts";
import { secretsIn } from "../../diagnostics/written-secrets.ts";

/** What people write where a secret is still to be filled in, and settings that only sound like one. */
const PLACEHOLDER =
  /^(?:change[-_ ]?(?:me|it|this)|replace[-_ ]?me|(?:your|my)?[-_ ]?(?:password|secret|token|key)(?:[-_ ]?here)?|todo|tbd|dummy|example|none|null|true|false|\d{1,3}|([x*.?_-])\1*)$|^(?:[<@#%[{]|&lt;).*(?:[>@#%\]}]|&gt;)$|^\$\w+$|\$[{(]|^(?:\w+:\/)?\/[\w.-]+\//is;

export function lintSecrets(source: Source): Diagnostic[] {
  if (source.path === COMMAND_LINE) return [];
  return secretsIn(source).flatMap(({ label, start, end }) => {
    if (PLACEHOLDER.test(source.text.slice(start, end))) return [];
    return warning("secret-in-file", source.span(start, end), `${label} is written in this file`, {
      hint: "Change it if the file was ever shared. Then read it from a password file or a credential provider, or pass it with -D.",
    });
  });
}
