import { sample } from "../math/sample.js";
import { type Actor, type Fields, type FrameNames, restingValue } from "../model/actor.js";
import { POSE_FIELDS } from "../model/pose.js";
import { work } from "./budget.js";
import { Compiler, sumOf } from "./compiler.js";
import { addsUp, type Lanes } from "./lanes.js";
import { CALL, Table } from "./table.js";

/** A property's value as a pose holds it. `code` is its index in POSE_FIELDS, or −1. */
export function decode(code: number, value: number, frames: FrameNames): unknown {
  if (code < 7) return value;
  if (code < 11) return value < 0 ? 0 : value > 255 ? 255 : value;
  return code === 14 ? frames.names[value] : value !== 0;
}

/** Every animated property of a clip, compiled. An actor's properties lie side by side. */
export class Channels {
  private readonly table = new Table();
  private readonly firstOf = new Map<Actor, number>();
  private readonly counts: number[] = [];
  private readonly objects: (Fields | undefined)[] = [];
  private readonly fields: string[] = [];
  private readonly codes: Int8Array;
  private readonly groups: Int32Array;
  private readonly starts: Float64Array;
  private readonly values: Float64Array;

  constructor(
    lanes: Lanes,
    private readonly frames: FrameNames,
  ) {
    const { table } = this;
    const adding = new Compiler(table, true);
    const replacing = new Compiler(table, false);
    const groups: number[] = [];
    const starts: number[] = [];
    for (const [actor, fields] of lanes.byActor) {
      this.firstOf.set(actor, this.counts.length);
      this.counts.push(groups.length);
      this.objects.push(actor.object);
      for (const { field, items, overlay } of fields.values()) {
        work.steps = 0;
        let group = (addsUp(field) ? adding : replacing).compile(items);
        if (overlay) {
          const runs = sumOf(table, [group, adding.compile(overlay.items)]);
          group = table.add([{ start: 0, length: 0, code: CALL, gain: 1, shift: 0, runs }]);
        }
        groups.push(group);
        starts.push(frames.encode(restingValue(actor, field)));
        this.fields.push(field);
      }
    }
    this.counts.push(groups.length);
    table.trim();
    this.codes = Int8Array.from(this.fields, (field) => POSE_FIELDS.indexOf(field));
    this.groups = Int32Array.from(groups);
    this.starts = Float64Array.from(starts);
    this.values = this.starts.slice();
  }

  private range(actor: Actor): [number, number] {
    const index = this.firstOf.get(actor);
    return index === undefined ? [0, 0] : [this.counts[index]!, this.counts[index + 1]!];
  }

  /** Any actor's x or y. One that the clip does not move is wherever the game has it now. */
  positionOf(actor: Actor, field: string, time: number): number {
    for (let [i, end] = this.range(actor); i < end; i++) {
      if (this.fields[i] === field) return this.table.valueAt(this.groups[i]!, this.starts[i]!, time);
    }
    return restingValue(actor, field) as number;
  }

  /** The animated fields of an actor, as of the last `show`. */
  entries(actor: Actor): [string, unknown][] {
    const [first, end] = this.range(actor);
    return this.fields
      .slice(first, end)
      .map((field, i) => [field, decode(this.codes[first + i]!, this.values[first + i]!, this.frames)]);
  }

  /** Evaluates every property at the clock's time, and writes those of bound objects. */
  show(clock: { time: number }): void {
    const { table, counts, objects, codes, groups, starts, values } = this;
    const { time } = clock;
    for (let actor = 0, i = 0; actor < objects.length; actor++) {
      const object = objects[actor];
      for (const end = counts[actor + 1]!; i < end; i++) {
        work.steps = 0;
        sample.time = time;
        sample.value = starts[i]!;
        table.evaluate(groups[i]!);
        const { value } = sample;
        values[i] = value;
        if (!object) continue;
        // A store to a fixed name is several times faster than one to a computed name.
        switch (codes[i]) {
          case 0:
            object.x = value;
            break;
          case 1:
            object.y = value;
            break;
          case 2:
            object.rotation = value;
            break;
          case 3:
            object.scaleX = value;
            break;
          case 4:
            object.scaleY = value;
            break;
          case 7:
            object.opacity = value < 0 ? 0 : value > 255 ? 255 : value;
            break;
          default:
            object[this.fields[i]!] = decode(codes[i]!, value, this.frames);
        }
      }
    }
  }
}
