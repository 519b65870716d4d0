// How nodes look. The editor's stage and the engine adapters both draw with this.

export { findActor } from "../model/actor.js";
export type { Blend } from "../model/blends.js";
export { COPY_AGE, COPY_INDEX, COPY_OWNER, templatesOf } from "../model/copies.js";
export { Layout, layoutFor, PINNED_FIELDS } from "../model/layout.js";
export { clamped, propertyOf } from "../model/properties.js";
export { type Fit, fitOf, isScreenEdge, SCREEN_EDGES } from "../model/screen.js";
export { hasTextBox } from "../model/text.js";
export { Wording } from "../model/wording.js";
export {
  type Art,
  type Band,
  type Box,
  bandsInPixels,
  type FrameArt,
  isEllipse,
  isWhole,
  type Metrics,
  type Part,
  type ShapeArt,
  shaded,
  slicedBands,
  type TextArt,
  WHITE,
} from "./art.js";
export { type ColourEffect, recoloured } from "./colour-effect.js";
export { CopyTrees } from "./copy-tree.js";
export { type Draw, DrawList } from "./draw-list.js";
export {
  DEFAULT_BACKGROUND,
  type Figure,
  kindOf,
  newFigure,
  newPose,
  stageOf,
} from "./figure.js";
export {
  cutFrame,
  drawFrame,
  drawnCanvas,
  MOST_PIXELS_ACROSS,
  metricsOf,
  pageCanvas,
  VECTOR_DETAIL,
} from "./frames.js";
export { allows, maskLimit } from "./hit-areas.js";
export { KINDS, measure, partsOf, shownKind } from "./kinds/index.js";
export { lineStartsOf } from "./kinds/text.js";
export { apply, compose, identity, invert, type Matrix, multiply, RADIANS, unapply } from "./matrix.js";
export { Painter } from "./painter.js";
export { boxOf } from "./parts.js";
export { arrange, isInside, type Placed, placedTree, sortByOrder } from "./placed.js";
export { type PointerEventName, PointerSignals, type StagePoint } from "./pointer.js";
export { cssColour, drawArt, drawGrid, Pen } from "./raster.js";
export { STAGE } from "./space.js";
export { withSvgSize } from "./svg.js";
export { textArt } from "./text/art.js";
export { bitmapFont, DEFAULT_FONT, type Font, type Fonts, fontOf, loadFontFile } from "./text/fonts.js";
export { layoutText, textStyleOf } from "./text/layout.js";
export { textImage } from "./text/paint.js";
export { shownProperties, textOf } from "./text.js";
