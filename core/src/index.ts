export * from "./actions/builders.js";
export { reverse } from "./actions/reverse.js";
export { loadProject } from "./format/load.js";
export { ActionManager, type ManagerOptions } from "./manager/manager.js";
export type { ActionEvent, ActionHandle, RunOptions } from "./manager/run.js";
export type { Action, ActionType, AnimationFrame, Ease, EaseName, Json, Point, Value } from "./model/action.js";
export { FormatError } from "./model/fault.js";
export type { FullPose, Pose } from "./model/pose.js";
export type {
  Asset,
  Clip,
  ClipName,
  Frame,
  Marker,
  Names,
  Params,
  Project,
  SceneNode,
  Stage,
  Track,
} from "./model/project.js";
export { createPlayer, type Player, type PlayerEvent, type PlayerOptions } from "./player/player.js";
