import { readSheet, type SheetFrame } from "../atlas/index.js";
import { asJson, asLines, type Command, onlyFile } from "./command.js";
import { readInput } from "./files.js";

function line({ name, index = -1, image, x, y, w, h, rotated, sourceW, sourceH }: SheetFrame): string {
  const notes = [rotated && "rotated", (w !== sourceW || h !== sourceH) && `trimmed from ${sourceW}×${sourceH}`];
  return [`${name}${index < 0 ? "" : ` #${index}`}: ${w}×${h} at ${x},${y} in ${image}`, ...notes]
    .filter(Boolean)
    .join(", ");
}

export const frames: Command = {
  usage: "SHEET",
  summary: "lists the frames of a sprite sheet (.plist, .json or .atlas)",
  run(files, { json }) {
    const path = onlyFile(files, "frames takes one sheet");
    const found = readSheet(readInput(path), path).frames;
    return { output: json ? asJson(found) : asLines(found.map(line)) };
  },
};
