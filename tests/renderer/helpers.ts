import { idOf, walk } from "../../renderer/src/edits/blocks/blocks";
import { openDoc } from "../../renderer/src/edits/create";
import { clipOf } from "../../renderer/src/edits/doc";
import { boxOf } from "../../renderer/src/layout/rows";
import { outline } from "../outline";

/** A document whose clip has these tracks. A bare action is a track on "a". */
export function docOf(tracks, more = {}) {
  const list = [tracks].flat().map((each) => (each.action ? each : { target: "a", action: each }));
  return openDoc({
    format: "actionline",
    version: 1,
    nodes: [{ id: "a" }, { id: "b" }],
    clips: [{ name: "main", tracks: list }],
    ...more,
  });
}

export const blocksOf = (doc) => clipOf(doc).tracks.flatMap(({ action }) => [...walk(action)]);

export const id = (doc, type, nth = 0) => idOf(blocksOf(doc).filter((action) => action.type === type)[nth]);

export const box = (doc, type, nth) => boxOf(doc, id(doc, type, nth));

export const shape = (result) =>
  clipOf(Array.isArray(result) ? result[0] : result)
    .tracks.map(({ target, action }) => (target === "a" ? "" : `${target}: `) + outline(action))
    .join(" | ");

/** Without the editor's ids. */
export const plain = (value) => JSON.parse(JSON.stringify(value));
