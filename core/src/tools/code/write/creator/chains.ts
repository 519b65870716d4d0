import { add, subtract } from "../../sum.js";
import { type Amount, ZERO } from "../amount.js";
import { familyOf } from "../families.js";
import { setting } from "../settings.js";
import { keyOf, touchedBy } from "../spans.js";
import { delay, forever, group, isInstant, repeated, type Setting, type Step } from "../step.js";
import { isLoop } from "../traits.js";

// A tween has one target, and a node's opacity is on a component. Creator mixes up the targets of nested tweens,
// so a track is written as one chain for each target, which waits while the others' steps play.

/** A node, or its UIOpacity. */
export type Target = [node: string, part: "node" | "opacity"];

/** By the key of its target, what plays from a step's start. It ends with that target's last action. */
type Chains = Map<string, Step>;

const settingKey = ({ node, property }: Setting): string => keyOf(node, property === "opacity" ? property : "node");

function leafKey(step: Step, owner: string): string {
  // An event stops with its track.
  if (step.type === "Sound" || (step.type === "CallFunc" && step.text === undefined)) return keyOf(owner, "node");
  return keyOf(step.node, familyOf(step) === "Fade" ? "opacity" : "node");
}

function byKey<Item>(entries: [string, Item][]): [string, Item[]][] {
  const lists = new Map<string, Item[]>();
  for (const [key, item] of entries) if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  return [...lists];
}

function inSequence(step: Step, owner: string): [string, Step][] {
  const ends = new Map<string, Amount>();
  let start = ZERO;
  return step.parts.flatMap((part) => {
    const entries = [...chainsOf(part, owner)].flatMap(([key, chain]): [string, Step][] => {
      const wait = delay(step, subtract(start, ends.get(key) ?? ZERO));
      ends.set(key, add(start, chain.length));
      return [
        [key, wait],
        [key, chain],
      ];
    });
    start = add(start, part.length);
    return entries;
  });
}

function inLoop(step: Step, chain: Step): Step {
  const lap = group(step, "Sequence", [chain, delay(step, subtract(step.parts[0]!.length, chain.length))]);
  if (step.type === "Repeat") return repeated(step, lap, step.values.times!);
  return isInstant(lap) ? lap : forever(step, lap);
}

function chainsOf(step: Step, owner: string): Chains {
  const { type, parts, settings } = step;
  if (settings) {
    const lists = byKey(settings.map((each) => [settingKey(each), each]));
    return new Map(lists.map(([key, own]) => [key, setting(step, own)]));
  }
  if (isLoop(step)) return new Map([...chainsOf(parts[0]!, owner)].map(([key, chain]) => [key, inLoop(step, chain)]));
  if (type !== "Sequence" && type !== "Spawn")
    return new Map(type === "DelayTime" ? [] : [[leafKey(step, owner), step]]);
  const entries = type === "Spawn" ? parts.flatMap((part) => [...chainsOf(part, owner)]) : inSequence(step, owner);
  return new Map(byKey(entries).map(([key, own]) => [key, group(step, type, own)]));
}

/** A track's chains. The owner's comes last, so that its events find the others' work of that frame done. */
export function chainsOfTrack(step: Step, owner: string): [Target, Step][] {
  const isOwn = (key: string): number => +(key === keyOf(owner, "node"));
  return [...chainsOf(step, owner)]
    .sort(([a], [b]) => isOwn(a) - isOwn(b))
    .map(([key, chain]) => [JSON.parse(key) as Target, chain]);
}

/** The nodes that parallel steps move. Creator's own moves would overwrite each other there, where the editor's add up. */
export function movedInParallel(tracks: Step[]): Set<string> {
  const found = new Set<string>();
  const movedBy = (parts: Step[], isParallel: boolean): Set<string> => {
    const all = new Set<string>();
    for (const part of parts) {
      const placed = part.settings
        ?.filter(({ property }) => property === "x" || property === "y")
        .map(({ node }) => node);
      const own = placed ?? (touchedBy(part).includes("x") ? [part.node] : movedBy(part.parts, part.type === "Spawn"));
      for (const node of new Set(own)) {
        if (isParallel && all.has(node)) found.add(node);
        all.add(node);
      }
    }
    return all;
  };
  movedBy(tracks, true);
  return found;
}
