import type { FullPose, SceneNode } from "@actionline/core";
import { textOf } from "../scene/index.js";
import { type Accessor, type Driver, type Memory, memoryOf, type Position, warnOfFrame } from "./driver.js";

/** What the puppets of one playback share. */
export interface Troupe<Target extends object, Art> {
  driver: Driver<Target, Art>;
  findArt(frame: string, object: Target): Art | undefined;
  /** The pose of a child that Stagger found. */
  adopt(child: Target): FullPose;
}

const accessorIn = <Target>(table: object, field: string): Accessor<Target, unknown> | undefined =>
  Object.hasOwn(table, field) ? table[field as never] : undefined;

/** Makes an engine's object look like a pose, so that a player reads and writes it as it does any target. */
export class Puppet<Target extends object, Art> {
  readonly pose = new Proxy({} as FullPose, {
    get: (_, field) => (typeof field === "string" ? this.read(field) : undefined),
    set: (_, field: string, value) => {
      if (!this.isAlive()) return true;
      if (!this.found.has(field)) this.found.set(field, this.read(field));
      this.write(this.object!, field, value);
      return true;
    },
    ownKeys: () => Object.keys(this.memory.pose),
    getOwnPropertyDescriptor: (_, field: string) =>
      Object.hasOwn(this.memory.pose, field)
        ? { value: this.read(field), writable: true, enumerable: true, configurable: true }
        : undefined,
  });
  /** What each field that was written held before. */
  private readonly found = new Map<string, unknown>();
  private memory: Memory;

  constructor(
    private readonly troupe: Troupe<Target, Art>,
    private object: Target | undefined,
    private readonly node: SceneNode,
    private readonly origin: Position,
  ) {
    this.memory = memoryOf(object!);
  }

  /** Lets go of an object that has been destroyed. */
  isAlive(): boolean {
    if (this.object && this.troupe.driver.isDestroyed(this.object)) this.release();
    return !!this.object;
  }

  /** Gives the object back what it had before the first write. */
  revert(): void {
    for (const [field, value] of this.found)
      this.pose[field] = value !== undefined ? value : (this.node[field as "x"] ?? (field === "text" ? "" : 0));
  }

  /** From now on it keeps its last pose, so that a Follow stays where it was. */
  release(): void {
    this.object = undefined;
    this.memory = { pose: { ...this.memory.pose } };
  }

  private read(field: string): unknown {
    if (!this.isAlive()) return this.memory.pose[field];
    const object = this.object!;
    const { origin, memory } = this;
    const { driver, adopt } = this.troupe;
    const { placement } = driver;
    const { pose, built } = memory;
    switch (field) {
      case "x":
        return (pose.x = placement.x.get(object) - origin.x);
      case "y":
        return (pose.y = (placement.y.get(object) - origin.y) * driver.up + 0);
      case "visible":
        return this.isRemoved(object) ? pose.visible : placement.visible.get(object);
      case "removed":
        return this.isRemoved(object);
      case "children":
        return driver.childrenOf(object)?.flatMap((child) => (memoryOf(child).isPart ? [] : [adopt(child)]));
    }
    const accessor = accessorIn(placement, field) ?? (built ? undefined : accessorIn(driver.look, field));
    if (accessor) return accessor.get(object);
    if (built) return field in pose ? pose[field] : built.node[field as "x"];
    // No name is known for what the game put there. Null stands for it.
    if (field === "frame") return driver.art.get(object) === memory.givenArt ? pose.frame : null;
    if (field === "text") return this.template() ?? driver.text.get(object);
    return object[field as never];
  }

  private write(object: Target, field: string, value: unknown): void {
    const { origin, memory } = this;
    const { driver } = this.troupe;
    const { placement } = driver;
    const { pose, built } = memory;
    const accessor = accessorIn(placement, field);
    if (field === "x") placement.x.set(object, origin.x + (value as number));
    else if (field === "y") placement.y.set(object, origin.y + (value as number) * driver.up);
    else if (field === "visible") placement.visible.set(object, !!value && !this.isRemoved(object));
    else if (field === "removed") this.setRemoved(object, !!value);
    else if (accessor) accessor.set(object, value);
    else if (built) built.isStale ||= value !== pose[field];
    else if (field === "frame") this.setFrame(object, value as string | null);
    else return this.setLook(object, field, value);
    pose[field] = value;
  }

  /** A removed object is only hidden, so that a seek can bring it back. So can the game, by showing it. */
  private isRemoved(object: Target): boolean {
    return (this.memory.pose.removed &&= !this.troupe.driver.placement.visible.get(object));
  }

  private setRemoved(object: Target, removed: boolean): void {
    if (removed === this.isRemoved(object)) return;
    const { visible } = this.troupe.driver.placement;
    const { pose } = this.memory;
    if (removed) pose.visible = visible.get(object);
    visible.set(object, pose.visible && !removed);
  }

  private setFrame(object: Target, frame: string | null): void {
    if (frame === this.read("frame")) return;
    const { memory, troupe } = this;
    const { art } = troupe.driver;
    const shown = art.get(object);
    if (shown === undefined) return;
    if (shown !== memory.givenArt) memory.ownArt = shown;
    const found = frame === null ? (memory.ownArt as Art) : troupe.findArt(frame, object);
    if (found === undefined) warnOfFrame(frame!);
    else art.set(object, found);
    memory.givenArt = art.get(object);
  }

  /** Its text, if that has placeholders. */
  private template(): string | undefined {
    const text = (this.memory.pose.text as string | undefined) ?? this.node.text;
    return text?.includes("{") ? text : undefined;
  }

  private setLook(object: Target, field: string, value: unknown): void {
    const { node } = this;
    const { driver } = this.troupe;
    const { pose } = this.memory;
    const accessor = accessorIn(driver.look, field);
    pose[field] = value;
    if (accessor) accessor.set(object, value);
    // A Tween's property must not replace a method or a child of the engine's.
    else if (field !== "text" && typeof (object[field as never] ?? 0) === "number") Reflect.set(object, field, value);
    if (field === node.fillBy) driver.fill?.(object, Math.min(1, Math.max(0, value as number)));
    if (field === "text" || (!accessor && this.template())) driver.text.set(object, textOf(node, pose));
  }
}
