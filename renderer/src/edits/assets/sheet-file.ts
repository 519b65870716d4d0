// A sprite sheet's file, and how much of it a project takes.
import type { Asset, Frame } from "@actionline/core";
import type { Sheet } from "@actionline/core/atlas";
import { baseName } from "./links";

export interface Reading extends Sheet {
  isBoxesOnly?: boolean;
}

export interface SheetFile {
  /** A link on the desktop, else the file's name. */
  uri: string;
  /** With its linked packs. Its slices are among its frames. */
  sheet: Sheet;
  /** The uris of the packs that it links to, whether or not they could be read. */
  packs?: string[];
  /** What releases before format version 2 read of it. */
  boxesOnly?: () => Reading;
}

/** The uris of the packs that gave `reading` some frames. */
export function packsIn({ packs = [] }: SheetFile, { frames }: Reading): string[] {
  const names = new Set(frames.flatMap(({ pack }) => (pack ? baseName(pack) : [])));
  return packs.filter((uri) => names.has(baseName(uri)));
}

/** A pivot in the middle is what a node has anyway. Packers write it for every frame. */
export const hasPivot = ({ anchorX = 0.5, anchorY = 0.5 }: Frame): boolean => anchorX !== 0.5 || anchorY !== 0.5;

const DETAILS: Record<string, (frame: Frame) => unknown> = {
  scale: ({ scale }) => scale,
  pivots: hasPivot,
  borders: ({ slice }) => slice,
  polygons: ({ outline }) => outline,
  "premultiplied alpha": ({ premultiplied }) => premultiplied,
};

const detailsOf = (frames: readonly Frame[]): string[] =>
  Object.keys(DETAILS).filter((name) => frames.some(DETAILS[name]!));

/** False for the page of a sheet that an earlier release read. It must go on looking as it did. */
export const isReadInFull = ({ editor, frames = [] }: Asset): boolean =>
  editor?.readInFull === true || detailsOf(frames).length > 0;

/** What takes the place of `pages`. */
export const readingFor = ({ sheet, boxesOnly }: SheetFile, pages: readonly Asset[]): Reading =>
  boxesOnly && pages.length && !pages.some(isReadInFull) ? boxesOnly() : sheet;

/** What a file says beyond `reading`, in the animator's words. */
export function unusedParts({ sheet }: SheetFile, reading: Reading): string[] {
  if (!reading.isBoxesOnly) return [];
  const own = sheet.frames.filter(({ pack }) => !pack);
  const boxes = ({ frames }: Pick<Sheet, "frames">): string =>
    frames.map((frame) => [frame.x, frame.y, frame.sourceW, frame.sourceH, frame.trimLeft, frame.trimTop]).join();
  const others = {
    "linked packs": own.length < sheet.frames.length,
    "exact frames": boxes({ frames: own }) !== boxes(reading),
    animations: sheet.animations.length > reading.animations.length,
    durations: own.some(({ durationMs = 100 }) => durationMs !== 100),
  };
  return [...detailsOf(sheet.frames), ...Object.entries(others).flatMap(([name, isUnused]) => (isUnused ? name : []))];
}
