import { readSheet, type SheetFrame } from "../atlas/index.js";
import { type Command, readInput, UsageError } from "./command.js";

function line({ name, index = -1, image, x, y, w, h, rotated, sourceW, sourceH }: SheetFrame): string {
  const notes = [rotated && "rotated", (w !== sourceW || h !== sourceH) && `trimmed from ${sourceW}×${sourceH}`];
  // A name from a file must not be able to send codes to the terminal.
  const text = [`${name}${index < 0 ? "" : ` #${index}`}: ${w}×${h} at ${x},${y} in ${image}`, ...notes]
    .filter(Boolean)
    .join(", ");
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}

export const frames: Command = {
  usage: "SHEET",
  summary: "lists the frames of a sprite sheet (.plist, .json or .atlas)",
  run([path, ...others], { json }) {
    if (path === undefined || others.length) throw new UsageError("frames takes one sheet");
    const found = readSheet(readInput(path), path).frames;
    return json ? JSON.stringify(found, null, 2) : found.map(line).join("\n");
  },
};
