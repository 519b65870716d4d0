import { numberFault } from "../../actions/fields.js";
import { describeFault } from "../../format/describe.js";
import { SHEET_FRAME_FIELDS } from "../../format/look-fields.js";
import { pastLimit, quote } from "../../model/fault.js";
import type { Frame } from "../../model/project.js";

export interface SheetFrame extends Frame {
  /** The file name of its page, as the sheet gives it. */
  image: string;
  /** libGDX tells the frames of one name apart by this; −1 if it is the only one. */
  index?: number;
  /** Other names for the same picture. */
  aliases?: string[];
  durationMs?: number;
  /** The linked pack that it is from, as the sheet names that file. */
  pack?: string;
}

/** An Aseprite tag, or one of PixiJS's `animations`. */
export interface SheetAnimation {
  name: string;
  /** Indexes into the sheet's frames, in playing order. */
  steps: number[];
}

export interface Sheet {
  frames: SheetFrame[];
  animations: SheetAnimation[];
  /** Aseprite's slices that are pictures of their own. */
  slices?: SheetFrame[];
  /** A sentence for each part of the file that was skipped, or whose meaning is in doubt. */
  warnings?: string[];
}

export interface SheetOptions {
  /** Gives the bytes of a linked pack, by its path from the sheet's folder. Undefined if it cannot be had. */
  readPack?: (path: string) => Uint8Array | undefined;
  /**
   * Reads only each frame's box and trim, and the tags, and keeps only the last of a repeated key. Projects from before
   * format version 2 were made from that much, and must look as they did.
   */
  boxesOnly?: boolean;
}

/** A fault at a place in a sheet. `readSheet` adds the file's name. */
export class SheetFault extends Error {
  constructor(
    readonly place: string,
    cause: string,
  ) {
    super(place.startsWith("$") ? describeFault({ path: place, reason: cause }) : place ? `${place}: ${cause}` : cause);
  }
}

export type Dictionary = Record<string, unknown>;

export const isDictionary = (value: unknown): value is Dictionary =>
  typeof value === "object" && !!value && !Array.isArray(value);

/** Tools write a switch as a boolean, a number or a word. */
export const isOn = (value: unknown): boolean => typeof value !== "object" && /^(true|1|yes)$/i.test(`${value}`);

const MOST_PIXELS_ACROSS = 16_384;

function checkBox({ x, y, w, h, sourceW, sourceH, trimLeft, trimTop }: Frame): void {
  const measures = [x, y, w, h, sourceW, sourceH];
  if (measures.some((measure) => measure < 0)) throw new SheetFault("", "it has a negative position or size");
  if (Math.max(...measures, Math.abs(trimLeft), Math.abs(trimTop)) > MOST_PIXELS_ACROSS)
    throw new SheetFault("", `it is ${pastLimit(MOST_PIXELS_ACROSS, "pixels")}`);
}

/** A sheet as it is being read. A fault in one of its parts costs only that part. */
export class Reading implements Sheet {
  readonly frames: SheetFrame[] = [];
  readonly animations: SheetAnimation[] = [];
  readonly slices: SheetFrame[] = [];
  readonly warnings: string[] = [];
  /** Why the first frame or page was skipped. A sheet that is left with no frames is refused for it. */
  firstLoss: string | undefined;

  constructor(readonly options: SheetOptions) {}

  /** What `read` gives. If that meets a fault, a warning names `part` as skipped. */
  orSkip<Result>(part: string, read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof SheetFault)) throw error;
      this.warnings.push(`skipped ${part}: ${error.message}`);
      return undefined;
    }
  }

  /** `orSkip` for a frame, or a page of them. */
  orLose<Result>(part: string, read: () => Result): Result | undefined {
    return this.orSkip(part, () => {
      try {
        return read();
      } catch (error) {
        if (error instanceof SheetFault) this.firstLoss ??= error.place ? error.message : `${part}: ${error.message}`;
        throw error;
      }
    });
  }

  /** `orSkip` for what goes beyond a frame's box. */
  detail<Result>(part: string, read: () => Result): Result | undefined {
    return this.options.boxesOnly ? undefined : this.orSkip(part, read);
  }

  /** Gives the frame, unless it is skipped. */
  addFrame(name: unknown, read: () => SheetFrame, list = this.frames): SheetFrame | undefined {
    return this.orLose(`${list === this.frames ? "frame" : "slice"} ${quote(name)}`, () => {
      const frame = read();
      checkBox(frame);
      list.push(frame);
      return frame;
    });
  }

  /** Gives a frame the fields that `read` finds of its `part`, such as its pivot. */
  extend(frame: SheetFrame, part: string, read: () => Partial<SheetFrame> | undefined): void {
    Object.assign(frame, this.detail(`the ${part} of ${quote(frame.name)}`, read));
  }
}

/** The field for a page's scale. A scale of 1 needs none. */
export function scaleField(scale: number, place: string): Pick<Frame, "scale"> {
  const fault = numberFault(SHEET_FRAME_FIELDS.scale, scale);
  if (fault) throw new SheetFault(place, fault);
  return scale === 1 ? {} : { scale };
}

/** `x` and `y` are shares of the untrimmed size, from the bottom left. */
export function pivotFields(x: number, y: number): Pick<Frame, "anchorX" | "anchorY"> {
  if (!(Math.abs(x) + Math.abs(y) <= MOST_PIXELS_ACROSS)) throw new SheetFault("", "it is far outside the frame");
  return { anchorX: Number(x.toFixed(9)) + 0, anchorY: Number(y.toFixed(9)) + 0 };
}

/** A frame without borders needs none. */
export function bordersField({ sourceW, sourceH }: Frame, slice: NonNullable<Frame["slice"]>): Pick<Frame, "slice"> {
  const [left, top, right, bottom] = slice;
  if (Math.min(...slice) < 0 || left + right > sourceW || top + bottom > sourceH)
    throw new SheetFault(
      "",
      `left, top, right and bottom are ${slice.join(", ")}, in a frame of ${sourceW} × ${sourceH}`,
    );
  return slice.some(Boolean) ? { slice } : {};
}

/** The borders around the part of a frame that stretches. */
export const bordersAround = (frame: Frame, [x = 0, y = 0, w = 0, h = 0]: number[]): Pick<Frame, "slice"> =>
  bordersField(frame, [x, y, frame.sourceW - x - w, frame.sourceH - y - h]);

export const MOST_BYTES = 10e6;
/** Of one animation. */
export const MOST_STEPS = 10_000;

/** A file's name without its folders and its extension. */
export const stemOf = (fileName: string): string => fileName.replace(/^.*[\\/]/, "").replace(/\.[^.]*$/, "");

export const defaultImageOf = (fileName: string): string => `${stemOf(fileName)}.png`;
