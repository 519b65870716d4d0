import { sample } from "../math/sample.js";
import { type Actor, type Fields, type FrameNames, restingValue } from "../model/actor.js";
import { POSE_FIELDS } from "../model/pose.js";
import { work } from "./budget.js";
import { compile, sumOf } from "./compiler.js";
import { addsUp, type Lane } from "./lanes.js";
import { BASE, CHANGE, EASE, ORIGIN, SEGMENT, SPAN, Table, UNTIL } from "./table.js";

/** A property's value as a pose holds it. `code` is its index in POSE_FIELDS, or −1. */
export function decode(code: number, value: number, frames: FrameNames): unknown {
  if (code < 7) return value;
  if (code < 11) return value < 0 ? 0 : value > 255 ? 255 : value;
  return code === 14 ? frames.names[value] : value !== 0;
}

/** A channel's row is its current segment and then these. */
const VALUE = SEGMENT;
const ROW = SEGMENT + 1;

/** Every animated property of a clip, compiled. An actor's properties lie side by side. */
export class Channels {
  private readonly table = new Table();
  private readonly ranges = new Map<Actor, [first: number, end: number]>();
  private readonly objects: (Fields | undefined)[] = [];
  private readonly fields: string[] = [];
  private readonly codes: number[] = [];
  private readonly groups: number[] = [];
  private readonly starts: number[] = [];
  private rows = new Float64Array();
  /** The segments hold from this time on. */
  private shownAt = Infinity;

  constructor(private readonly frames: FrameNames) {}

  /** Compiles all of one actor's lanes. */
  add(actor: Actor, lanes: Map<string, Lane>): void {
    const { table, fields } = this;
    const first = fields.length;
    for (const { field, items, shakes } of lanes.values()) {
      work.steps = 0;
      let group = compile(table, items, addsUp(field));
      if (shakes) group = table.addCall(sumOf(table, [group, compile(table, shakes, true)]));
      fields.push(field);
      this.objects.push(actor.object);
      this.codes.push(POSE_FIELDS.indexOf(field));
      this.groups.push(group);
      this.starts.push(this.frames.encode(restingValue(actor, field)));
    }
    this.ranges.set(actor, [first, fields.length]);
  }

  /** Call after the last `add`. */
  seal(): void {
    this.table.resize();
    this.rows = new Float64Array(this.fields.length * ROW);
  }

  /** Any actor's number at any time. One that the clip does not drive is whatever the game has now. */
  numberAt(actor: Actor, field: string, time: number): number {
    for (let [i, end] = this.ranges.get(actor) ?? [0, 0]; i < end; i++) {
      if (this.fields[i] === field) return this.table.valueAt(this.groups[i]!, this.starts[i]!, time);
    }
    return restingValue(actor, field) as number;
  }

  /** The animated fields of an actor, as of the last `show`. */
  shownOn(actor: Actor): [string, unknown][] {
    const [first, end] = this.ranges.get(actor) ?? [0, 0];
    return this.fields
      .slice(first, end)
      .map((field, i) => [field, decode(this.codes[first + i]!, this.rows[(first + i) * ROW + VALUE]!, this.frames)]);
  }

  /** Evaluates every property at the clock's time, and writes those of bound objects. */
  show(clock: { time: number }): void {
    const { table, objects, codes, groups, starts, rows } = this;
    const { functions } = table;
    const { time } = clock;
    const onward = time >= this.shownAt;
    this.shownAt = Infinity;
    for (let i = 0, row = 0; i < codes.length; i++, row += ROW) {
      let value: number;
      if (onward && time < rows[row + UNTIL]!) {
        const change = rows[row + CHANGE]!;
        value = rows[row + BASE]!;
        if (change) {
          const ease = rows[row + EASE]! | 0;
          sample.u = (time - rows[row + ORIGIN]!) / rows[row + SPAN]!;
          if (ease) functions[ease]!(sample);
          value += change * sample.u;
        }
      } else {
        work.steps = 0;
        sample.time = time;
        sample.value = starts[i]!;
        table.evaluate(groups[i]!, rows, row);
        value = sample.value;
      }
      rows[row + VALUE] = value;
      const object = objects[i];
      if (!object) continue;
      const code = codes[i]!;
      const level = value < 0 ? 0 : value > 255 ? 255 : value;
      // A store to a fixed name is several times faster than one to a computed name, and allocates nothing.
      if (code === 0) object.x = value;
      else if (code === 1) object.y = value;
      else if (code === 2) object.rotation = value;
      else if (code === 3) object.scaleX = value;
      else if (code === 4) object.scaleY = value;
      else if (code === 7) object.opacity = level;
      else if (code === 5) object.skewX = value;
      else if (code === 6) object.skewY = value;
      else if (code === 8) object.r = level;
      else if (code === 9) object.g = level;
      else if (code === 10) object.b = level;
      else object[this.fields[i]!] = decode(code, value, this.frames);
    }
    this.shownAt = time;
  }
}
