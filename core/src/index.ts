export * from "./actions/builders.js";
export { reverse } from "./actions/reverse.js";
export { loadProject } from "./format/load.js";
export type { Action, ActionType, AnimationFrame, Ease, EaseName, Json, Point, Value } from "./model/action.js";
export type { Condition } from "./model/condition.js";
export type { CopyBatch, CopyPose } from "./model/copies.js";
export { FormatError } from "./model/fault.js";
export type { Machine, NodeSignals, State, Take, TimedInput, Transition, Transitions } from "./model/machine.js";
export type { Gradient, GradientStop, Outline } from "./model/paint.js";
export type { FullPose, Pose } from "./model/pose.js";
export type {
  Asset,
  Clip,
  ClipName,
  Frame,
  Marker,
  Names,
  Params,
  Pin,
  Project,
  SceneNode,
  Stage,
  StringTable,
  Track,
} from "./model/project.js";
export type { SafeArea, Screen } from "./model/screen.js";
export type { TextParts } from "./model/text-parts.js";
export type { TextOptions } from "./model/wording.js";
export { createAnimator } from "./play/animator/animator.js";
export type {
  Animator,
  AnimatorEvent,
  AnimatorOptions,
  AnimatorPlay,
  AnimatorPlayOptions,
  LayerStatus,
  SavedAnimator,
  Switch,
} from "./play/animator/types.js";
export { ActionManager } from "./play/manager/manager.js";
export type { ActionEvent, ActionHandle, ManagerOptions, RunOptions } from "./play/manager/types.js";
export { createPlayer } from "./play/player.js";
export type { Player, PlayerEvent, PlayerOptions } from "./play/player-types.js";
