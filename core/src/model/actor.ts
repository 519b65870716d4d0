import { DEFAULT_POSE } from "./pose.js";
import type { SceneNode } from "./project.js";

export type Fields = Record<string, unknown>;

/** Something that actions run on: a node of the file, an object of the game, or both. */
export interface Actor {
  id: string;
  node: SceneNode | undefined;
  object: Fields | undefined;
  parent: Actor | undefined;
  /** Its animated properties are the player's channels from `firstChannel` up to `endChannel`. */
  firstChannel: number;
  endChannel: number;
}

const newActor = (id: string, node: Actor["node"], object: Actor["object"], parent: Actor["parent"]): Actor => ({
  id,
  node,
  object,
  parent,
  firstChannel: 0,
  endChannel: 0,
});

/** A field's value before any action: the game object's, else the node's, else the default. */
export function restingValue({ node, object }: Actor, field: string): unknown {
  const fallback: unknown = Object.hasOwn(DEFAULT_POSE, field) ? DEFAULT_POSE[field as "x"] : field === "text" ? "" : 0;
  const type = field === "frame" ? "string" : typeof fallback;
  const live = object?.[field];
  if (typeof live === type || (live === null && fallback === null)) return live;
  const saved: unknown = node?.[field as "x"];
  return typeof saved === type ? saved : fallback;
}

/** The actors of one player or one run. */
export class Cast {
  readonly byId = new Map<string, Actor>();
  private readonly strangers = new Map<object, Actor>();

  constructor(
    nodes: readonly SceneNode[],
    private readonly targets: Record<string, object | undefined> = {},
  ) {
    this.enrol(nodes, undefined);
  }

  private enrol(nodes: readonly SceneNode[], parent: Actor | undefined): void {
    for (const node of nodes) {
      const object = Object.hasOwn(this.targets, node.id) ? (this.targets[node.id] as Fields) : undefined;
      const actor = newActor(node.id, node, object, parent);
      this.byId.set(node.id, actor);
      if (node.children) this.enrol(node.children, actor);
    }
  }

  /** The children that the game's object has now, or else those in the file. */
  childrenOf(parent: Actor): Actor[] {
    const live = parent.object?.children;
    if (!Array.isArray(live)) return (parent.node?.children ?? []).map(({ id }) => this.byId.get(id)!);
    if (!this.strangers.size) {
      for (const actor of this.byId.values()) if (actor.object) this.strangers.set(actor.object, actor);
    }
    return live.map((object: Fields, index) => {
      const actor = this.strangers.get(object) ?? newActor(`${parent.id}[${index}]`, undefined, object, parent);
      this.strangers.set(object, actor);
      if (!this.byId.has(actor.id)) this.byId.set(actor.id, actor);
      return actor;
    });
  }
}

/** Frame names and texts as numbers, so that every property is a number inside the player. 0 is no frame. */
export class FrameNames {
  readonly names: (string | null)[] = [null];
  private readonly codes = new Map<unknown, number>();

  /** Any pose value as a number. */
  encode(value: unknown): number {
    if (typeof value !== "string") return Number(value);
    if (!this.codes.has(value)) this.codes.set(value, this.names.push(value) - 1);
    return this.codes.get(value)!;
  }
}
