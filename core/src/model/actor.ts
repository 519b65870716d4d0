import type { SceneNode } from "./project.js";

export type Fields = Record<string, unknown>;

/** Something that actions run on: a node of the file, or a child of a game's object that a Stagger found. */
export interface Actor {
  id: string;
  node: SceneNode | undefined;
  parent: Actor | undefined;
  /** Its place among its parent's children. */
  index: number;
}

type Nodes = readonly SceneNode[];

const indexes = new WeakMap<Nodes, Map<string, Actor>>();

/** Every node of a tree by its id, in drawing order. */
export function indexNodes(nodes: Nodes): Map<string, Actor> {
  const byId = new Map<string, Actor>();
  const add = (list: Nodes | undefined, parent: Actor | undefined): void =>
    list?.forEach((node, index) => {
      const actor = { id: node.id, node, parent, index };
      byId.set(node.id, actor);
      add(node.children, actor);
    });
  add(nodes, undefined);
  indexes.set(nodes, byId);
  return byId;
}

/** The actor's node still stands where it did. A program may change a project after it has played it. */
export function isInPlace(nodes: Nodes, { id, node, parent, index }: Actor): boolean {
  const siblings = parent ? parent.node!.children : nodes;
  return siblings?.[index] === node && node!.id === id && (!parent || isInPlace(nodes, parent));
}

/** Does not walk the tree again, unless it has changed or lacks the node. */
export function findActor(nodes: Nodes, id: string): Actor | undefined {
  const actor = indexes.get(nodes)?.get(id);
  return actor && isInPlace(nodes, actor) ? actor : indexNodes(nodes).get(id);
}

/** The game's objects, as far as they decide who takes part in a clip. */
export interface GameObjects {
  find(id: string): object | undefined;
  childrenOf(object: object): unknown;
}

/** Finds the actors of one play. */
export class Cast {
  /** What `childrenOf` has answered. */
  readonly families = new Map<Actor, Actor[]>();
  private readonly unnamed = new Map<string, object>();
  private readonly byObject = new Map<object | undefined, Actor>();
  private readonly byId = new Map<string, Actor>();

  constructor(
    private readonly nodes: Nodes,
    private readonly game?: GameObjects,
  ) {}

  /** One id always gives one actor, even if the tree is indexed again meanwhile. */
  actor(id: string): Actor {
    const actor = this.byId.get(id) ?? findActor(this.nodes, id)!;
    this.byId.set(id, actor);
    return actor;
  }

  /** One that knows nothing of the game's objects. */
  ofFile(): Cast {
    return new Cast(this.nodes);
  }

  objectOf(actor: Actor): object | undefined {
    return actor.node ? this.game?.find(actor.id) : this.unnamed.get(actor.id);
  }

  /** The children that the game's object has now, or else those in the file. */
  childrenOf(parent: Actor): Actor[] {
    const children = this.families.get(parent) ?? this.findChildren(parent);
    this.families.set(parent, children);
    return children;
  }

  private findChildren(parent: Actor): Actor[] {
    const { byObject, game } = this;
    const holder = this.objectOf(parent);
    const live = holder && game!.childrenOf(holder);
    if (!Array.isArray(live)) return (parent.node?.children ?? []).map(({ id }) => this.actor(id));
    if (!byObject.size) for (const id of indexNodes(this.nodes).keys()) byObject.set(game!.find(id), this.actor(id));
    return live.map((object: object, index) => {
      const actor = byObject.get(object) ?? { id: `${parent.id}[${index}]`, node: undefined, parent, index };
      byObject.set(object, actor);
      this.unnamed.set(actor.id, object);
      return actor;
    });
  }
}
