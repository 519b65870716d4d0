import { bounded } from "../../compile/table.js";
import { type Actor, type Fields, findActor, indexNodes } from "../../model/actor.js";
import { isNested, refuse } from "../../model/fault.js";
import type { FullPose } from "../../model/pose.js";
import { type Clip, isIn, type Project } from "../../model/project.js";
import {
  CUSTOM,
  decode,
  PROPERTIES,
  type Property,
  poseFields,
  propertyOf,
  restingValue,
  type Strings,
  X,
  Y,
} from "../../model/properties.js";
import { unknownName } from "../../model/suggest.js";
import type { Binding, PoseBuffer } from "../binding.js";

// Each actor has a block of the buffer: its pose as the layers have mixed it, and then its rest pose.
// A number of the game's own has a block and a row to itself, so that no block ever has to grow or move.

/** From a mixed value to its rest value. */
export const REST = CUSTOM;
const BLOCK = 2 * REST;

const KNOWN = [...PROPERTIES.values()];

/** An engine rounds a position a little as it converts its units. */
export const MARGIN = 1e-6;

/** Reads an object's `x` and `y` into `point`. `Binding.read` would allocate for each, on every frame. */
export type ReadPosition<Target> = (target: Target, point: Float64Array) => void;

export const point = new Float64Array(2);

export interface PoseRow<Target> {
  readonly actor: Actor;
  readonly target: Target | undefined;
  /** As in a compiled clip's row. */
  readonly pose: number;
  readonly firstChannel: number;
  readonly endChannel: number;
  /** The properties that are written. The others are the game's. */
  driven: number;
  /** The properties that some clip has driven. */
  used: number;
  /** The rows of its numbers of the game's own. */
  customs: Map<string, PoseRow<Target>> | undefined;
}

const tweened = new WeakMap<Clip[], Set<string>>();

/** The properties that the clips' Tweens drive. */
function tweenedIn(clips: Clip[]): Set<string> {
  const names = tweened.get(clips) ?? new Set();
  if (tweened.has(clips)) return names;
  const visit = (part: unknown): void => {
    if (!isNested(part)) return;
    const { type, property } = part as Fields;
    if (type === "Tween" && typeof property === "string") names.add(property);
    for (const key in part) if (key !== "data") visit((part as Fields)[key]);
  };
  visit(clips);
  tweened.set(clips, names);
  return names;
}

/** An animator's rest pose and mixed pose, and their way to the game's objects. */
export class Poses<Target> implements PoseBuffer<Target> {
  readonly buffer: number[] = [];
  /** Those that a clip has used. */
  readonly rows: PoseRow<Target>[] = [];
  readonly targets: (Target | undefined)[] = [];
  properties: readonly Property[] = KNOWN;
  /** Two for each frame or text: the one at rest, and the one that a layer shows. */
  readonly strings: Strings = [];
  /** The objects hold what the buffer does, so any difference is the game's doing. */
  isWritten = true;
  /** Some row's `driven` has a property that no layer drives any more. */
  hasReleased = false;
  /** Every row, by its block. */
  readonly all: PoseRow<Target>[] = [];
  /** By a node's id, or by the object of a child that a Stagger found. */
  private readonly byKey = new Map<unknown, PoseRow<Target>>();

  constructor(
    readonly project: Project,
    readonly binding: Binding<Target>,
    private readonly readPosition: ReadPosition<Target>,
  ) {}

  /** Takes what these nodes' objects have now for their rest pose. */
  capture(ids: Iterable<string>): void {
    for (const id of ids) if (this.binding.find(id)) this.rowOf(this.actorOf(id));
  }

  actorOf(id: string): Actor {
    const { nodes } = this.project;
    return findActor(nodes, id) ?? refuse(unknownName("node", id, indexNodes(nodes).keys()));
  }

  /** `child` is the object of an actor that is no node of the file. */
  rowOf(actor: Actor, child?: object): PoseRow<Target> {
    const { binding, project } = this;
    let row = this.byKey.get(child ?? actor.id);
    if (row) return row;
    const object = child ?? binding.find(actor.id);
    row = this.addRow(actor, object && binding.attach(object, actor), 0, CUSTOM);
    this.byKey.set(child ?? actor.id, row);
    for (const property of KNOWN) if (isIn(project.version, property)) this.readRest(row, property);
    for (const name of object ? tweenedIn(project.clips) : []) {
      const property = propertyOf(name, project.version);
      if (property.index >= CUSTOM && Number.isFinite(binding.read(row.target!, name))) this.customRow(row, name);
    }
    return row;
  }

