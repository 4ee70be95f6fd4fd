import type { Scope } from "./catalog.ts";
import { toText } from "./coerce.ts";
import { compile, type Evaluator } from "./compile.ts";
import type { Environment } from "./environment.ts";
import { memoize } from "./memoize.ts";
import { parseTemplate } from "./parser.ts";
import type { Expression, Part } from "./syntax.ts";

export type { Expression };

/** Text with `${...}` in it. */
export interface Template {
  readonly parts: readonly Part[];
  readonly expressions: readonly Expression[];
  /** Throws ElError. Any other exception comes from the environment's own functions. */
  evaluate(environment: Environment): string;
}

class CompiledTemplate implements Template {
  readonly expressions: readonly Expression[];
  private readonly evaluators = new Map<Scope, readonly Evaluator[]>();

  constructor(readonly parts: readonly Part[]) {
    this.expressions = parts.flatMap((part) => (typeof part === "string" ? [] : [part.expression]));
  }

  evaluate(environment: Environment): string {
    let text = "";
    for (const part of this.evaluators.get(environment.scope) ?? this.compileFor(environment.scope)) {
      text += toText(part(environment));
    }
    return text;
  }

  private compileFor(scope: Scope): readonly Evaluator[] {
    const evaluators = this.parts.map((part) =>
      typeof part === "string" ? () => part : compile(part.expression, scope),
    );
    this.evaluators.set(scope, evaluators);
    return evaluators;
  }
}

/** Throws ElError on bad syntax. */
export const compileTemplate: (text: string) => Template = memoize((text) => new CompiledTemplate(parseTemplate(text)));
