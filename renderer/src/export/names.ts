import { safeFileName } from "../host/host";

/** Any text as the start of files' names: short enough to add to, and safe in a web address too. */
export function fileStem(text: string): string {
  const words = [...text.replace(/[^\p{L}\p{M}\p{N}_]+/gu, "-")].slice(0, 24).join("");
  return safeFileName(words.replace(/^-|-$/g, "") || "export");
}
