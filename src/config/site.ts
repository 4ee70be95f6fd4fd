import { Refusal } from "../diagnostics/failures.ts";

/** The `oozie-site.xml` keys that are honoured, with Apache Oozie's defaults. */
export const SITE_DEFAULTS = {
  "oozie.processing.timezone": "UTC",
  "oozie.configuration.substitute.depth": "20",
  "oozie.validate.ForkJoin": "true",
  "oozie.actions.default.name-node": "",
  "oozie.actions.default.job-tracker": "",
  "oozie.actions.default.resource-manager": "",
  "oozie.action.max.output.data": "2048",
  "oozie.action.fs.glob.max": "50000",
  "oozie.action.retries.max": "3",
  "oozie.action.retry.interval": "10",
  "oozie.action.subworkflow.max.depth": "50",
  "oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength": "100000",
  "oozie.service.LiteWorkflowStoreService.user.retry.max": "3",
  // Oozie's own spelling.
  "oozie.service.LiteWorkflowStoreService.user.retry.inteval": "10",
  "oozie.service.LiteWorkflowStoreService.user.retry.policy": "periodic",
  "oozie.service.LiteWorkflowStoreService.user.retry.error.code": "JA008,JA009,JA017,JA018,JA019,FS009,FS008,FS014",
  "oozie.service.LiteWorkflowStoreService.user.retry.error.code.ext": "",
  "oozie.service.coord.normal.default.timeout": "120",
  "oozie.service.coord.default.max.timeout": "86400",
  "oozie.service.coord.default.concurrency": "1",
  "oozie.service.coord.default.throttle": "12",
  "oozie.service.coord.check.maximum.frequency": "true",
  "oozie.service.coord.materialization.throttling.factor": "0.05",
  "oozie.service.CallableQueueService.queue.size": "10000",
  "oozie.service.ELService.latest-el.use-current-time": "false",
  "oozie.coord.execution.none.tolerance": "1",
  "oozie.email.attachment.enabled": "true",
  "oozie.email.from.address": "oozie@localhost",
  "oozie.email.smtp.host": "localhost",
  "oozie.email.smtp.port": "25",
  "oozie.email.smtp.auth": "false",
  "oozie.email.smtp.starttls.enable": "false",
  "oozie.email.smtp.username": "",
  "oozie.email.smtp.password": "",
  "oozie.email.smtp.socket.timeout.ms": "10000",
} as const;

export type SiteKey = keyof typeof SITE_DEFAULTS;

/** The keys that differ from the defaults. Plain data, so that it can be stored with a job. */
export type SiteValues = Readonly<Record<string, string>>;

export class Site {
  constructor(readonly values: SiteValues = {}) {}

  text(key: SiteKey): string {
    return (this.values[key] ?? SITE_DEFAULTS[key]).trim();
  }

  integer(key: SiteKey): number {
    const text = this.text(key);
    if (!/^-?\d+$/.test(text)) throw new Refusal(`the site setting ${key} must be a whole number, not "${text}"`);
    return Number(text);
  }

  flag(key: SiteKey): boolean {
    return this.text(key).toLowerCase() === "true";
  }

  list(key: SiteKey): string[] {
    return this.text(key)
      .split(/\s*,\s*/)
      .filter(Boolean);
  }
}
