import { safeFileName } from "../host/host";

/** Two stems and an extension fit in a file's name. */
const MOST_BYTES = 88;

/** Any text as a part of files' names, which is safe in a web address too. */
export function fileStem(text: string): string {
  const words = text.normalize().replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-");
  const { read } = new TextEncoder().encodeInto(words, new Uint8Array(MOST_BYTES));
  return safeFileName(words.slice(0, read).replace(/^-|-$/g, "") || "export");
}
