import { FUNCTIONS } from "./catalog.ts";
import { type ElError, quote } from "./error.ts";
import { isReservedWord, syntaxError, type Token } from "./lexer.ts";
import type { Call } from "./syntax.ts";

/** Where the parser could not go on. */
export interface Impasse {
  readonly text: string;
  /** The offset of the `${`. */
  readonly opening: number;
  readonly tokens: readonly Token[];
  readonly index: number;
  readonly wanted: string;
  readonly lastCall: Call | undefined;
}

const ESCAPE_HINT = "If it is meant as text, such as a shell variable, put a backslash before it: \\${...}.";

export function explainUnexpected(impasse: Impasse): ElError {
  const { text, opening, tokens, index, wanted } = impasse;
  const token = tokens[index] as Token;
  const previous = tokens[index - 1];
  const written = text.slice(token.start, token.end);
  if (token.kind === "end") {
    const at = { start: opening, end: opening + 2 };
    return syntaxError(`"${text[opening]}{" is never closed`, at, `End the expression with "}". ${ESCAPE_HINT}`);
  }
  if (written === "}" && !previous) {
    return syntaxError("expression is empty", { start: opening, end: token.end }, ESCAPE_HINT);
  }
  if (written === "{" && previous?.kind === "name" && /[$#]$/.test(previous.text)) {
    const at = { start: previous.end - 1, end: token.end };
    return syntaxError("expressions cannot be nested", at, "Inside an expression, write the name without ${ and }.");
  }
  if (written === "->") return syntaxError("lambda expressions are not supported", token, "Write the result out.");
  return syntaxError(`expected ${wanted} but found ${quote(written)}`, token, hintFor(impasse, written));
}

function hintFor({ text, opening, tokens, index, wanted, lastCall }: Impasse, written: string): string | undefined {
  if (written === "=") return 'Compare with "==" or "eq". Variables cannot be assigned.';
  if (wanted === '":"' && lastCall?.name.includes(":") && !FUNCTIONS.has(lastCall.name)) {
    const [before, after] = lastCall.name.split(":");
    return `"${before} : ${after}(...)" is read as a call of ${lastCall.name}. Put "${before}" in parentheses.`;
  }
  const content = text.slice(opening + 2, (tokens.at(-1) as Token).start).trim();
  if (FUNCTIONS.has(content)) return `A call needs parentheses: ${content}().`;
  if (/^[A-Za-z_][\w.-]*$/.test(content)) {
    const reason = content.split(/[.-]/).find(isReservedWord);
    const cause = reason ? `"${reason}" is a reserved word` : "This is not a valid variable name";
    return `${cause}. Read the property with wf:conf('${content}') or coord:conf('${content}').`;
  }
  if (wanted === '"}"' && written === ":") return ESCAPE_HINT;
  const previous = tokens[index - 1]?.text;
  if (written === "}" && previous === ";") return 'Remove the ";".';
  if (written === "}" && (previous === "(" || wanted.includes('")"'))) return 'Close the parenthesis with ")".';
  const startsValue = (tokens[index] as Token).kind !== "symbol";
  return startsValue ? "An operator or a comma is missing before it." : undefined;
}
