import { dirname } from "node:path";

/** The folder, then each one above it. */
export function upwardFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...upwardFrom(parent)];
}
