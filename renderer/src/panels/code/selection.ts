import { type Action, type Clip, createPlayer, type SceneNode } from "@actionline/core";
import { type Caution, type Engine, writeCode } from "@actionline/core/code";
import { childrenOf, idOf, infoOf, isPause, series, wait, walk } from "../../edits/blocks/blocks";
import { blocksAsClip } from "../../edits/blocks/clipboard";
import { ancestorsOf, locate } from "../../edits/blocks/locate";
import type { Timed } from "../../edits/blocks/move";
import { nodeAt } from "../../edits/blocks/timing";
import { reachOf } from "../../edits/clips/reach";
import { clipOf, type Doc } from "../../edits/doc";
import { isStartingPose } from "../../edits/poses/starting-pose";
import { boxOf } from "../../layout/rows";

/** A node's pose in the preview. */
type PoseAt = (node: string, time: number) => Record<string, unknown>;

/** Far enough before a time for its instants not to have happened. */
const MOMENT = 1e-6;

/** What a container does to its content, other than say when it starts. */
const EFFECTS: Partial<Record<Action["type"], string>> = {
  Repeat: "repeats",
  RepeatForever: "repeats",
  Speed: "changes the speed of",
  ReverseTime: "reverses",
  Stagger: "gives several nodes",
  If: "decides whether to play",
};

const drivenBy = (action: Action): string[] =>
  action.type === "Tween" ? [action.property] : Object.keys(infoOf(action).drives ?? {});

const nodeOf = (doc: Doc, action: Action): string => nodeAt(locate(doc, idOf(action)));

const earliest = (blocks: Timed[]): number => blocks.reduce((first, { start }) => Math.min(first, start), Infinity);

function previewOf(doc: Doc): PoseAt {
  const player = createPlayer(doc.project, { clip: clipOf(doc).name, loop: false });
  return (node, time) => {
    player.seek(time);
    return { ...player.pose(node) };
  };
}

/** The parts of the clip's starting poses that `blocks` go on from, since nothing has changed them in between. */
function posesFor(doc: Doc, blocks: Timed[], poseAt: PoseAt): Timed[] {
  const selected = new Set(blocks.flatMap(({ action }) => [...walk(action)]));
  const poses = clipOf(doc).tracks.flatMap(({ action }) => [...walk(action)].filter(isStartingPose));
  return poses.flatMap((pose) => {
    const node = nodeOf(doc, pose);
    const start = boxOf(doc, idOf(pose))?.start;
    if (start === undefined || selected.has(pose) || pose.disabled) return [];
    const own = blocks.filter(({ action }) => nodeOf(doc, action) === node || reachOf(action).nodes.includes(node));
    const isNeeded = (property: string): boolean => {
      const time = earliest(own.filter(({ action }) => [...walk(action)].flatMap(drivenBy).includes(property)));
      if (time === Infinity || time < start - MOMENT) return false;
      return time < start + MOMENT || poseAt(node, start)[property] === poseAt(node, time - MOMENT)[property];
    };
    const children = pose.children.filter((child) => !selected.has(child) && drivenBy(child).some(isNeeded));
    return children.length ? [{ action: { ...pose, children }, start, end: start }] : [];
  });
}

/** What the preview does to `blocks` that their own code cannot. */
function cautionsFor(doc: Doc, blocks: Timed[]): Caution[] {
  const around = new Set(blocks.flatMap(({ action }) => ancestorsOf(locate(doc, idOf(action))).map((at) => at.action)));
  const cautions = [...around].flatMap((action) => {
    const effect = action.disabled ? "switches off" : (EFFECTS[action.type] ?? (action.ease && "eases"));
    const about = `${action.type} on ${JSON.stringify(nodeOf(doc, action))} ${effect} the selected blocks`;
    return effect ? [{ action, message: `${about}. It is not selected, so the code does not` }] : [];
  });
  const [first] = blocks;
  if (!first || !clipOf(doc).loop) return cautions;
  return [...cautions, { action: first.action, message: "The clip loops, and the code for a part of it plays once" }];
}

/** The nodes that have blocks besides `blocks` and starting poses. A pasted callback's actions, for one, are on other tracks. */
export function nodesLeftOut(doc: Doc, blocks: Timed[]): string[] {
  const selected = new Set(blocks.map(({ action }) => action));
  const leftIn = (action: Action): Action[] => {
    if (selected.has(action) || action.disabled || isPause(action) || isStartingPose(action)) return [];
    return "children" in action || "child" in action ? childrenOf(action).flatMap(leftIn) : [action];
  };
  return [...new Set(clipOf(doc).tracks.flatMap(({ action }) => leftIn(action).map((each) => nodeOf(doc, each))))];
}

/**
 * Code for selected blocks that plays as they do in the preview. It brings along the starting pose of what they drive,
 * and its nodes rest as they are when the first block starts, so that a caution can name what else the code relies on.
 */
export function writeSelection(doc: Doc, blocks: Timed[], engine: Engine): { code: string; cautions: Caution[] } {
  const { project } = doc;
  const whole = clipOf(doc);
  const chosen = new Set(blocks.map(({ action }) => action));
  if (whole.loop && whole.tracks.every(({ action }) => chosen.has(action))) return writeCode(project, [whole], engine);
  const origin = earliest(blocks);
  const poseAt = previewOf(doc);
  const poses = posesFor(doc, blocks, poseAt);
  const selected = blocksAsClip(doc, blocks);
  const posing = poses.map(({ action, start }) => ({
    target: nodeOf(doc, action),
    action: series([...wait(Math.max(0, start - origin)), action]),
  }));
  const clip: Clip = {
    ...selected,
    params: { ...blocksAsClip(doc, poses).params, ...selected.params },
    tracks: [...posing, ...selected.tracks],
  };
  const posed = (node: SceneNode): SceneNode => {
    const values = Object.entries(poseAt(node.id, origin - MOMENT)).map(([name, value]) => [
      name,
      typeof value === "number" ? Number(value.toFixed(2)) : value,
    ]);
    return { ...node, ...Object.fromEntries(values), children: node.children?.map(posed) };
  };
  const nodes = origin > MOMENT && origin < Infinity ? project.nodes.map(posed) : project.nodes;
  const { code, cautions } = writeCode({ ...project, nodes }, [clip], engine);
  return { code, cautions: [...cautionsFor(doc, blocks), ...cautions] };
}
