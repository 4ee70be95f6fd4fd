import type { Report } from "./report.ts";

/** The formats for programs. Each is loaded only when it is asked for. */
export const RENDERERS = {
  json: async () => (await import("./json.ts")).renderJson,
  sarif: async () => (await import("./sarif.ts")).renderSarif,
  github: async () => (await import("./github.ts")).renderGithub,
  gitlab: async () => (await import("./gitlab.ts")).renderGitlab,
  junit: async () => (await import("./junit.ts")).renderJunit,
} satisfies Record<string, () => Promise<(report: Report) => string>>;

export type Format = "text" | keyof typeof RENDERERS;
