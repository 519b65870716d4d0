import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { readSheet, type Sheet, type SheetFrame } from "../atlas/index.js";
import { asJson, asLines, type Command, onlyFile, shortNumber } from "./command.js";
import { readInput } from "./files.js";

function line(frame: SheetFrame): string {
  const { name, index = -1, image, x, y, w, h, sourceW, sourceH, scale, anchorX, anchorY = 0, slice, outline } = frame;
  const notes = [
    frame.rotated && "rotated",
    frame.upsideDown && "upside down",
    (w !== sourceW || h !== sourceH) && `trimmed from ${sourceW}×${sourceH}`,
    scale && `scale ${scale}`,
    anchorX !== undefined && `pivot ${shortNumber(anchorX)},${shortNumber(anchorY)}`,
    slice && `borders ${slice}`,
    outline && "polygon",
    frame.premultiplied && "premultiplied",
  ];
  return [`${name}${index < 0 ? "" : ` #${index}`}: ${w}×${h} at ${x},${y} in ${image}`, ...notes]
    .filter(Boolean)
    .join(", ");
}

const otherLines = ({ frames, slices = [], animations }: Sheet): string[] => [
  ...slices.map((slice) => `slice ${line(slice)}`),
  ...animations.map(({ name, steps }) => `animation ${name}: ${steps.map((step) => frames[step]!.name).join(", ")}`),
];

function readBeside(sheetPath: string, written: string): Uint8Array | undefined {
  const path = resolve(dirname(sheetPath), written.replaceAll("\\", "/"));
  return /\.json$/i.test(path) && existsSync(path) && statSync(path).isFile() ? readInput(path) : undefined;
}

export const frames: Command<{ all?: boolean }> = {
  usage: "SHEET",
  summary: "lists the frames of a sprite sheet (.plist, .json or .atlas)",
  flags: { all: { type: "boolean", about: "its slices and animations too" } },
  run(files, { json, all }) {
    const path = onlyFile(files, "frames takes one sheet");
    const sheet = readSheet(readInput(path), path, { readPack: (pack) => readBeside(path, pack) });
    const lines = (): string[] => [...sheet.frames.map(line), ...(all ? otherLines(sheet) : [])];
    return {
      output: json ? asJson(all ? sheet : sheet.frames) : asLines(lines()),
      report: sheet.warnings?.map((warning) => `${path}: warning: ${warning}`),
    };
  },
};
