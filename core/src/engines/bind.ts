import { findActor } from "../model/actor.js";
import type { ClipName, Names, Project } from "../model/project.js";
import type { TextOptions, Wording } from "../model/wording.js";
import type { PlayerOptions } from "../play/player-types.js";
import { stageOf } from "../scene/figure.js";
import { isInTemplate } from "./bound-copies.js";
import type { ObjectAccess } from "./bound-object.js";
import { sortSiblings } from "./draw-order.js";
import { knownMemory, type Position, warnOnce } from "./driver.js";
import { EngineBinding } from "./engine-binding.js";
import type { EngineClock } from "./engine-clock.js";
import { ClockedPlayback, type Playback, type PlaybackScene } from "./playback.js";

export interface PlayOptions<Target, N extends Names = Names, C extends ClipName<N> = ClipName<N>>
  extends Pick<PlayerOptions<N, C>, "params" | "seed" | "loop" | "onEvent"> {
  /** The engine's objects, by the id of the node that each plays. */
  targets?: { [Id in N["node"]]?: Target | undefined };
  speed?: number;
}

export interface BindOptions<Target, N extends Names = Names, C extends ClipName<N> = ClipName<N>>
  extends PlayOptions<Target, N, C>,
    Pick<TextOptions, "language" | "strings"> {
  /** The clip's name. The first clip if left out. */
  clip?: C;
  screen?: PlayerOptions["screen"];
  /** Where the stage's bottom left corner lies, in the space of the objects that play top-level nodes. */
  origin?: Position;
}

/** What an adapter brings to a playback. */
export interface Engine<Target extends object, Art> extends ObjectAccess<Target, Art> {
  clock: EngineClock;
}

/** What a built scene brings to one. */
export interface SceneObjects extends PlaybackScene {
  find(id: string): object | undefined;
  wording: Wording;
  held(): Set<HTMLCanvasElement>;
}

export function bindingFor<Target extends object, Art>(
  engine: Engine<Target, Art>,
  project: Project,
  options: Pick<BindOptions<Target>, "targets" | "origin">,
  scene?: SceneObjects,
  wording = scene?.wording,
): EngineBinding<Target, Art> {
  const { driver } = engine;
  const targets = { ...options.targets };
  for (const id in targets) {
    if (targets[id] && !driver.isObject(targets[id]))
      throw new TypeError(`targets: ${JSON.stringify(id)} is not an object of the engine`);
  }
  for (const id in project.version > 1 ? targets : {}) {
    const object = targets[id];
    if (object && isInTemplate(project, id) && !knownMemory(object)?.built && !driver.isDestroyed(object))
      engine.copies?.().hide(object);
    const mask = targets[id] && findActor(project.nodes, id)?.node?.mask;
    if (mask !== undefined && !knownMemory(targets[id]!)?.built)
      warnOnce(`only a built scene draws masks, so mask the object that plays ${JSON.stringify(id)} yourself`);
  }
  if (driver.adopt && project.version > 1) {
    for (const id in targets) {
      const node = findActor(project.nodes, id)?.node;
      if (node && targets[id] && !driver.isDestroyed(targets[id])) driver.adopt(targets[id], node);
    }
    sortSiblings();
  }
  const origin = options.origin ?? driver.originOf(stageOf(project));
  return new EngineBinding(engine, project.version, targets, origin, scene?.find, project, wording, scene?.held);
}

/** Plays a clip on an engine's objects and its clock. */
export function bind<Target extends object, Art, N extends Names, C extends ClipName<N>>(
  engine: Engine<Target, Art>,
  project: Project<N>,
  typedOptions: BindOptions<Target, N, C> = {},
  scene?: SceneObjects,
): Playback<N, N["clips"][C]> {
  const options = typedOptions as BindOptions<Target>;
  const binding = bindingFor(engine, project as Project, options, scene);
  return new ClockedPlayback(project as Project, options, binding, engine.clock, scene).begin(options.params);
}
