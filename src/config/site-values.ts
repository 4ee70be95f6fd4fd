import { messageOf } from "../diagnostics/failures.ts";
import { didYouMean } from "../diagnostics/near-names.ts";
import { processingZone } from "../time/zone.ts";
import { SITE_DEFAULTS, type SiteKey } from "./site.ts";

export interface Objection {
  readonly message: string;
  readonly hint: string;
}

const JAVA_INT_MAX = 2 ** 31 - 1;
const DECIMAL = /^\d*\.?\d+$/;

/** Whole numbers run from 0 to Java's limit unless they are listed here. */
const RANGES: Partial<Record<SiteKey, readonly [number, number]>> = {
  "oozie.configuration.substitute.depth": [1, 10_000],
  "oozie.email.smtp.port": [1, 65_535],
  "oozie.service.coord.normal.default.timeout": [-JAVA_INT_MAX, JAVA_INT_MAX],
  "oozie.service.coord.default.concurrency": [-JAVA_INT_MAX, JAVA_INT_MAX],
  "oozie.service.coord.default.throttle": [-JAVA_INT_MAX, JAVA_INT_MAX],
};

const CHOICES: Partial<Record<SiteKey, readonly string[]>> = {
  "oozie.service.LiteWorkflowStoreService.user.retry.policy": ["periodic", "exponential"],
};

export function isSiteKey(key: string): key is SiteKey {
  return Object.hasOwn(SITE_DEFAULTS, key);
}

/** What is wrong with a site setting, if anything. The type of a value follows from its default. */
export function objectToSiteValue(key: string, value: string): Objection | undefined {
  if (!isSiteKey(key)) {
    const keys = Object.keys(SITE_DEFAULTS);
    const longer = keys.find((known) => known.endsWith(`.${key}`));
    const near = longer ? `Did you mean "${longer}"?` : didYouMean(key, keys);
    return {
      message: `unknown site setting "${key}"`,
      hint: near ?? "docs/settings.md lists those that are honoured.",
    };
  }
  const hint = `Its default is "${SITE_DEFAULTS[key]}".`;
  const mustBe = (what: string): Objection => ({ message: `${key} must be ${what}, not "${value}"`, hint });

  if (key === "oozie.processing.timezone") return objectToZone(value, hint);
  if (/^-?\d+$/.test(SITE_DEFAULTS[key])) {
    const [least, most] = RANGES[key] ?? [0, JAVA_INT_MAX];
    if (!/^-?\d+$/.test(value)) return mustBe("a whole number");
    return Number(value) < least || Number(value) > most ? mustBe(`from ${least} to ${most}`) : undefined;
  }
  if (DECIMAL.test(SITE_DEFAULTS[key])) return DECIMAL.test(value) ? undefined : mustBe("a number");
  const choices = /^(true|false)$/.test(SITE_DEFAULTS[key]) ? ["true", "false"] : CHOICES[key];
  return choices && !choices.includes(value.toLowerCase()) ? mustBe(choices.join(" or ")) : undefined;
}

function objectToZone(id: string, hint: string): Objection | undefined {
  try {
    processingZone(id);
    return undefined;
  } catch (thrown) {
    return { message: messageOf(thrown), hint };
  }
}
