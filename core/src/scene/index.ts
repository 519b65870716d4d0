// How nodes look. The editor's stage and the engine adapters both draw with this.
export { clamped, propertyOf } from "../model/properties.js";
export {
  DEFAULT_BACKGROUND,
  type Figure,
  fillBox,
  kindOf,
  measure,
  newFigure,
  newPose,
  showsFrame,
  stageOf,
} from "./figure.js";
export {
  cutFrame,
  drawFrame,
  drawnCanvas,
  type Metrics,
  MOST_PIXELS_ACROSS,
  metricsOf,
  pageCanvas,
  sliceEdges,
  VECTOR_DETAIL,
} from "./frames.js";
export { apply, compose, identity, type Matrix, RADIANS, unapply } from "./matrix.js";
export { type PointerEventName, PointerSignals, type StagePoint } from "./pointer.js";
export { withSvgSize } from "./svg.js";
export { drawText, fontOf, shownProperties, textOf } from "./text.js";
