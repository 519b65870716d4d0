import { hasOwn } from "../model/builtins.js";
import type { FullPose } from "../model/pose.js";
import { isIn, type SceneNode, type Version } from "../model/project.js";
import { propertyOf } from "../model/properties.js";
import type { CopyEngine } from "./bound-copies.js";
import { showText, typedText } from "./bound-text.js";
import {
  type Accessor,
  type Driver,
  type Memory,
  memoryOf,
  type Placed,
  type Position,
  warnOfFrame,
  warnOnce,
} from "./driver.js";

/** How one engine's objects are reached, and where their frames come from. */
export interface ObjectAccess<Target extends object, Art> {
  driver: Driver<Target, Art>;
  findArt(frame: string, object: Target): Art | undefined;
  copies?(): CopyEngine<Target>;
}

const accessorIn = <Target>(table: object, field: string): Accessor<Target, unknown> | undefined =>
  hasOwn(table, field) ? table[field as never] : undefined;

/** An engine's object, read and written by the names and in the units of a pose. */
export class BoundObject<Target extends object, Art> implements Placed {
  readonly memory: Memory;
  originX: number;
  originY: number;
  readonly driver: Driver<Target, Art>;
  /** As last read, so that a Follow stays where it was once the object is gone. */
  private lastX: number | undefined = undefined;
  private lastY: number | undefined = undefined;

  constructor(
    private readonly access: ObjectAccess<Target, Art>,
    /** That of the file, which says what the name of a field means. */
    private version: Version,
    /** Undefined once it has been destroyed or let go. */
    public object: Target | undefined,
    private readonly node: SceneNode,
    { x, y }: Position,
  ) {
    this.memory = memoryOf(object ?? this);
    this.originX = x;
    this.originY = y;
    this.driver = access.driver;
  }

  /** After a reload, which may have changed the file's version, the stage's height or the object's parent. */
  rebase(version: Version, { x, y }: Position): void {
    this.version = version;
    this.originX = x;
    this.originY = y;
  }

  /** Lets go of an object that has been destroyed. */
  isAlive(): boolean {
    if (this.object && this.driver.isDestroyed(this.object)) this.object = undefined;
    return !!this.object;
  }

  private placementOf(field: string): Accessor<Target, unknown> | undefined {
    const accessor = accessorIn<Target>(this.driver.placement, field);
    return accessor && isIn(this.version, propertyOf(field)) ? accessor : undefined;
  }

  read(field: string): unknown {
    if (!this.isAlive()) return field === "x" ? this.lastX : field === "y" ? this.lastY : undefined;
    const object = this.object!;
    const { memory, driver } = this;
    const { placement } = driver;
    switch (field) {
      case "x":
        return (this.lastX = placement.x.get(object) - this.originX);
      case "y":
        return (this.lastY = (placement.y.get(object) - this.originY) * driver.up + 0);
      case "rotation":
        return placement.rotation.get(object);
      case "scaleX":
        return placement.scaleX.get(object);
      case "scaleY":
        return placement.scaleY.get(object);
      case "opacity":
        return placement.opacity.get(object);
      case "visible":
        return this.isRemoved(object) ? memory.pose.visible : placement.visible.get(object);
      case "removed":
        return this.isRemoved(object);
    }
    const { built } = memory;
    const accessor = this.placementOf(field) ?? (built ? undefined : accessorIn(driver.look, field));
    if (accessor) return accessor.get(object);
    if (built) return field in memory.pose ? memory.pose[field] : built.node[field as "x"];
    // No name is known for what the game put there. Null stands for it.
    if (field === "frame") return driver.art.get(object) === memory.givenArt ? memory.pose.frame : null;
    if (field === "text") return typedText(driver.text, object, this.node, memory);
    return object[field as never];
  }

  write(field: string, value: unknown): void {
    if (!this.isAlive()) return;
    const object = this.object!;
    const { memory, driver } = this;
    const { placement } = driver;
    const { pose, built } = memory;
    const accessor = this.placementOf(field);
    if (field === "x") placement.x.set(object, this.originX + (value as number));
    else if (field === "y") placement.y.set(object, this.originY + (value as number) * driver.up);
    else if (field === "visible") placement.visible.set(object, !!value && !this.isRemoved(object));
    else if (field === "removed") this.setRemoved(object, !!value);
    else if (accessor) accessor.set(object, value, built?.node ?? this.node);
    else if (built) built.isStale ||= value !== pose[field];
    else if (field === "frame") this.setFrame(object, value as string | null);
    else return this.setLook(object, field, value);
    pose[field] = value;
  }

  /** The object as a pose that a game can read and write. Plays do not go through it. */
  livePose(children: () => FullPose[] | undefined): FullPose {
    const { pose } = this.memory;
    const read = (field: string): unknown =>
      field === "children" ? children() : this.isAlive() ? this.read(field) : (this.read(field) ?? pose[field]);
    return new Proxy({} as FullPose, {
      get: (_, field) => (typeof field === "string" ? read(field) : undefined),
      set: (_, field: string, value) => {
        this.write(field, value);
        return true;
      },
      ownKeys: () => Object.keys(pose),
      getOwnPropertyDescriptor: (_, field: string) =>
        hasOwn(pose, field) ? { value: read(field), writable: true, enumerable: true, configurable: true } : undefined,
    });
  }

  /** A removed object is only hidden, so that a seek can bring it back. So can the game, by showing it. */
  private isRemoved(object: Target): boolean {
    return (this.memory.pose.removed &&= !this.driver.placement.visible.get(object));
  }

  private setRemoved(object: Target, removed: boolean): void {
    if (removed === this.isRemoved(object)) return;
    const { visible } = this.driver.placement;
    const { pose } = this.memory;
    if (removed) pose.visible = visible.get(object);
    if (removed && this.driver.remove) this.driver.remove(object);
    else visible.set(object, pose.visible && !removed);
  }

  private setFrame(object: Target, frame: string | null): void {
    if (frame === this.read("frame")) return;
    const { memory, access } = this;
    const { art } = access.driver;
    const shown = art.get(object);
    if (shown === undefined) return;
    if (shown !== memory.givenArt) memory.ownArt = shown;
    const found = frame === null ? (memory.ownArt as Art) : access.findArt(frame, object);
    if (found === undefined) warnOfFrame(frame!);
    else art.set(object, found);
    memory.givenArt = art.get(object);
  }

  private setLook(object: Target, field: string, value: unknown): void {
    const { node, memory, driver } = this;
    const { pose } = memory;
    const accessor = accessorIn(driver.look, field);
    const isSame = pose[field] === value;
    pose[field] = value;
    if (accessor) accessor.set(object, value);
    // A Tween's property must not replace a method or a child of the engine's.
    else if (field !== "text" && typeof (object[field as never] ?? 0) === "number") Reflect.set(object, field, value);
    if (field === "text" && value && !memory.wording)
      warnOnce(`a SetText does not show on the object that plays ${JSON.stringify(node.id)}, which holds no text`);
    if (field === node.fillBy) driver.fill?.(object, Math.min(1, Math.max(0, value as number)));
    const typed = (pose.text as string | undefined) ?? node.text;
    if (field !== "text" && (accessor || !typed?.includes("{"))) return;
    if (!isSame || driver.text.get(object) !== memory.said?.shown) showText(driver.text, object, node, memory, typed);
  }
}
