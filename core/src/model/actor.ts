import type { TextRange } from "./letters.js";
import type { FullPose } from "./pose.js";
import type { SceneNode } from "./project.js";
import { DEFAULT_POSE } from "./properties.js";
import { TEXT_UNITS, type TextParts, type TextUnit } from "./text-parts.js";

export type Fields = Record<string, unknown>;

/** Something that actions run on: a node of the file, or a child of a game's object or a part of a text that a Stagger found. */
export interface Actor {
  id: string;
  node: SceneNode | undefined;
  parent: Actor | undefined;
  /** Its place among its parent's children. */
  index: number;
  /** Of a letter, a word or a line, whose parent is the text: where it lies in what the text says. */
  part?: { whole: string; range: TextRange };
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
  /** Where an object keeps its `text`, its Tweens' numbers and its `textParts`, if not in itself. */
  poseOf?(object: object): Fields;
  /** The text that a node starts a clip with, if that is not the one that its object has. */
  startingText?(id: string): string | undefined;
}

/** Every pose that a list of parts has had. A play that is under way may still hold one that the list has dropped. */
const pools = new WeakMap<FullPose[], FullPose[]>();

/** Finds the actors of one play. */
export class Cast {
  /** What `childrenOf` has answered. */
  readonly families = new Map<Actor, Actor[]>();
  /** The texts that a Stagger has split, each with what its parts say. */
  texts: Map<Actor, { [Unit in TextUnit]?: string[] }> | undefined = undefined;
  private readonly unnamed = new Map<string, object>();
  private readonly byObject = new Map<object | undefined, Actor>();
  private readonly byId = new Map<string, Actor>();

  constructor(
    private readonly nodes: Nodes,
    readonly game?: GameObjects,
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

  private poseOf(actor: Actor): Fields | undefined {
    const object = this.objectOf(actor);
    return object && (this.game!.poseOf?.(object) ?? (object as Fields));
  }

  /** What decides an actor's text when the clip starts. */
  startOf(actor: Actor): Fields {
    const pose = this.poseOf(actor) ?? {};
    return { ...pose, text: this.game?.startingText?.(actor.id) ?? pose.text };
  }

  /** An actor for each range. Their poses are kept in the `textParts` of the text's object. */
  partsOf(parent: Actor, unit: TextUnit, whole: string, ranges: TextRange[]): Actor[] {
    const texts = (this.texts ??= new Map());
    if (!texts.has(parent)) texts.set(parent, {});
    const said = (texts.get(parent)[unit] ??= []);
    const holder = this.poseOf(parent);
    const list = holder && (((holder.textParts ??= {}) as TextParts)[unit] ??= []);
    if (list && !pools.has(list)) pools.set(list, []);
    return ranges.map((range, index) => {
      const id = `${parent.id}.${unit}[${index}]`;
      // No id of the file can have this key, though one may be spelt like the part's.
      const key = `\0${id}`;
      const actor = this.byId.get(key) ?? { id, node: undefined, parent, index };
      this.byId.set(key, Object.assign(actor, { part: { whole, range } }));
      said[index] = whole.slice(range.start, range.end);
      if (list) this.unnamed.set(id, (pools.get(list)![index] ??= { ...DEFAULT_POSE }));
      return actor;
    });
  }

  /** Puts every part of the texts that it has split at rest. */
  restParts(): void {
    for (const [actor, said] of this.texts ?? []) {
      const parts = this.poseOf(actor)?.textParts as TextParts | undefined;
      for (const unit of TEXT_UNITS) {
        const list = parts?.[unit];
        if (!list) continue;
        const texts = said[unit] ?? list.map(({ text }) => text);
        list.length = 0;
        for (const text of texts) list.push(Object.assign(pools.get(list)![list.length]!, DEFAULT_POSE, { text }));
      }
    }
  }

  private findChildren(parent: Actor): Actor[] {
    const { byObject, game } = this;
    const holder = parent.part ? undefined : this.objectOf(parent);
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
