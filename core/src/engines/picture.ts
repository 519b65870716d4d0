import type { Frame } from "../model/project.js";
import { cutFrame, type Metrics, metricsOf, pageCanvas, VECTOR_DETAIL } from "../scene/index.js";
import { type Region, wholeOf } from "./region.js";
import { repack } from "./repack.js";

/** An asset's image, which its pictures share. */
export interface Sheet {
  image: HTMLImageElement;
  isVector: boolean;
  frames: readonly Frame[];
  /** By detail. A sheet is repacked when the first of its frames is shown. */
  repacked: Map<Frame, Region>[];
}

/** One frame of a sheet, or a whole image. */
export class Picture implements Metrics {
  declare readonly width: number;
  declare readonly height: number;
  private readonly cuts: Region[] = [];

  constructor(
    private readonly sheet: Sheet,
    readonly frame?: Frame,
  ) {
    const { width, height } = sheet.image;
    Object.assign(this, frame ? metricsOf(frame) : { width, height });
  }

  /** On the canvas of its sheet, if it has one. `detailed` lets vector art have more pixels than its size. */
  region(detailed: boolean): Region {
    const { sheet, frame } = this;
    const detail = detailed && sheet.isVector ? VECTOR_DETAIL : 1;
    const shared = frame && (sheet.repacked[detail] ??= repack(sheet.image, sheet.frames, detail)).get(frame);
    return shared ?? this.alone(detailed);
  }

  /** Untrimmed, on a canvas of its own. */
  alone(detailed: boolean): Region {
    const isVector = detailed && this.sheet.isVector;
    return (this.cuts[+isVector] ??= wholeOf(cutFrame(this.sheet.image, this.frame, isVector, pageCanvas)));
  }
}
