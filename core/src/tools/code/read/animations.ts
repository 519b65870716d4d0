import { count, number, seconds } from "../../../actions/fields.js";
import type { Action, AnimationFrame } from "../../../model/action.js";
import { keeping } from "./blocks.js";
import { paramFor, termFor, valueFor } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { constantOf, fieldOf, type Known, NOTHING, stringOf, type Table, table, truthOf } from "./values.js";

const animation = (frames: Known | undefined, delay?: Known, loops?: Known): Table =>
  table(
    {
      frames:
        frames?.kind === "list" ? { kind: "list", items: [...frames.items] } : (frames ?? { kind: "list", items: [] }),
      delay,
      loops,
    },
    "animation",
  );

/** An Animation, one of its frames or a sprite frame. `name` is the class or function in lower case. */
export function animationPart(name: string, { args }: Call): Known | undefined {
  if (name === "animation" || name === "newanimation") return animation(args[0], args[1], args[2]);
  if (name === "animationframe") return table({ name: fieldOf(args[0], "name"), units: args[1] }, "frame");
  const isLookUp = /^(get|new|find)?(sprite)?frame(byname)?$/.test(name) && name !== "frame" && args.length === 1;
  return isLookUp ? table({ name: args[0] }, "frame") : undefined;
}

const SETTINGS: Record<string, string> = {
  setDelayPerUnit: "delay",
  setLoops: "loops",
  setRestoreOriginalFrame: "restores",
};

export function animationMethod(owner: Table, name: string, [value = NOTHING]: Known[]): Known | undefined {
  const frames = owner.fields.get("frames");
  if (name === "clone") return { ...owner, fields: new Map(owner.fields) };
  if (Object.hasOwn(SETTINGS, name)) owner.fields.set(SETTINGS[name]!, value);
  else if (!name.startsWith("addSpriteFrame") || frames?.kind !== "list") return undefined;
  else frames.items.push(name.includes("File") ? table({ name: value }, "frame") : value);
  return NOTHING;
}

/** Text, or a parameter if it is an argument with text for a default. */
export function textFor(
  value: Known | undefined,
  source: Range,
  reader: Reader,
): string | { param: string } | undefined {
  const fallback = value?.kind === "unknown" ? stringOf(value.fallback) : undefined;
  if (value?.kind !== "unknown" || fallback === undefined) return stringOf(value);
  const [term] = termFor(reader, { label: `"${value.label}`, origin: "" }).sum.terms.keys();
  term!.label = value.label;
  return { param: paramFor(term!, fallback, source, reader) };
}

export function animate({ syntax, args: [given], reader }: Call): Action {
  const list = fieldOf(given, "frames");
  const frames = (list?.kind === "list" ? list.items : []).map((item): AnimationFrame | undefined => {
    const frame = textFor(fieldOf(item, "name"), syntax, reader);
    const units = fieldOf(item, "units");
    if (frame === undefined || !units || constantOf(units) === 1) return frame;
    return { frame, units: valueFor(units, number(1, { min: 0 }), syntax, reader) };
  });
  const [delay, loops] = [fieldOf(given, "delay"), fieldOf(given, "loops")];
  const isEndless = constantOf(loops)! < 0;
  const isRead = frames.length > 0 && frames.every((frame) => frame !== undefined);
  if (!isRead)
    reader.guess(
      syntax,
      `${reader.report.excerpt(syntax)} gets its frames elsewhere: it is an Animate that waits for them, and keeps its source`,
    );
  const action: Action = {
    type: "Animate",
    frames: isRead ? frames : [],
    frameDuration: delay ? valueFor(delay, seconds(0.1), syntax, reader) : 0.1,
    ...(isRead &&
      loops &&
      !isEndless &&
      constantOf(loops) !== 1 && { loops: valueFor(loops, count(1), syntax, reader) }),
    ...(truthOf(fieldOf(given, "restores")) && { restoreOriginalFrame: true }),
    ...(!isRead && keeping(syntax, reader)),
  };
  // The engine takes −1 for four thousand million.
  return isRead && isEndless ? { type: "RepeatForever", child: action } : action;
}
