import { describeFault } from "../../format/describe.js";
import type { Frame } from "../../model/project.js";

export interface SheetFrame extends Frame {
  /** The file name of its page, as the sheet gives it. */
  image: string;
  /** libGDX tells the frames of one name apart by this; −1 if it is the only one. */
  index?: number;
  /** Other names for the same picture. */
  aliases?: string[];
  durationMs?: number;
}

/** An Aseprite tag. */
export interface SheetAnimation {
  name: string;
  /** Indexes into the sheet's frames, in playing order. */
  steps: number[];
}

export interface Sheet {
  frames: SheetFrame[];
  animations: SheetAnimation[];
}

/** A fault at a place in a sheet. `readSheet` adds the file's name. */
export class SheetFault extends Error {
  constructor(place: string, cause: string) {
    super(place.startsWith("$") ? describeFault({ path: place, reason: cause }) : place ? `${place}: ${cause}` : cause);
  }
}

export type Dictionary = Record<string, unknown>;

export const isDictionary = (value: unknown): value is Dictionary =>
  typeof value === "object" && !!value && !Array.isArray(value);
