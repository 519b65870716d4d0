import { type Action, createPlayer, type FullPose, type Project } from "@actionline/core";
import { DEFAULT_POSE } from "@actionline/core/authoring";
import { type Cause, traceValues } from "@actionline/core/lint";
import { newPose } from "@actionline/core/scene";
import { playOptionsOf } from "../../edits/texts/text-options";
import { lineageOf } from "../lineage";
import { narrowed } from "../narrow";
import { inputsOf, isTransform, onStage, sameValue } from "./on-stage";
import { blockNumbers, listBlocks } from "./portable";

// “Why is it here?”: how a property shows on the stage, and all that has a part in that.

export type Role = Cause["role"] | "muted";

/** The share of one node in the account. */
export interface Part<Block> {
  node: string;
  /** How it comes in: as the node asked about, as an ancestor, or as what a Follow follows. */
  relation: "own" | "ancestor" | "followed";
  /** Those of its properties that matter, with their values at the time. */
  values: [property: string, value: unknown][];
  causes: { block: Block; role: Role }[];
}

export interface Account<Block> {
  /** The node's own part comes first, and is always there. */
  parts: Part<Block>[];
  /** The value on the stage, if the ancestors make it another than the node's own. */
  onStage: unknown;
}

export interface WhyQuestion {
  /** With the tracks that are muted too. */
  project: Project;
  /** Their places in the first clip. */
  muted: number[];
  node: string;
  property: string;
  time: number;
}

type Input = [level: number, property: string];

/** The inputs that the value on the stage depends on. A parent's rotation is not one for a child that sits on its anchor. */
function inputsThatMatter(poses: FullPose[], rests: FullPose[], property: string): Input[] {
  const all = poses.flatMap((_, level) => inputsOf(property).map((key): Input => [level, key]));
  const others = all.filter(([level, key]) => level || key !== property);
  if (!isTransform(property)) return others;
  const shown = onStage(poses, property);
  let simplified = poses;
  return others.filter(([level, key]) => {
    const changed = (value: unknown): FullPose[] =>
      simplified.with(level, { ...simplified[level]!, [key]: value } as FullPose);
    const [nudged, rested] = [changed(Number(poses[level]![key]) + 7), changed(rests[level]![key])];
    const matters = [nudged, rested].some((each) => !sameValue(property, onStage(each, property), shown));
    // Each is put at rest for good, so that two which hide each other, such as two scales of 0, are not both left out.
    if (!matters) simplified = rested;
    return matters;
  });
}

export function accountOf({ project: whole, muted, node, property, time }: WhyQuestion): Account<number> {
  const lineage = lineageOf(whole, node).slice(0, inputsOf(property).length ? undefined : 1);
  const ids = lineage.map(({ id }) => id);
  const all = narrowed(whole, ids, [property, ...inputsOf(property)]);
  const numbers = all ? blockNumbers(all) : new Map<Action, number>();
  const [clip, ...rest] = all?.clips ?? [];
  const audible = all && {
    ...all,
    clips: [{ ...clip!, tracks: clip!.tracks.filter((_, index) => !muted.includes(index)) }, ...rest],
  };
  const player = audible && createPlayer(audible, { ...playOptionsOf(whole) });
  player?.seek(time);
  const rests = lineage.map((each) => newPose(each));
  const poses = ids.map((id, level) => player?.pose(id) ?? rests[level]!);
  const [playing, unmuted] = [audible, muted.length ? all : undefined].map(
    (each) => each && traceValues(each, clip!.name, time),
  );

  const parts = new Map<string, Part<number>>();
  const partOf = (id: string): Part<number> => {
    const relation = id === node ? "own" : ids.includes(id) ? "ancestor" : "followed";
    if (!parts.has(id)) parts.set(id, { node: id, relation, values: [], causes: [] });
    return parts.get(id)!;
  };
  const add = ({ action, node: id }: Cause, role: Role): void => {
    const [{ causes }, block] = [partOf(id), numbers.get(action)!];
    const known = causes.find((cause) => cause.block === block);
    if (!known) causes.push({ block, role });
    else if (known.role === "overridden" && role !== "muted") known.role = role;
  };
  const heard = new Set(audible ? listBlocks({ clips: [audible.clips[0]!] }) : []);
  for (const [level, key] of [[0, property] as Input, ...inputsThatMatter(poses, rests, property)]) {
    const [id, value] = [ids[level]!, poses[level]![key]];
    const causes = playing?.(id, key) ?? [];
    // A block of a sub-clip that also plays unmuted is in `causes`, and `add` keeps that role.
    const missed = (unmuted?.(id, key) ?? []).filter(({ action }) => !heard.has(action));
    const isAsked = !level && key === property;
    if (!isAsked && !causes.length && !missed.length && value === DEFAULT_POSE[key as "x"]) continue;
    partOf(id).values.push([key, value]);
    for (const cause of causes) add(cause, cause.role);
    for (const cause of missed) add(cause, "muted");
  }
  const shown = onStage(poses, property);
  const alone = property === "visible" ? poses[0]!.visible : onStage(poses.slice(0, 1), property);
  return { parts: [...parts.values()], onStage: sameValue(property, shown, alone) ? undefined : shown };
}
