import type { Action, SceneNode, Track } from "@actionline/core";
import { KINDS } from "@actionline/core/scene";
import { frameNamed } from "../assets/assets";
import { withId } from "../blocks/blocks";
import { isParam, type ParamValue } from "../blocks/values";
import { clipOf, type Doc, withTracks } from "../doc";
import { nodeIndex } from "./node-tree";
import { updateNode } from "./nodes";

// A node's text or frame is bound to a parameter by a track that sets it at the start of the clip.

export type LookField = "text" | "frame";

function boundBy(action: Action, field: LookField): ParamValue | undefined {
  if (field === "text") return action.type === "SetText" && isParam(action.text) ? action.text : undefined;
  const isInstant = action.type === "Animate" && action.frames.length === 1 && action.frameDuration === 0;
  return isInstant && isParam(action.frames[0]) ? action.frames[0] : undefined;
}

const bindingTrack = (doc: Doc, id: string, field: LookField): Track | undefined =>
  clipOf(doc).tracks.find(({ target, action }) => target === id && boundBy(action, field));

export function lookOf(doc: Doc, node: SceneNode, field: LookField): ParamValue | string | undefined {
  const track = bindingTrack(doc, node.id, field);
  return track ? boundBy(track.action, field) : (node[field] ?? undefined);
}

/** Those of a new panel. They give way to its frame's, unless the animator has changed them. */
const NEW_BORDERS = KINDS.panel.fresh.slice;

const takesBordersOf = (doc: Doc, id: string, frame: unknown): boolean =>
  `${nodeIndex(doc.project.nodes).get(id)?.node.slice}` === `${NEW_BORDERS}` && !!frameNamed(doc, frame)?.slice;

export function withLook(doc: Doc, id: string, field: LookField, value: ParamValue | string | undefined): Doc {
  const old = bindingTrack(doc, id, field);
  const others = clipOf(doc).tracks.filter((track) => track !== old);
  const borders = field === "frame" && takesBordersOf(doc, id, value) && { slice: undefined };
  if (!isParam(value)) return updateNode(old ? withTracks(doc, others) : doc, id, { [field]: value, ...borders });
  const action: Action =
    field === "text" ? { type: "SetText", text: value } : { type: "Animate", frames: [value], frameDuration: 0 };
  // First, so that whatever else changes it at the start wins.
  return withTracks(doc, [{ target: id, action: withId(action) }, ...others]);
}
