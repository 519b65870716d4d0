import { count, number, seconds } from "../../../actions/fields.js";
import type { Action, AnimationFrame } from "../../../model/action.js";
import { tidy } from "../sum.js";
import { keeping } from "./blocks.js";
import { paramFor, termFor, valueFor } from "./numbers.js";
import type { Call, Reader } from "./reader.js";
import type { Range } from "./syntax.js";
import { formatted, literal } from "./text.js";
import {
  constantOf,
  fieldOf,
  type Known,
  MOST_ITEMS,
  NOTHING,
  numeric,
  stringOf,
  type Table,
  table,
  truthOf,
} from "./values.js";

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

const frameNamed = (name: Known | undefined): Table => table({ name }, "frame");

/** `SpriteFrame::create("walk.png", rect)` has no name, so it is called after its picture and its corner. */
function cutFrame([picture, rect]: Known[]): Table {
  const file =
    stringOf(picture) ?? (picture?.kind === "unknown" ? picture.args?.map(stringOf).find(Boolean) : undefined);
  const [x, y] = ["x", "y"].map((axis) => constantOf(fieldOf(rect, axis)));
  if (x === undefined || y === undefined) return frameNamed(undefined);
  const name = `${file?.replace(/^.*\//s, "") ?? "frame"}${x || y ? ` ${tidy(x)},${tidy(y)}` : ""}`;
  return table({ name: literal(name), isCut: numeric(1) }, "frame");
}

/** Cocos Lua's `display.newFrames("run%d.png", first, count, isReversed)`. */
function numberedFrames([pattern, first, count, isReversed]: Known[]): Known | undefined {
  const [start, length] = [constantOf(first), constantOf(count)];
  if (start === undefined || length === undefined || !(length <= MOST_ITEMS)) return undefined;
  const items = Array.from({ length }, (_, index) => frameNamed(formatted([pattern!, numeric(start + index)])));
  return { kind: "list", items: truthOf(isReversed) ? items.reverse() : items };
}

/** An Animation, one of its frames or a sprite frame. `name` is the class or function in lower case. */
export function animationPart(name: string, { args }: Call): Known | undefined {
  if (name === "newframes") return numberedFrames(args);
  if (name === "newanimation" && args.length > 3) {
    const frames = numberedFrames(args.toSpliced(-1));
    return frames && animation(frames, args.at(-1));
  }
  if (name === "newanimation" && !args[1] && args[0]?.kind === "list")
    return animation(args[0], numeric(1 / args[0].items.length));
  if (name === "animation" || name === "newanimation") return animation(args[0], args[1], args[2]);
  if (name === "animationframe") return table({ name: fieldOf(args[0], "name"), units: args[1] }, "frame");
  const isLookUp = /^(get|new|find)?(sprite)?frame(byname)?$/.test(name) && name !== "frame" && args.length === 1;
  if (!isLookUp) return name === "spriteframe" ? cutFrame(args) : undefined;
  const bare = stringOf(args[0])?.replace(/^#/, "");
  return frameNamed(bare === undefined ? args[0] : { kind: "literal", value: bare });
}

const SETTINGS: Record<string, string> = {
  setDelayPerUnit: "delay",
  setLoops: "loops",
  setRestoreOriginalFrame: "restores",
};

export function animationMethod(owner: Table, name: string, [value = NOTHING, delay]: Known[]): Known | undefined {
  const frames = owner.fields.get("frames");
  if (name === "clone") return { ...owner, fields: new Map(owner.fields) };
  if (/^(retain|release|autorelease)$/.test(name)) return owner;
  if (/^(setFrames|initWith\w+Frames)$/.test(name)) {
    for (const field of animation(value, delay).fields) owner.fields.set(...field);
    return NOTHING;
  }
  if (Object.hasOwn(SETTINGS, name)) owner.fields.set(SETTINGS[name]!, value);
  else if (!name.startsWith("addSpriteFrame") || frames?.kind !== "list") return undefined;
  else frames.items.push(name.includes("File") ? frameNamed(value) : value);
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
  const [term] = termFor(reader, { label: value.label, origin: "" }, `"${value.label}`).sum.terms.keys();
  return { param: paramFor(term!, fallback, source, reader) };
}

/** A parameter of its own, for text of which nothing is known. */
export const textParam = (label: string, fallback: string, source: Range, reader: Reader): { param: string } => ({
  param: paramFor({ label, origin: "" }, fallback, source, reader),
});

const frameParams = new WeakMap<Known, { param: string }>();

/** One parameter for a frame, however many Animates show it. */
function unnamedFrame(frame: Known, index: number, source: Range, reader: Reader): { param: string } {
  if (!frameParams.has(frame))
    frameParams.set(frame, textParam(`frames[${index}]`, `frame ${index + 1}`, source, reader));
  return frameParams.get(frame)!;
}

/** `source` makes the Animate again, where the call itself is more than that. */
export function animate({ syntax, args: [given], reader }: Call, source?: string): Action {
  const list = fieldOf(given, "frames");
  const items = list?.kind === "list" ? list.items : [];
  const frames = items.map((item, index): AnimationFrame | undefined => {
    // Several frames come of a loop that was counted, so the timing is known even where the names are not.
    const frame =
      textFor(fieldOf(item, "name"), syntax, reader) ??
      (items.length > 1 ? unnamedFrame(item, index, syntax, reader) : undefined);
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
  else if (items.some((item) => fieldOf(item, "isCut")))
    reader.guess(
      syntax,
      "its frames are cut from a picture, and are named here after their corners: written code looks them up by these names",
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
    ...(!isRead && keeping(syntax, reader, source)),
  };
  // The engine takes −1 for four thousand million.
  return isRead && isEndless ? { type: "RepeatForever", child: action } : action;
}
