/** A list of similar URIs on one line: what they share once, and in braces where the first and the last differ. */
export function condense(uris: readonly string[]): string {
  const [first, last] = [uris[0] ?? "", uris.at(-1) ?? ""];
  if (uris.length < 2) return first;
  const segments = uris.map((uri) => uri.split("/"));
  const [head, tail] = [first.split("/"), last.split("/")];
  const shared = (at: number): boolean => segments.every((other) => other.at(at) === head.at(at));
  const most = Math.min(head.length, tail.length) - 1;
  let [before, after] = [0, 0];
  while (before < most && shared(before)) before++;
  while (before + after < most && shared(-1 - after)) after++;
  const middle = (parts: string[]): string => parts.slice(before, parts.length - after).join("/");
  const range = `{${middle(head)}${uris.length === 2 ? ", " : " .. "}${middle(tail)}}`;
  return `${[...head.slice(0, before), range, ...head.slice(head.length - after)].join("/")} (${uris.length})`;
}
