import { lookUp } from "../names.js";
import { isNode, nodeOf } from "./nodes.js";
import { partOf } from "./numbers.js";
import { poseFields } from "./properties.js";
import type { Call, Reader } from "./reader.js";
import { addSettings } from "./settings.js";
import type { Range } from "./syntax.js";
import {
  constantOf,
  fieldOf,
  isNothing,
  type Known,
  numeric,
  stringOf,
  table,
  truthOf,
  type Unknown,
} from "./values.js";

// Every way to set a pose is turned into Creator's properties first: `setPosition(1, 2)` is `position = {x: 1, y: 2}`.

type Properties = Record<string, Known | undefined>;
type Setter = (args: Known[], reader: Reader) => Properties;

const [YES, NO]: Known[] = [true, false].map((value) => ({ kind: "literal", value }));

const one =
  (property: string): Setter =>
  ([value]) => ({ [property]: value });

/** For a point that may be given as its parts. */
const point =
  (property: string, first = "x", second = "y"): Setter =>
  ([a, b]) => ({ [property]: isNothing(b) ? a : table({ [first]: a, [second]: b }) });

const SETTERS: Record<string, Setter> = {
  setPosition: point("position"),
  setPosition3D: point("position"),
  setWorldPosition: point("worldPosition"),
  setPositionX: one("x"),
  setPositionY: one("y"),
  setRotation: one("rotation"),
  setRotation3D: ([angles], reader) => ({ rotation: partOf(angles, "z", reader) }),
  setRotationFromEuler: ([x, y, z]) => ({ eulerAngles: z ? table({ x, y, z }) : x }),
  setScale: point("scale"),
  setScaleX: one("scaleX"),
  setScaleY: one("scaleY"),
  setSkewX: one("skewX"),
  setSkewY: one("skewY"),
  setOpacity: one("opacity"),
  setColor: one("color"),
  setVisible: one("visible"),
  setFlippedX: one("flipX"),
  setFlippedY: one("flipY"),
  setFlipX: one("flipX"),
  setFlipY: one("flipY"),
  setLocalZOrder: one("drawOrder"),
  setZOrder: one("drawOrder"),
  setSiblingIndex: one("drawOrder"),
  setString: one("string"),
  setSpriteFrame: one("frame"),
  setDisplayFrame: one("frame"),
  initWithSpriteFrame: one("frame"),
  initWithSpriteFrameName: one("frame"),
  setPercentage: one("percentage"),
  setContentSize: point("contentSize", "width", "height"),
};

/** The short methods that Cocos Lua and quick-cocos add to every node. */
const LUA_SETTERS: Record<string, Setter> = {
  move: point("position"),
  pos: point("position"),
  align: ([, ...rest], reader) => point("position")(rest, reader),
  center: (_, { stage }) => ({ x: numeric(stage.width / 2), y: numeric(stage.height / 2) }),
  rotate: one("rotation"),
  rotation: one("rotation"),
  scale: one("scale"),
  opacity: one("opacity"),
  zorder: one("drawOrder"),
  flipX: one("flipX"),
  flipY: one("flipY"),
  show: (args) => (args.length ? {} : { visible: YES }),
  hide: (args) => (args.length ? {} : { visible: NO }),
};

const RENAMED: Record<string, string> = {
  flippedX: "flipX",
  flippedY: "flipY",
  zIndex: "drawOrder",
  spriteFrame: "frame",
};

const OF_A_POSE =
  /^([xy]|(worldP|p)osition|rotation|angle|eulerAngles|scale[XY]?|skew[XY]|opacity|color|visible|active|flip[XY]|drawOrder|string|frame)$/;

/** Properties that hardly anything but a node has. */
const OF_A_NODE = /^(opacity|active|visible|zIndex)$/;

/** Methods and properties that change how a node looks or moves, and have no block. */
const UNPLAYED =
  /^(set)?(anchor(Point|X|Y)?|rotation(Skew)?[XY]|rotationQuat|normalizedPosition|position(Normalized|Percent|Z)|texture(Rect)?|world(Scale|Rotation)|globalZOrder)$|^(loadTexture|pause(SchedulerAndActions|AllActions)?)$/i;

function noteUnplayed(owner: Unknown, name: string, values: Known[], source: Range, reader: Reader): void {
  if (!UNPLAYED.test(name) || owner.made) return;
  const parts = values.flatMap((value) =>
    value.kind === "record" ? [fieldOf(value, "x"), fieldOf(value, "y")] : value,
  );
  const isAtRest = (part: Known | undefined): boolean => constantOf(part) === (/anchor/i.test(name) ? 0.5 : 0);
  const isMiddle = values[0]?.kind === "unknown" && /ANCHOR_MIDDLE$/.test(values[0].label);
  if (!isMiddle && !(parts.length && parts.every(isAtRest)))
    reader.draft.effects.unplayed.push([nodeOf(owner, reader), source]);
}

