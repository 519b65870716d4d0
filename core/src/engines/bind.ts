import {
  type ClipName,
  createPlayer,
  type FullPose,
  type Names,
  type PlayerOptions,
  type Project,
  type SceneNode,
} from "@actionline/core";
import { stageOf } from "../scene/index.js";
import { type Driver, memoryOf, type Position } from "./driver.js";
import { type Clock, ClockedPlayback, type Hold, type Playback } from "./playback.js";
import { Puppet, type Troupe } from "./puppet.js";

export interface PlayOptions<Target, N extends Names = Names, C extends ClipName<N> = ClipName<N>>
  extends Pick<PlayerOptions<N, C>, "params" | "seed" | "onEvent"> {
  /** The engine's objects, by the id of the node that each plays. */
  targets?: { [Id in N["node"]]?: Target | undefined };
  speed?: number;
}

export interface BindOptions<Target, N extends Names = Names, C extends ClipName<N> = ClipName<N>>
  extends PlayOptions<Target, N, C> {
  /** The clip's name. The first clip if left out. */
  clip?: C;
  /** Where the stage's bottom left corner lies, in the space of the objects that play top-level nodes. */
  origin?: Position;
}

/** What an adapter brings to a playback. */
export interface Engine<Target extends object, Art> extends Pick<Troupe<Target, Art>, "driver" | "findArt"> {
  clock: Clock;
}

export const AT_PARENT: Position = { x: 0, y: 0 };

/** The puppets of one playback, one to an object. */
export class Puppets<Target extends object, Art> implements Troupe<Target, Art>, Hold {
  readonly driver: Driver<Target, Art>;
  readonly findArt: Troupe<Target, Art>["findArt"];
  isReleased = false;
  private readonly all = new Map<Target, Puppet<Target, Art>>();

  constructor({ driver, findArt }: Engine<Target, Art>) {
    this.driver = driver;
    this.findArt = findArt;
  }

  readonly adopt = (object: Target, node: SceneNode = { id: "" }, origin = AT_PARENT): FullPose => {
    if (!this.all.has(object)) {
      const parent = this.driver.parentOf(object);
      this.all.set(object, new Puppet(this, object, node, (parent && memoryOf(parent).origin) ?? origin));
    }
    return this.all.get(object)!.pose;
  };

  sweep(): boolean {
    const had = this.all.size;
    for (const [object, puppet] of this.all) if (!puppet.isAlive()) this.all.delete(object);
    return !this.isReleased && (!had || this.all.size > 0);
  }

  revert(): void {
    for (const puppet of this.all.values()) puppet.revert();
  }

  release(): void {
    this.isReleased = true;
    for (const puppet of this.all.values()) puppet.release();
    this.all.clear();
  }
}

function posesOf<Target extends object, Art>(
  puppets: Puppets<Target, Art>,
  project: Project,
  { targets = {}, origin = puppets.driver.originOf(stageOf(project)) }: BindOptions<Target>,
): Record<string, object | undefined> {
  // Ids that name no node stay, for the player to refuse.
  const poses = new Map<string, object | undefined>(Object.entries(targets));
  const visit = (nodes: readonly SceneNode[] = [], within: Position): void => {
    for (const node of nodes) {
      const object = poses.get(node.id) as Target | undefined;
      if (object && !puppets.driver.isObject(object))
        throw new TypeError(`targets: ${JSON.stringify(node.id)} is not an object of the engine`);
      if (object) poses.set(node.id, puppets.adopt(object, node, within));
      visit(node.children, AT_PARENT);
    }
  };
  visit(project.nodes, origin);
  return Object.fromEntries(poses);
}

/** Plays a clip on an engine's objects and its clock. */
export function bind<Target extends object, Art, N extends Names, C extends ClipName<N>>(
  engine: Engine<Target, Art>,
  project: Project<N>,
  typedOptions: BindOptions<Target, N, C> = {},
): Playback<N> {
  const options = typedOptions as BindOptions<Target>;
  const { clip, params, seed, speed, onEvent } = options;
  const puppets = new Puppets(engine);
  const player = createPlayer(project as Project, {
    clip,
    params,
    seed,
    targets: posesOf(puppets, project, options),
    // A handler that stops the playback drops the rest of that frame's events.
    onEvent: onEvent && ((event) => void (puppets.isReleased || onEvent(event))),
  });
  return new ClockedPlayback(player, puppets, engine.clock, speed);
}
