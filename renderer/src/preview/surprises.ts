import type { Project } from "@actionline/core";
import { infoOf } from "../edits/blocks/blocks";
import { runName, runsOf } from "../edits/clips/runs";
import { type NodeEntry, nodeIndex } from "../edits/nodes/node-tree";
import { sameItems } from "../edits/same";
import { quotedList } from "../edits/tell";
import { textUnitOf } from "../edits/texts/text-options";
import { type MotionChange, motionChanges } from "./motion-changes";

// The rule for edits of structure: whatever one would change in any clip is put into words, to be shown before it is made.

export interface Surprises {
  /** What would play differently. */
  effects: string[];
  /** Why, and what would be lost. */
  reasons: string[];
  /** Copies that get the ranges of their originals, and their own numbers from them. That is no reason to ask. */
  drawingAnew: string[];
}

const ancestorsOf = (entry: NodeEntry | undefined): string[] =>
  entry?.parent ? [entry.parent.node.id, ...ancestorsOf(entry.parent)] : [];

function effectOf(alike: MotionChange[], isExplained: boolean): string {
  const { clip, only, aspects, original } = alike[0]!;
  const distance = alike.reduce((most, change) => Math.max(most, change.distance), 0);
  const pixels = distance < 10 ? Number(distance.toPrecision(1)) : Math.round(distance);
  const what =
    only === "draws" && !(isExplained && aspects.size)
      ? "get other random numbers, from the same ranges"
      : aspects.has("place")
        ? `be up to ${pixels} px off`
        : aspects.has("shape")
          ? "turn or scale differently"
          : aspects.has("look")
            ? "differ in opacity, colour or what is shown"
            : "send other events, or send them at other times";
  // The list is cut short, so a node that is far more off than the rest comes first.
  const isFar = (change: MotionChange): number => +(change.distance > distance / 2);
  const nodes = quotedList(alike.toSorted((a, b) => isFar(b) - isFar(a)).map(({ node }) => node));
  const who = original === undefined ? nodes : `the ${alike.length > 1 ? "copies" : "copy"} ${nodes}`;
  return `In the clip “${clip}”, ${who} would ${what}${only === "parameters" ? ", with other values for the parameters" : ""}.`;
}

function staggerReasons(before: Project, after: Project): string[] {
  const childrenIn = ({ nodes }: Project, id: string): string[] =>
    (nodeIndex(nodes).get(id)?.node.children ?? []).map((child) => child.id);
  return runsOf(before).flatMap((run) => {
    if (run.action.type !== "Stagger" || textUnitOf(run.action) || run.isOff || !nodeIndex(after.nodes).has(run.node))
      return [];
    const [old, now] = [childrenIn(before, run.node), childrenIn(after, run.node)];
    if (sameItems(old, now)) return [];
    const [lost, gained] = [old.filter((id) => !now.includes(id)), now.filter((id) => !old.includes(id))];
    const parts = [
      ...(lost.length ? [`no longer run on ${quotedList(lost)}`] : []),
      ...(gained.length ? [`run on ${quotedList(gained)}${lost.length ? "" : " too"}`] : []),
    ];
    return `${runName(run)} would ${parts.join(", and would ") || "take the children in their new order"}.`;
  });
}

/** Of the nodes that come to be inside an animated one, or cease to. */
function parentReasons(before: Project, after: Project): string[] {
  const [oldNodes, newNodes] = [nodeIndex(before.nodes), nodeIndex(after.nodes)];
  const isCarried = (property: string): boolean => !["frame", "text", "flipX", "flipY", "drawOrder"].includes(property);
  const animated = new Set(
    runsOf(before).flatMap(({ action, node, isOff }) =>
      !isOff && Object.keys(infoOf(action).drives ?? {}).some(isCarried) ? node : [],
    ),
  );
  const byEnding = new Map<string, string[]>();
  for (const [id, entry] of newNodes) {
    const old = oldNodes.get(id);
    if (!old || old.parent?.node.id === entry.parent?.node.id) continue;
    const [was, is] = [ancestorsOf(old), ancestorsOf(entry)];
    for (const [verb, list, others] of [
      ["no longer go along", was, is],
      ["go along", is, was],
    ] as const) {
      for (const parent of list.filter((each) => animated.has(each) && !others.includes(each))) {
        const ending = `would ${verb} with the animation of “${parent}”.`;
        byEnding.set(ending, [...(byEnding.get(ending) ?? []), id]);
      }
    }
  }
  return [...byEnding].map(([ending, ids]) => `${quotedList(ids)} ${ending}`);
}

/** A draw order counts only among siblings, so under another parent it means something else. */
function orderReasons(before: Project, after: Project): string[] {
  const oldNodes = nodeIndex(before.nodes);
  const moved = [...nodeIndex(after.nodes)].filter(
    ([id, { parent }]) => oldNodes.has(id) && oldNodes.get(id)!.parent?.node.id !== parent?.node.id,
  );
  if (!moved.length) return [];
  const reordered = new Set(
    runsOf(before).flatMap(({ action, node, isOff }) => (!isOff && infoOf(action).drives?.drawOrder ? node : [])),
  );
  const ids = moved.flatMap(([id, { node }]) => (node.drawOrder || reordered.has(id) ? id : []));
  return ids.length
    ? [`The draw order of ${quotedList(ids)} would count among other siblings, and against another parent.`]
    : [];
}

/** `told` is what the edit itself said it cannot keep. */
export function surprisesOf(
  before: Project,
  after: Project,
  told: string[],
  copies?: ReadonlyMap<string, string>,
): Surprises {
  const { changes, unplayable } = motionChanges(before, after, copies);
  const isOwnDraw = ({ original, only }: MotionChange): boolean => original !== undefined && only === "draws";
  const unwanted = changes.filter((change) => !isOwnDraw(change));
  const alike = new Map<string, MotionChange[]>();
  const byKey = new Map(unwanted.map((change) => [JSON.stringify([change.clip, change.node]), change]));
  for (const change of unwanted) {
    const { clip, node, only, aspects, original } = change;
    const lead = (["place", "shape", "look"] as const).find((aspect) => aspects.has(aspect));
    // Children go along with their parent, which goes without saying.
    const isCause = (id: string): boolean => {
      const outer = byKey.get(JSON.stringify([clip, id]))?.aspects;
      return !!lead && !!outer && (outer.has(lead) || (lead === "place" && outer.has("shape")));
    };
    if (ancestorsOf(nodeIndex(after.nodes).get(node)).some(isCause)) continue;
    const key = JSON.stringify([clip, only, only === "draws" || lead, original === undefined]);
    (alike.get(key) ?? alike.set(key, []).get(key)!).push(change);
  }
  const reasons = [
    ...told,
    ...(unwanted.length ? staggerReasons(before, after) : []),
    ...parentReasons(before, after),
    ...orderReasons(before, after),
    ...unplayable.map((clip) => `“${clip}” could not be played through, so it is not known whether it would change.`),
  ];
  return {
    effects: [...alike.values()].map((list) => effectOf(list, told.length > 0)),
    reasons: [...new Set(reasons)],
    drawingAnew: [...new Set(changes.filter(isOwnDraw).map(({ node }) => node))],
  };
}

export const isSurprising = ({ effects, reasons }: Surprises): boolean => effects.length + reasons.length > 0;
