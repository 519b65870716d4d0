import { bounded } from "../../compile/table.js";
import { type Actor, type Fields, findActor, indexNodes } from "../../model/actor.js";
import { isNested, refuse } from "../../model/fault.js";
import type { Layout } from "../../model/layout.js";
import type { FullPose } from "../../model/pose.js";
import { type Clip, isIn, type Project } from "../../model/project.js";
import {
  CUSTOM,
  decode,
  PROPERTIES,
  type Property,
  propertyOf,
  restingValue,
  type Strings,
  X,
  Y,
} from "../../model/properties.js";
import { unknownName } from "../../model/suggest.js";
import type { Speaker, Wording } from "../../model/wording.js";
import type { Binding, PoseBuffer } from "../binding.js";
import { fieldsShown, restChange } from "../pins.js";

// Each actor has a block of the buffer: its pose as the layers have mixed it, and then its rest pose.
// A number of the game's own has a block and a row to itself, so that no block ever has to grow or move.

/** From a mixed value to its rest value. */
export const REST = CUSTOM;
const BLOCK = 2 * REST;

/** What a new cell holds. The fraction makes the engine keep the buffer as raw doubles. */
const UNREAD = 0.5;

const KNOWN = [...PROPERTIES.values()];

/** An engine rounds a position a little as it converts its units. */
export const MARGIN = 1e-6;

/** Reads an object's `x` and `y` into `point`. `Binding.read` would allocate for each, on every frame. */
export type ReadPosition<Target> = (target: Target, point: Float64Array) => void;

export const point = new Float64Array(2);

export interface PoseRow<Target> {
  actor: Actor;
  target: Target | undefined;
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

const withCustoms = <Target>(row: PoseRow<Target>): PoseRow<Target>[] => [row, ...(row.customs?.values() ?? [])];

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
export class Poses<Target> implements PoseBuffer<Target>, Speaker {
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
  layout: Layout | undefined = undefined;
  /** Every row, by its block. */
  readonly all: PoseRow<Target>[] = [];
  /** By a node's id, or by the object of a child that a Stagger found. */
  private readonly byKey = new Map<unknown, PoseRow<Target>>();
  /** The rows of children that have gone. */
  private spare: PoseRow<Target>[] | undefined = undefined;

  constructor(
    readonly project: Project,
    readonly binding: Binding<Target>,
    private readonly readPosition: ReadPosition<Target>,
  ) {}

  get wording(): Wording | undefined {
    return this.binding.wording;
  }

  find(id: string): object | undefined {
    return this.binding.find(id);
  }

  childrenOf(object: object): unknown {
    return this.binding.childrenOf(object);
  }

  poseOf(object: object): Fields {
    return this.binding.poseOf?.(object) ?? (object as Fields);
  }

  /** A clip starts from the rest pose, whatever the SetText of the one before it shows. */
  startingText(id: string): string | undefined {
    const row = this.byKey.get(id);
    const { index } = propertyOf("text");
    return row && row.driven & (1 << index) ? this.strings[this.buffer[row.pose + index + REST]!]! : undefined;
  }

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
    if (row) {
      // A child's id has its place in the list, which may have changed.
      row.actor = actor;
      return row;
    }
    const object = child ?? binding.find(actor.id);
    const target = object && binding.attach(object, actor);
    row = (child && this.spare?.pop()) || this.addRow(actor, target, 0, CUSTOM);
    this.give(row, actor, target);
    this.byKey.set(child ?? actor.id, row);
    for (const property of KNOWN) if (isIn(project.version, property)) this.readRest(row, property);
    for (const [name, custom] of row.customs ?? []) this.readRest(custom, propertyOf(name, project.version));
    for (const name of object ? tweenedIn(project.clips) : []) {
      const property = propertyOf(name, project.version);
      if (property.index >= CUSTOM && Number.isFinite(binding.read(target!, name))) this.customRow(row, name);
    }
    return row;
  }

  private give(owner: PoseRow<Target>, actor: Actor, target: Target | undefined): void {
    for (const row of withCustoms(owner)) {
      row.actor = actor;
      row.target = target;
      if (row.used) this.targets[this.rows.indexOf(row)] = target;
    }
  }

  /** Lets go of the children that a Stagger no longer finds, so that a list whose items come and go does not grow it. */
  forgetChildren(families: ReadonlyMap<Actor, unknown>, found: PoseRow<Target>[]): void {
    const parents = new Set(Array.from(families.keys(), ({ id }) => id));
    const kept = new Set(found);
    for (const [key, row] of this.byKey) {
      const { node, parent, part } = row.actor;
      if (node || part || kept.has(row) || !parents.has(parent!.id) || withCustoms(row).some(({ driven }) => driven))
        continue;
      this.byKey.delete(key);
      this.give(row, row.actor, undefined);
      (this.spare ??= []).push(row);
    }
  }

