import { type Actor, type Fields, findActor } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import type { Layout } from "../model/layout.js";
import type { Project, SceneNode, Version } from "../model/project.js";
import { BLUE, bitOf, clampLevel, decode, RED } from "../model/properties.js";
import { Wording } from "../model/wording.js";
import type { Binding, PoseBuffer } from "../play/binding.js";
import type { Clock } from "../play/clock.js";
import { pinObject } from "../play/pins.js";
import { wordingOf } from "../play/texts.js";
import type { CopyDrawer, CopyHost, Emitting } from "./bound-copies.js";
import { BoundObject, type ObjectAccess } from "./bound-object.js";
import { BoundPart } from "./bound-part.js";
import { refreshText } from "./bound-text.js";
import { sortSiblings } from "./draw-order.js";
import { AT_PARENT, knownMemory, memoryOf, type Position, TINT, warnOnce } from "./driver.js";

/** Stands for an object that was destroyed, so that it can be let go. */
const DESTROYED = {};
const NO_NODE: SceneNode = { id: "" };

/** Where an object's position counts from: in a built scene its parent says, and elsewhere `otherwise`. */
export function originFor<Target extends object>(
  { driver }: ObjectAccess<Target, unknown>,
  object: Target,
  otherwise: Position,
): Position {
  const parent = driver.parentOf(object);
  return (parent && knownMemory(parent)?.origin) ?? otherwise;
}

/** Joins one playback to an engine's objects. */
export class EngineBinding<Target extends object, Art> implements Binding<BoundObject<Target, Art>> {
  private refreshTexts: (() => void) | undefined = undefined;
  /** The particles that are being drawn, and what draws them. */
  private particles: Emitting | undefined = undefined;
  private drawer: CopyDrawer | undefined = undefined;

  constructor(
    private readonly access: ObjectAccess<Target, Art> & { clock: Clock },
    public version: Version,
    private targets: Record<string, object | undefined>,
    /** For top-level nodes. */
    private readonly origin: Position,
    /** The objects of a built scene, for the nodes that `targets` does not name. */
    private findBuilt: ((id: string) => object | undefined) | undefined,
    private readonly project: Project,
    /** That of a built scene, or of an earlier play on these objects. */
    public wording: Wording | undefined,
    private readonly held?: CopyHost["held"],
  ) {
    this.adoptTexts();
  }

  /** A text object keeps its language and parameters from one play to the next, as a built scene does. */
  private adoptTexts(): void {
    const { targets, project, access } = this;
    const { text } = access.driver;
    let ids: string[] | undefined;
    for (const id in targets) {
      const object = targets[id] && this.living(targets[id]);
      if (!object || text.get(object) === undefined) continue;
      const memory = memoryOf(object);
      const wording = (this.wording ??= new Wording(project));
      if (!ids && !this.findBuilt && memory.wording) wording.copy(memory.wording);
      memory.wording = wording;
      (ids ??= []).push(id);
    }
    if (!ids) return;
    this.refreshTexts = () => {
      for (const id of ids) {
        const object = this.targets[id] && this.living(this.targets[id]);
        const node = findActor(project.nodes, id)?.node;
        if (object && node && memoryOf(object).wording === this.wording)
          refreshText(text, object, node, memoryOf(object));
      }
    };
    this.wording!.listeners.add(this.refreshTexts);
    this.refreshTexts();
  }

  takeParams(play: { giveParams(wording: Wording): void }): void {
    if (this.wording) play.giveParams(this.wording);
  }

  poseOf(object: object): Fields {
    return memoryOf(object).pose;
  }

  find(id: string): object | undefined {
    return hasOwn(this.targets, id) ? this.targets[id] : this.findBuilt?.(id);
  }

  private living(object: object): Target | undefined {
    return object === DESTROYED || this.access.driver.isDestroyed(object as Target) ? undefined : (object as Target);
  }

  childrenOf(object: object): unknown {
    const living = this.living(object);
    return living && this.access.driver.childrenOf(living);
  }

  attach(object: object, actor: Actor): BoundObject<Target, Art> {
    const { access } = this;
    const { node = NO_NODE, parent, part } = actor;
    if (part) return new BoundPart(access, object, actor, parent!.node && (this.find(parent!.id) as Target));
    const living = this.living(object);
    const origin = living ? originFor(access, living, parent ? AT_PARENT : this.origin) : AT_PARENT;
    const bound = new BoundObject(access, this.version, living, node, origin);
    // A child that a Stagger found may be a text too.
    if (parent && living && !bound.memory.built && access.driver.text.get(living) !== undefined)
      bound.memory.wording = this.wording ??= new Wording(this.project);
    // A clip that a handler starts begins from the handler's moment, which other clips may not have shown yet.
    bound.memory.catchUp();
    return bound;
  }

  read(bound: BoundObject<Target, Art>, name: string): unknown {
    return bound.read(name);
  }

  write({ rows, properties, targets, buffer, strings }: PoseBuffer<BoundObject<Target, Art>>): void {
    for (let index = 0; index < rows.length; index++) {
      const bound = targets[index];
      const object = bound?.object;
      if (!object) continue;
      const row = rows[index]!;
      const { pose } = row;
      const { driver } = bound;
      let left = driver.writeNumbers(object, bound, buffer, pose, row.driven);
      if (!left) continue;
      if ((left & TINT) === TINT) {
        let tint = 0;
        for (let at = pose + RED; at <= pose + BLUE; at++) tint = (tint << 8) | Math.round(clampLevel(buffer[at]!));
        if (tint !== driver.tint.get(object)) driver.tint.set(object, tint);
        left &= ~TINT;
      }
      for (let channel = row.firstChannel; left && channel < row.endChannel; channel++) {
        const property = properties[channel]!;
        if (left & bitOf(property))
          bound.write(property.name, decode(property, buffer[pose + property.index]!, strings));
      }
    }
    // In a frame, a thousand clips that reorder one list sort it once, at the end.
    if (!this.access.clock.isTicking) sortSiblings();
  }

  /** A built scene pins its own objects. */
  pin(nodes: Project["nodes"], layout: Layout): void {
    for (const [id, object] of this.findBuilt ? [] : Object.entries(this.targets)) {
      if (!object) continue;
      const actor = findActor(nodes, id)!;
      const bound = this.attach(object, actor);
      pinObject(
        object,
        actor,
        layout.shiftOf(actor),
        (name) => bound.read(name),
        (name, value) => bound.write(name, value),
      );
    }
  }

  /** Call after each step. Without `particles`, it takes away all that drew the last ones. */
  showCopies(project: Project, particles?: Emitting): void {
    if (particles !== this.particles) {
      const { access, origin, held } = this;
      const engine = particles && access.copies?.();
      if (particles && !engine) warnOnce("this engine does not draw the copies of an Emit");
      this.drawer?.release();
      this.particles = particles;
      const find = (id: string): object | undefined => this.living(this.find(id) ?? DESTROYED);
      this.drawer = engine?.newDrawer({ find, wording: wordingOf(this, project), origin, held }, project, particles!);
    }
    this.drawer?.update();
  }

  forget(id: string): void {
    if (hasOwn(this.targets, id)) this.targets = { ...this.targets, [id]: DESTROYED };
  }

  release(): void {
    if (this.particles) this.showCopies(this.project);
    this.targets = {};
    this.findBuilt = undefined;
    this.wording?.listeners.delete(this.refreshTexts!);
  }
}
