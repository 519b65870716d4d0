import type { Action, ActionType, Params, Project, SceneNode, Stage } from "@actionline/core";
import {
  DEFAULT_STAGE,
  inNewestVersion,
  isSound,
  type NodeKind,
  newAction,
  openProject,
} from "@actionline/core/authoring";
import { KINDS } from "@actionline/core/scene";
import { frameNamed, stemOf } from "./assets/assets";
import { withLinksResolved } from "./assets/links";
import { withBlockIds, withNewIds } from "./blocks/blocks";
import { conditionOn } from "./blocks/conditions";
import { emitMaker } from "./blocks/new-emit";
import type { Maker } from "./blocks/place-new";
import { restingPlace, shiftedBy } from "./blocks/runner";
import { reachOf } from "./clips/reach";
import { clipOf, type Doc, Refusal, withClip } from "./doc";
import { nodeIndex } from "./nodes/node-tree";
import { addNode } from "./nodes/nodes";
import { shownNumbers } from "./texts/placeholders";

export { DEFAULT_BACKGROUND } from "@actionline/core/scene";

export const stageOf = ({ stage }: Project): Stage => stage ?? DEFAULT_STAGE;

export const gridSizeOf = ({ editor }: Project): number => editor?.gridSize ?? 16;

export function newNode(project: Project, kind: NodeKind, id: string = kind): SceneNode {
  const { width, height } = stageOf(project);
  return { id, kind, x: width / 2, y: height / 2, ...KINDS[kind].fresh };
}

/** Adds a sprite that shows a frame, or a panel if the frame has borders: at a point of the stage, or in its middle. */
export function addSprite(doc: Doc, frame: string, at?: { x: number; y: number }): [Doc, string] {
  const name = stemOf(frame).replace(/[\s_:-]*\d+$/, "") || "sprite";
  return addNode(doc, {
    ...newNode(doc.project, "sprite", name),
    ...(at && { x: Math.round(at.x), y: Math.round(at.y) }),
    ...(frameNamed(doc, frame)?.slice && { kind: "panel" }),
    frame,
  });
}

export const addText = (doc: Doc, look: Partial<SceneNode>): [Doc, string] =>
  addNode(doc, { ...newNode(doc.project, "text", "text"), ...look });

/**
 * Reads a file's text for editing. `folder` is where the file is, if paths from there can be read.
 * A document is always of the newest version, and is written in the oldest that holds it.
 */
export function openDoc(source: string | object, folder?: string): Doc {
  const loaded = inNewestVersion(openProject(source));
  const project = withBlockIds(folder === undefined ? loaded : withLinksResolved(loaded, folder));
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

/** What a new If tests in a clip that has no parameter yet. */
const FIRST_PARAMS: Params = { show: 1 };

const paramsToTest = (doc: Doc): Params =>
  Object.keys(clipOf(doc).params ?? {}).length ? clipOf(doc).params! : FIRST_PARAMS;

/** Makes new blocks of a type, and first gives the clip what they need. */
export const blockMaker = (type: ActionType): Maker =>
  type === "Emit"
    ? emitMaker
    : Object.assign((doc: Doc, node: string) => newBlock(doc, type, node), {
        prepare: (doc: Doc) => (type === "If" ? withClip(doc, { params: paramsToTest(doc) }) : doc),
      });

/** A new block for a node, with numbers that do something visible from where the node is. */
export function newBlock(doc: Doc, type: ActionType, nodeId: string): Action {
  const nodes = nodeIndex(doc.project.nodes);
  const node = nodes.get(nodeId)?.node;
  const other = node?.children?.[0]?.id ?? [...nodes.keys()].find((id) => id !== nodeId);
  const clip = type === "Clip" ? playableClips(doc)[0] : "";
  if (clip === undefined) throw new Refusal("There is no other clip to play; add one with + above the ruler");
  if (type === "Follow" && other === undefined) throw new Refusal("There is no other node to follow");
  const action = newAction(type, {
    node: other ?? nodeId,
    clip,
    asset: doc.project.assets?.find(isSound)?.id ?? "sound",
  });
  if (action.type === "If") {
    const params = paramsToTest(doc);
    const names = Object.keys(params);
    action.if = conditionOn(names.find((name) => typeof params[name] === "number") ?? names[0]!, params);
  }
  if (action.type === "Stagger" && node?.kind === "text" && !node.children?.length) action.over = "letters";
  const [property] = type === "Tween" && node ? shownNumbers(doc.project, node) : [];
  const shown = property !== undefined && { property, from: 0, to: property === node!.fillBy ? 1 : 100 };
  return withNewIds(shiftedBy({ ...action, ...shown } as Action, ...restingPlace(doc, nodeId)));
}