  private addRow(actor: Actor, target: Target | undefined, firstChannel: number, endChannel: number): PoseRow<Target> {
    const { buffer } = this;
    const pose = buffer.length - (firstChannel && CUSTOM);
    // The fraction makes the engine keep the list as raw doubles.
    for (let cell = 0; cell < BLOCK; cell++) buffer.push(0.5);
    const row = { actor, target, pose, firstChannel, endChannel, driven: 0, used: 0, customs: undefined };
    this.all.push(row);
    return row;
  }

  private customRow(owner: PoseRow<Target>, name: string): PoseRow<Target> {
    let row = owner.customs?.get(name);
    if (row) return row;
    const property = propertyOf(name, this.project.version);
    let channel = this.properties.findIndex((each) => each.name === name && each.index === CUSTOM);
    if (channel < 0) channel = (this.properties = [...this.properties, property]).length - 1;
    row = this.addRow(owner.actor, owner.target, channel, channel + 1);
    (owner.customs ??= new Map()).set(name, row);
    this.readRest(row, property);
    return row;
  }

  private liveValue({ actor, target }: Pick<PoseRow<Target>, "actor" | "target">, property: Property): unknown {
    return restingValue(property, actor.node, target && this.binding.read(target, property.name));
  }

  private readRest(row: PoseRow<Target>, property: Property): void {
    const value = this.liveValue(row, property);
    const cell = row.pose + property.index;
    this.buffer[cell] = this.buffer[cell + REST] =
      property.kind === "string" ? this.strings.push(value as string, null) - 2 : bounded(+(value as number));
  }

  /** The cell of a property that a clip drives or follows. */
  use(owner: PoseRow<Target>, name: string): number {
    const property = propertyOf(name, this.project.version);
    const row = property.index < CUSTOM ? owner : this.customRow(owner, name);
    const bit = 1 << property.index;
    if (!row.used) {
      this.rows.push(row);
      this.targets.push(row.target);
    }
    const cell = row.pose + property.index;
    row.used |= bit;
    // The game may have moved it since anything last looked.
    if (property.index <= Y && !(row.driven & bit)) {
      const live = this.liveValue(row, property) as number;
      if (Math.abs(live - this.buffer[cell + REST]!) > MARGIN) this.readRest(row, property);
    }
    return cell;
  }

  /** From now on the cell is written to its object. */
  drive(cell: number): void {
    const row = this.all[(cell / BLOCK) | 0]!;
    row.driven |= 1 << (cell - row.pose);
  }

  /** Moves the rest pose by as much as the game has moved the objects. True if it has moved any. */
  followGame(): boolean {
    const { rows, buffer } = this;
    let hasMoved = false;
    for (let index = 0; this.isWritten && index < rows.length; index++) {
      const { target, used, driven, pose } = rows[index]!;
      if (!(used & ((1 << X) | (1 << Y))) || !target) continue;
      this.readPosition(target, point);
      for (let axis = X; axis <= Y; axis++) {
        const live = point[axis]!;
        const cell = pose + axis;
        const distance = Math.abs(live - buffer[cell]!);
        if (!(distance > MARGIN && distance < Infinity)) continue;
        buffer[cell + REST] = driven & (1 << axis) ? buffer[cell + REST]! + (live - buffer[cell]!) : live;
        buffer[cell] = live;
        hasMoved = true;
      }
    }
    return hasMoved;
  }

  write(): void {
    this.binding.write(this);
    this.isWritten = true;
  }

  pose(id: string): FullPose {
    const { buffer, strings, project } = this;
    const row = this.byKey.get(id) ?? this.childNamed(id) ?? this.rowOf(this.actorOf(id));
    const pose = new Map<string, unknown>();
    const add = (each: PoseRow<Target>, property: Property): void => {
      const isOurs = !each.target || each.driven & (1 << property.index);
      const mixed = decode(property, buffer[each.pose + property.index]!, strings);
      pose.set(property.name, isOurs ? mixed : this.liveValue(each, property));
    };
    for (const name of poseFields(project.version)) add(row, propertyOf(name));
    for (const property of KNOWN) if (row.used & (1 << property.index)) add(row, property);
    for (const [name, custom] of row.customs ?? []) if (custom.used) add(custom, propertyOf(name, project.version));
    return Object.fromEntries(pose) as FullPose;
  }

  /** Of the children that a Stagger has given this id, the last. */
  private childNamed(id: string): PoseRow<Target> | undefined {
    return this.all.filter(({ actor, firstChannel }) => !actor.node && actor.id === id && !firstChannel).pop();
  }
}