  private addRow(actor: Actor, target: Target | undefined, firstChannel: number, endChannel: number): PoseRow<Target> {
    const { buffer } = this;
    const pose = buffer.length - (firstChannel && CUSTOM);
    for (let cell = 0; cell < BLOCK; cell++) buffer.push(UNREAD);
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
    if (actor.part) return property.rest;
    const live = target ? this.binding.read(target, property.name) : this.layout?.restOf(actor, property.name);
    return restingValue(property, actor.node, live);
  }

  private readRest(row: PoseRow<Target>, property: Property): void {
    const { buffer, strings } = this;
    const value = this.liveValue(row, property);
    const cell = row.pose + property.index;
    let rest = buffer[cell + REST]!;
    if (property.kind !== "string") rest = bounded(+(value as number));
    else if (rest === UNREAD) rest = strings.push(value as string, null) - 2;
    else strings[rest] = value as string;
    buffer[cell] = buffer[cell + REST] = rest;
  }

  restOf(actor: Actor, property: Property): unknown {
    if (!actor.node) return property.rest;
    const owner = this.rowOf(actor);
    const row = property.index < CUSTOM ? owner : this.customRow(owner, property.name);
    return decode(property, this.buffer[row.pose + property.index + REST]!, this.strings);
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

  /** Puts into `into` what the game has given a field that no layer drives. */
  readUndriven(cell: number, into: number[]): void {
    const row = this.all[(cell / BLOCK) | 0]!;
    const index = cell - row.pose;
    if (row.driven & (1 << index) || !row.target) return;
    const property = this.properties[row.firstChannel || index]!;
    const live = this.liveValue(row, property);
    if (property.kind === "string") this.strings[(into[cell] = this.buffer[cell + REST]! + 1)] = live as string;
    else if (Math.abs(+(live as number) - into[cell]!) > MARGIN) into[cell] = bounded(+(live as number));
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
      const { target, used, driven, pose, actor } = rows[index]!;
      // A part of a text always rests in its laid-out place.
      if (!(used & ((1 << X) | (1 << Y))) || !target || actor.part) continue;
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

  /** Moves the rest pose, and the objects, to where another screen has them. */
  layOut(layout: Layout): void {
    const { buffer, project } = this;
    for (const row of this.all) {
      // `followGame` sees an object move, whether it is this animator that moves it or the scene that it is in.
      const properties = row.firstChannel ? [this.properties[row.firstChannel]!] : row.target ? [] : KNOWN.slice(0, 2);
      for (const property of properties) {
        const change = restChange(row.actor, property, this.layout, layout);
        buffer[row.pose + property.index]! += change;
        buffer[row.pose + property.index + REST]! += change;
      }
    }
    this.layout = layout;
    if (layout.screen) this.binding.pin?.(project.nodes, layout);
    this.followGame();
  }

  write(): void {
    this.binding.write(this);
    this.isWritten = true;
  }

  pose(id: string): FullPose {
    const { buffer, strings, project } = this;
    const row = this.byKey.get(id) ?? (/]$/.test(id) ? this.childNamed(id) : undefined) ?? this.rowOf(this.actorOf(id));
    const pose = new Map<string, unknown>();
    const add = (each: PoseRow<Target>, property: Property): void => {
      const isOurs = !each.target || each.driven & (1 << property.index);
      const mixed = decode(property, buffer[each.pose + property.index]!, strings);
      pose.set(property.name, isOurs ? mixed : this.liveValue(each, property));
    };
    for (const name of fieldsShown(project, row.actor, this.layout)) {
      const property = propertyOf(name);
      if (property.index < CUSTOM) add(row, property);
      else pose.set(name, this.liveValue(row, property));
    }
    for (const property of KNOWN) if (row.used & (1 << property.index)) add(row, property);
    for (const [name, custom] of row.customs ?? []) if (custom.used) add(custom, propertyOf(name, project.version));
    return Object.fromEntries(pose) as FullPose;
  }

  /** Of the children that a Stagger has given this id, one that is playing if there is any. */
  private childNamed(id: string): PoseRow<Target> | undefined {
    const rows = [...this.byKey.values()].filter(({ actor }) => actor.id === id);
    return rows.find(({ driven }) => driven) ?? rows[0];
  }
}
