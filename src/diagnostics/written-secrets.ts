// Secrets in a file, found in its raw text so that they are hidden even when the file does not parse.
import type { Diagnostic } from "./diagnostic.ts";
import { isSecretName, Masker } from "./secrets.ts";
import type { Source } from "./source.ts";

export interface WrittenSecret {
  /** Such as `the value of "db.password"`. */
  readonly label: string;
  readonly start: number;
  readonly end: number;
}

const WORTH_A_LOOK = /pass|pwd|secret|token|(?:api|access|private|account)[-_. ]?key|:\/\/[^\s/@]{3,400}@/i;
const ONLY_A_REFERENCE = /^\$\{[^}]*\}$/;

const NAME = String.raw`(?<name>[\w.-]{1,200})`;
const PREFIX = String.raw`(?:\w+:)?`;
const CONTENT = String.raw`\s*(?!\s)(?:<!\[CDATA\[)?(?<value>(?<=CDATA\[)[^\n]{0,4000}?(?=\]\]>|\n)|[^<]*[^<\s])`;
const ASIDE = String.raw`\s*(?:(?:<!--[^>]*-->|<${PREFIX}description>[^<]*<[^>]*>)\s*){0,5}`;
const WORD = String.raw`(?:"|&quot;|')?(?<value>(?<=["'])[^"'<\n]+|(?:&(?:lt|gt|apos);|[^\s;&<"'])+)`;

const form = (pattern: string): RegExp => new RegExp(pattern, "dgm");

const IN_XML = [
  form(`<${PREFIX}name>\\s*${NAME}\\s*</[^>]*>${ASIDE}<${PREFIX}value>${CONTENT}`),
  form(
    `<${PREFIX}property>\\s*<${PREFIX}value>${CONTENT}\\s*(?:\\]\\]>\\s*)?</[^>]*>${ASIDE}<${PREFIX}name>\\s*${NAME}`,
  ),
  form(`<${PREFIX}(?<name>password)>${CONTENT}`),
  form(`>\\s*--${NAME}\\s*</[^>]*>${ASIDE}<${PREFIX}arg(?:ument)?>(?!--)${CONTENT}`),
];
const IN_PROPERTIES = [
  form(String.raw`^[ \t]*${NAME}(?:[ \t]*[=:][ \t]*|[ \t]+(?![=: \t]))(?<value>(?:\\\n?|[^\\\n])*[^\s\\])`),
];
const ANYWHERE = [
  form(String.raw`(?<![\w.-])${NAME}=${WORD}`),
  form(String.raw`(?<![\w-])--${NAME}[ \t]+(?!-)${WORD}`),
  form(String.raw`://[^\s/:@<]{1,200}:(?<value>[^\s/@<]{1,200})@`),
];

const knownSecrets = new WeakMap<Source, readonly WrittenSecret[]>();

/** In the order of the text. None overlaps another. */
export function secretsIn(source: Source): readonly WrittenSecret[] {
  const secrets = knownSecrets.get(source) ?? (WORTH_A_LOOK.test(source.text) ? findSecrets(source.text) : []);
  knownSecrets.set(source, secrets);
  return secrets;
}

function findSecrets(text: string): WrittenSecret[] {
  const forms = [...(/^\s*</.test(text) ? IN_XML : IN_PROPERTIES), ...ANYWHERE];
  const found = forms.flatMap((pattern) =>
    Array.from(text.matchAll(pattern)).flatMap(({ groups, indices }) => {
      const [name, range] = [groups?.name?.replace(/^-+D?/, ""), indices?.groups?.value];
      if (!range || (name !== undefined && !isSecretName(name)) || ONLY_A_REFERENCE.test(groups?.value ?? ""))
        return [];
      return {
        label: name === undefined ? "the password of a URL" : `the value of "${name}"`,
        start: range[0],
        end: range[1],
      };
    }),
  );
  let covered = 0;
  return found
    .sort((a, b) => a.start - b.start || b.end - a.end)
    .filter(({ start, end }) => {
      if (start < covered || start === end) return false;
      covered = end;
      return true;
    });
}

/** A line with a star for each character of a secret, so that columns stay as they are. */
export function maskedLine(source: Source, line: number): string {
  const [text, from] = [source.lineText(line), source.lineStart(line)];
  return secretsIn(source).reduce((masked, secret) => {
    const [start, end] = [Math.max(secret.start - from, 0), Math.min(secret.end - from, text.length)];
    return start < end ? masked.slice(0, start).padEnd(end, "*") + masked.slice(end) : masked;
  }, text);
}

/** Hides, in its message and hint, the secrets of its own file and of these other files and properties. */
export function withoutSecrets<T extends Diagnostic>(
  finding: T,
  others: readonly Source[] = [],
  properties: Iterable<readonly [string, string]> = [],
): T {
  const all = [...[finding.span.source, ...others].flatMap(maskerOf), new Masker(properties)];
  const masked = (text: string): string => all.reduce((result, masker) => masker.text(result), text);
  return { ...finding, message: masked(finding.message), ...(finding.hint && { hint: masked(finding.hint) }) };
}

const maskers = new WeakMap<Source, readonly Masker[]>();

/** None for a file without secrets. */
function maskerOf(source: Source): readonly Masker[] {
  const known = maskers.get(source);
  if (known) return known;
  const values = new Set(secretsIn(source).map(({ start, end }) => source.text.slice(start, end)));
  const made = values.size > 0 ? [new Masker(Array.from(values, (value) => ["secret", value] as const))] : [];
  maskers.set(source, made);
  return made;
}
