// For tools that make and edit action graphs. Games need none of it.
export { easeFields, type Field, numberFault } from "../../actions/fields.js";
export { turnOf } from "../../actions/flow.js";
export type { ActionGroup } from "../../actions/registry.js";
export { scaledValue } from "../../actions/reverse.js";
export { checkScene } from "../../format/check-scene.js";
export { decodeText } from "../../format/decode.js";
export { describeFault } from "../../format/describe.js";
export { EDITOR_FIELDS, NODE_FIELDS, STAGE_FIELDS } from "../../format/look-fields.js";
export { openProject } from "../../format/open.js";
export { COMPARISONS, holds, MIRRORED } from "../../model/condition.js";
export { LIMITS } from "../../model/limits.js";
export {
  DEFAULT_LAYER,
  DEFAULT_MIX,
  type LayerOptions,
  POINTER_EVENTS,
  signalsOf,
  transitionsOf,
} from "../../model/machine.js";
export { DEFAULT_STAGE, frameNamesOf, isFont, isSound, type Look, type NodeKind } from "../../model/project.js";
export { DEFAULT_POSE } from "../../model/properties.js";
export { ACTIONS, type ActionInfo, EASE_NAMES, easing, newAction } from "./catalogue.js";
export { chooseClips } from "./choose.js";
export type { Contribution } from "./contributions.js";
export { exportDeclarations } from "./declarations.js";
export type { SkippedInput } from "./pass.js";
export { animatorParams, type Replay, type ReplayOptions, replay } from "./replay.js";
export { exportProject, saveProject } from "./save.js";
export { jsonSchema } from "./schema.js";
export { seedNotice } from "./seed-notice.js";
export { previewLanguage, type ShownText, textsOf, translatableTexts } from "./texts.js";
export { type Surroundings, type Timing, trackTimer } from "./timing.js";
export { languageTagIn, readTranslations, translationRows, writeTranslations } from "./translation-csv.js";
export { inNewestVersion, inOldestVersion, renamedInVersion2, version2Features } from "./versions.js";
