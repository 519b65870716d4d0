import { type Action, type ActionType, loadProject, type Project, type SceneNode, type Stage } from "@actionline/core";
import { DEFAULT_STAGE, type NodeKind, newAction } from "@actionline/core/authoring";
import { withBlockIds, withNewIds } from "./blocks";
import { clipOf, type Doc, Refusal } from "./doc";
import { nodeIndex } from "./node-tree";
import { reachOf } from "./reach";

export const DEFAULT_BACKGROUND = "#232a42";

export const stageOf = ({ stage }: Project): Stage => stage ?? DEFAULT_STAGE;

const LOOKS: Record<NodeKind, Partial<SceneNode>> = {
  rect: { width: 100, height: 100, cornerRadius: 16, color: "#6aa5ff" },
  ellipse: { width: 100, height: 100, color: "#ffa657" },
  text: { text: "Text", fontSize: 48, color: "#ffffff" },
  sprite: {},
  group: {},
};

export function newNode(project: Project, kind: NodeKind, id: string = kind): SceneNode {
  const { width, height } = stageOf(project);
  return { id, kind, x: width / 2, y: height / 2, ...LOOKS[kind] };
}

/** Reads a file's text for editing. */
export function openDoc(source: string | object): Doc {
  const project = withBlockIds(loadProject(source));
  return {
    project: project.clips.length ? project : { ...project, clips: [{ name: "main", tracks: [] }] },
    clipIndex: 0,
  };
}

/** It has one node, so that there is a row to drop the first block on. */
export function emptyDoc(): Doc {
  const project: Project = { format: "actionline", version: 1, stage: { ...DEFAULT_STAGE }, nodes: [], clips: [] };
  return openDoc({ ...project, nodes: [newNode(project, "rect", "box")] });
}

/** The clips that the current one can play without a cycle. */
export function playableClips(doc: Doc): string[] {
  const barred = new Set([clipOf(doc).name]);
  for (const name of barred) {
    for (const clip of doc.project.clips) {
      if (clip.tracks.some(({ action }) => reachOf(action).clips.includes(name))) barred.add(clip.name);
    }
  }
  return doc.project.clips.map(({ name }) => name).filter((name) => !barred.has(name));
}

/** A new block for a node, with numbers that do something visible from where the node is. */
export function newBlock(doc: Doc, type: ActionType, nodeId: string): Action {
  const nodes = nodeIndex(doc.project.nodes);
  const node = nodes.get(nodeId)?.node;
  const other = node?.children?.[0]?.id ?? [...nodes.keys()].find((id) => id !== nodeId);
  const clip = type === "Clip" ? playableClips(doc)[0] : "";
  if (clip === undefined) throw new Refusal("There is no other clip to play; add one with + above the ruler");
  if (type === "Follow" && other === undefined) throw new Refusal("There is no other node to follow");
  const action = newAction(type, { node: other ?? nodeId, clip, asset: "sound" });
  return withNewIds(
    /^(Move(To|From)|Place|(Jump|Bezier|CatmullRom|CardinalSpline)To)$/.test(type)
      ? moved(action, node?.x ?? 0, node?.y ?? 0)
      : action,
  );
}

/** A position action with plain numbers, with all of its points moved. */
function moved(action: Action, dx: number, dy: number): Action {
  const { x, y, c1, c2, points } = action as {
    x?: number;
    y?: number;
    c1?: number[];
    c2?: number[];
    points?: number[][];
  };
  const point = ([px = 0, py = 0]: number[]): number[] => [px + dx, py + dy];
  if (points) return { ...action, points: points.map(point) } as Action;
  return { ...action, x: x! + dx, y: y! + dy, ...(c1 && c2 && { c1: point(c1), c2: point(c2) }) } as Action;
}