/** False if nothing of a pose is among `properties`. */
function write(owner: Unknown, properties: Properties, isOfNode: boolean, source: Range, reader: Reader): boolean {
  const entries = Object.entries(properties);
  const wanted = entries.filter(([name, value]) => value && (OF_A_POSE.test(name) || reader.tweened.has(name)));
  const fields = wanted.flatMap(([name, value]) =>
    poseFields(name, value!, source, reader).filter((entry): entry is [string, Known] => !!entry[1]),
  );
  if (!fields.length) return false;
  const { trace } = reader.draft.effects;
  if (trace && wanted.length < entries.length) trace.others++;
  if (owner.made) for (const field of fields) owner.made.pose.set(...field);
  else addSettings(nodeOf(owner, reader), fields, { source, isOfNode }, reader);
  return true;
}

/** `hero.opacity = 0`. */
export function setProperty(owner: Unknown, name: string, value: Known, source: Range, reader: Reader): boolean {
  const isOfNode = owner.path.includes("node") || (OF_A_NODE.test(name) && !/^(this|self)$/.test(owner.label));
  noteUnplayed(owner, name, [value], source, reader);
  // A game's own `frame` is more often a count.
  if (/^(frame|drawOrder)$/.test(name) || value.kind === "function") return false;
  const isWritten = write(owner, { [lookUp(RENAMED, name) ?? name]: value }, isOfNode, source, reader);
  return isWritten && (isOfNode || isNode(nodeOf(owner, reader), reader));
}

/** `hero->setOpacity(0)`, or `hero.attr({ opacity: 0 })`. False for any other method. */
export function callSetter(owner: Unknown, name: string, { args, syntax, reader }: Call): boolean {
  const [first] = args;
  noteUnplayed(owner, name, args, syntax, reader);
  if (name === "reorderChild" && first?.kind === "unknown")
    return write(first, { drawOrder: args[1] }, true, syntax, reader);
  if (name === "attr" && first?.kind === "record") {
    const properties = [...first.fields].map(([key, value]) => [lookUp(RENAMED, key) ?? key, value]);
    const others = properties.flatMap(([key]) => (OF_A_POSE.test(key as string) ? [] : [key]));
    if (others.length && isNode(nodeOf(owner, reader), reader))
      reader.skip(syntax, `no block sets its ${others.join(", ")}`);
    return write(owner, Object.fromEntries(properties), true, syntax, reader);
  }
  const isShort = reader.language === "lua" && !reader.pass.functions.has(name) && isSurelyNode(owner, reader);
  const setter = lookUp(SETTERS, name) ?? (isShort ? lookUp(LUA_SETTERS, name) : undefined);
  return !!setter && write(owner, setter(args, reader), true, syntax, reader);
}

/** Any object may have a `move` or a `show` of its own. */
export function isSurelyNode(owner: Unknown, reader: Reader): boolean {
  if (owner.made) return true;
  const id = nodeOf(owner, reader);
  return isNode(id, reader) || reader.draft.touched.has(id);
}

/** In a callback, notes the node that a method takes off the stage. True if a RemoveSelf does just what the call does. */
export function callRemover(owner: Unknown, name: string, { args, syntax, reader }: Call): boolean {
  const isOwn = /^(removeFromParent(AndCleanup)?|removeSelf|destroy)$/.test(name);
  const removed = isOwn ? owner : name === "removeChild" ? args[0] : undefined;
  if (!reader.draft.effects.trace || removed?.kind !== "unknown") return false;
  if (name === "destroy" && (reader.language !== "js" || /^(this|self)$/.test(owner.label))) return false;
  const id = nodeOf(removed, reader);
  if (!isNode(id, reader) && !/^(this|self)$/.test(id)) return false;
  addSettings(id, [["removed", YES!]], { source: syntax, isOfNode: true }, reader);
  return isOwn && name !== "destroy" && (!args[0] || truthOf(args[0]) === true);
}

/** The pose that a node has from its constructor. `path` leads to that, as `Sprite`, `createWithSpriteFrameName`. */
export function constructedPose(path: string[], [first, second, third]: Known[], reader: Reader): Map<string, Known> {
  const name = path.slice(-2).join(".");
  const pose: Properties = {};
  const sheetName = /^#(.+)/s.exec(stringOf(first) ?? "")?.[1];
  if (/Sprite\b/.test(name) && sheetName) pose.frame = { kind: "literal", value: sheetName };
  if (/WithSpriteFrame(Name)?$/.test(name)) pose.frame = stringOf(first) ? first : fieldOf(first, "name");
  if (/^display\.new(Sprite|Scale9Sprite)$/.test(name) && second && third && second.kind !== "record")
    Object.assign(pose, { x: second, y: third });
  if (/LayerColor\b|^display\.new(Color)?Layer$/.test(name) && fieldOf(first, "r"))
    for (const part of "rgba") pose[part === "a" ? "opacity" : part] = partOf(first, part, reader);
  if (!stringOf(pose.frame)) pose.frame = undefined;
  return table(pose).fields;
}
