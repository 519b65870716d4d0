import type { Plan } from "../../actions/definition.js";
import { compileClip } from "../../compile/compile.js";
import { type Emitter, rowOf } from "../../compile/compiled-clip.js";
import { emit } from "../../compile/emit.js";
import { finishTime } from "../../compile/finish.js";
import type { Item } from "../../compile/item.js";
import type { Lane } from "../../compile/lanes.js";
import { timeInLap } from "../../math/time.js";
import { isLooping, type Project } from "../../model/project.js";
import { PlainBinding } from "../../play/binding.js";
import { newBudget } from "../../play/budget.js";
import { Instance } from "../../play/instance.js";
import { clipNamed } from "../../play/player.js";
import { castOf, previewLanguage } from "../authoring/texts.js";

/** A clip opened up for inspection. */
export interface Inspection {
  plans: Plan[];
  lanes: Lane[];
  emitters: readonly Emitter[];
  /** When RemoveSelf stops each track, where any does. */
  stops: number[];
  /** Of one lap, if it loops. */
  duration: number;
  loops: boolean;
  /** The time of the first lap that looks as `time` does. */
  firstLapTime(time: number): number;
  /** By then everything that ends has ended, and every loop has run a lap. */
  horizon: number;
  valueAt(lane: Lane, time: number): number;
  /** What one lap of a lane's loop makes of a start value by some time. */
  lapOf(lane: Lane, loop: Item): (from: number, time: number) => number;
}

/** Copies without the addresses that they have in the clip's own table. */
const unplaced = (items: Item[]): Item[] =>
  items.map((item) => ({ ...item, address: -1, items: unplaced(item.items) }));

/** All that is asked of one inspection shares one budget. */
export function inspect(project: Project, name: string): Inspection {
  const source = clipNamed(project, name);
  const budget = newBudget();
  let seen: Pick<Inspection, "plans" | "lanes" | "stops"> = { plans: [], lanes: [], stops: [] };
  const cast = castOf(project, { language: previewLanguage(project) });
  const clip = compileClip(project, source, cast, {
    params: source.params ?? {},
    seed: project.editor?.seed,
    inspect(plans, { byActor }, stops) {
      seen = { plans, lanes: [...byActor.values()].flatMap((byName) => [...byName.values()]), stops };
    },
  });
  const channels = new Map(seen.lanes.map((lane, channel) => [lane, channel]));
  const play = (played: typeof clip) =>
    new Instance(project, { clip: played, numbers: played, cast }, new PlainBinding(), budget);
  const instance = play(clip);
  const { duration } = clip;
  const loops = isLooping(project, source);
  return {
    ...seen,
    emitters: clip.emitters,
    duration,
    loops,
    firstLapTime: (time) => (loops && duration && duration < Infinity ? timeInLap(time, duration) : time),
    horizon: finishTime(clip, 0),
    valueAt(lane, time) {
      instance.now = time;
      instance.evaluateChannel(channels.get(lane)!);
      return instance.value;
    },
    lapOf({ actor, property }, loop) {
      const rows = [{ ...clip.rows[rowOf(clip, actor)]!, firstChannel: 0, endChannel: 1 }];
      const blocks = new Map([[0, loop.action]]);
      const alone = { ...clip, rows, properties: [property], blocks, table: [0], size: 0, overlaps: [], strings: [] };
      const address = emit(alone, unplaced(loop.items), !!property.additive);
      const lap = play(alone);
      return (from, time) => {
        lap.value = from;
        lap.time = time;
        lap.evaluate(address);
        return lap.value;
      };
    },
  };
}
