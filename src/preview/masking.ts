// Secrets also stand inside longer values, as in a JDBC URL or after `--password`, where no property's name marks them.
import type { ActionElement } from "../app/action-element.ts";
import { Masker } from "../diagnostics/secrets.ts";
import { Source } from "../diagnostics/source.ts";
import { javaTrim } from "../diagnostics/text.ts";
import { secretsIn } from "../diagnostics/written-secrets.ts";

export type Pairs = readonly (readonly [string, string])[];

/** Those that stand in a file under no property's name. */
export function writtenSecrets(source: Source): Pairs {
  return secretsIn(source).map(({ start, end }) => ["secret", source.text.slice(start, end)]);
}

/** Hides the secret properties, and the secrets inside the values of the others. */
export function maskerFor(properties: Iterable<readonly [string, string]>): Masker {
  const all = [...properties];
  // As an element's text, or "password reset" would be read as a line of a properties file.
  return new Masker([...all, ...all.flatMap(([, value]) => writtenSecrets(new Source("", `<value>${value}`)))]);
}

/** Every text in an action, under no name. */
export function textsOf({ text, attributes, children }: ActionElement): Pairs {
  return [...[text, ...Object.values(attributes)].map((value) => ["", value] as const), ...children.flatMap(textsOf)];
}

/** To be done before a text is split into words, which would cut a secret with a space in two. */
export function maskedAction(element: ActionElement, masker: Masker): ActionElement {
  const { name, text, attributes, children } = element;
  return {
    ...element,
    text: name === "env-var" ? maskWords([javaTrim(text)], masker).join("") : masker.text(text),
    attributes: Object.fromEntries(Object.entries(attributes).map(([key, value]) => [key, masker.text(value)])),
    children: children.map((child) => maskedAction(child, masker)),
  };
}

/** Also hides the values in `--password VALUE` and `password=VALUE`, which no property need hold. */
export function maskWords(words: readonly string[], masker: Masker): string[] {
  return words.map((word, at) => {
    const [, name, value = ""] = /^([^=\s]+)=(.*)$/s.exec(word) ?? [];
    const flag = /^--?([\w.-]+)$/.exec(words[at - 1] ?? "")?.[1];
    const masked = name === undefined ? masker.text(word) : `${masker.text(name)}=${masker.property(name, value)}`;
    return flag === undefined || word.startsWith("-") ? masked : masker.property(flag, masked);
  });
}
