import { closeSync, openSync, readSync, statSync } from "node:fs";

const TAIL_BYTES = 1000;
const TAIL_LINES = 5;

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

export function readHead(path: string, bytes: number): string {
  return readRange(path, 0, bytes);
}

/** The last few lines of a log of any size, without colours or other control characters. */
export function readTail(path: string): string {
  const size = sizeOf(path);
  const text = size === 0 ? "" : readRange(path, Math.max(0, size - TAIL_BYTES), TAIL_BYTES);
  const lines = text.split(/[\r\n]+/).map((line) => line.replace(/\p{Cc}\[[\d;]*[a-z]|(?!\t)\p{Cc}/giu, "").trimEnd());
  return lines.filter(Boolean).slice(-TAIL_LINES).join("\n");
}

function readRange(path: string, position: number, length: number): string {
  const buffer = Buffer.alloc(length);
  const file = openSync(path, "r");
  try {
    return buffer.toString("utf8", 0, readSync(file, buffer, 0, length, position));
  } finally {
    closeSync(file);
  }
}
