import type { Row } from "../compile/compiled-clip.js";
import { type Actor, type Fields, findActor } from "../model/actor.js";
import { hasOwn } from "../model/builtins.js";
import type { Layout } from "../model/layout.js";
import type { Project } from "../model/project.js";
import {
  BLUE,
  bitOf,
  clampLevel,
  decode,
  GREEN,
  OPACITY,
  type Property,
  RED,
  ROTATION,
  SCALE_X,
  SCALE_Y,
  SKEW_X,
  SKEW_Y,
  type Strings,
  VISIBLE,
  X,
  Y,
} from "../model/properties.js";
import type { Speaker, Wording } from "../model/wording.js";
import { pinObject } from "./pins.js";

/** The poses of one play, as a binding reads them. */
export interface PoseBuffer<Target> {
  readonly rows: readonly Pick<Row, "pose" | "driven" | "firstChannel" | "endChannel">[];
  /** By channel. */
  readonly properties: readonly Property[];
  /** By row, for the actors that the game has an object for. */
  readonly targets: readonly (Target | undefined)[];
  readonly buffer: number[];
  readonly strings: Strings;
}

/** Joins a play to the game's objects. A `Target` is whatever the binding needs to reach one object quickly. */
export interface Binding<Target> extends Speaker {
  /** A clip has started, and its parameters are known. Without this, they reach `wording` when a text is asked for. */
  takeParams?(play: { giveParams(wording: Wording): void }): void;
  attach(object: object, actor: Actor): Target;
  /** In the units of a pose. */
  read(target: Target, name: string): unknown;
  write(poses: PoseBuffer<Target>): void;
  /** Moves and stretches the objects of pinned nodes. */
  pin?(nodes: Project["nodes"], layout: Layout): void;
}

/** For a play that is given its objects and its starting pose from outside. */
export const UNBOUND: Binding<never> = {
  find: () => undefined,
  childrenOf: () => undefined,
  attach: () => undefined as never,
  read: () => undefined,
  write() {},
};

/** Writes those of a row's numbers that have a bit in `fields`. A fixed name is several times faster than a computed one. */
export function writeNumbers(object: Fields, buffer: number[], pose: number, fields: number): void {
  if (fields & (1 << X)) object.x = buffer[pose + X];
  if (fields & (1 << Y)) object.y = buffer[pose + Y];
  if (fields & (1 << ROTATION)) object.rotation = buffer[pose + ROTATION];
  if (fields & (1 << SCALE_X)) object.scaleX = buffer[pose + SCALE_X];
  if (fields & (1 << SCALE_Y)) object.scaleY = buffer[pose + SCALE_Y];
  if (fields & (1 << SKEW_X)) object.skewX = buffer[pose + SKEW_X];
  if (fields & (1 << SKEW_Y)) object.skewY = buffer[pose + SKEW_Y];
  if (fields & (1 << OPACITY)) object.opacity = clampLevel(buffer[pose + OPACITY]!);
  if (fields & (1 << RED)) object.r = clampLevel(buffer[pose + RED]!);
  if (fields & (1 << GREEN)) object.g = clampLevel(buffer[pose + GREEN]!);
  if (fields & (1 << BLUE)) object.b = clampLevel(buffer[pose + BLUE]!);
}

/** For objects that have the fields of a pose. */
export class PlainBinding implements Binding<Fields> {
  wording: Wording | undefined = undefined;

  constructor(private readonly objects: Record<string, object | undefined> = {}) {}

  find(id: string): object | undefined {
    return hasOwn(this.objects, id) ? this.objects[id] : undefined;
  }

  childrenOf(object: object): unknown {
    return (object as Fields).children;
  }

  attach(object: object): Fields {
    return object as Fields;
  }

  read(object: Fields, name: string): unknown {
    return object[name];
  }

  pin(nodes: Project["nodes"], layout: Layout): void {
    for (const [id, object] of Object.entries(this.objects as Record<string, Fields | undefined>)) {
      const actor = findActor(nodes, id)!;
      if (object)
        pinObject(
          object,
          actor,
          layout.shiftOf(actor),
          (name) => object[name],
          (name, value) => (object[name] = value),
        );
    }
  }

  write({ rows, properties, targets, buffer, strings }: PoseBuffer<Fields>): void {
    for (let index = 0; index < rows.length; index++) {
      const object = targets[index];
      if (!object) continue;
      const row = rows[index]!;
      writeNumbers(object, buffer, row.pose, row.driven);
      if (!(row.driven >> VISIBLE)) continue;
      for (let channel = row.firstChannel; channel < row.endChannel; channel++) {
        const property = properties[channel]!;
        if (property.index >= VISIBLE && row.driven & bitOf(property))
          object[property.name] = decode(property, buffer[row.pose + property.index]!, strings);
      }
    }
  }
}
