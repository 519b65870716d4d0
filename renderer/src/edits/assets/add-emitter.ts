import type { Emitter } from "@actionline/core/atlas";
import { withNewIds } from "../blocks/blocks";
import { insert } from "../blocks/insert";
import { newNode } from "../create";
import { type Doc, unusedName } from "../doc";
import { familyOf, nodeIndex } from "../nodes/node-tree";
import { addNode } from "../nodes/nodes";
import { parked } from "../nodes/templates";
import { addAsset, stemOf } from "./assets";
import type { MediaFile } from "./import";

export interface EmitterFile {
  name: string;
  emitter: Emitter;
  texture: MediaFile | undefined;
}

/** Adds a node that runs a particle file's Emit: at a point of the stage, or in its middle. */
export function addEmitter(start: Doc, file: EmitterFile, at?: { x: number; y: number }): [Doc, string] {
  const { name, emitter, texture } = file;
  const [withArt, frame] = texture ? addAsset(start, texture.name, texture.uri) : [start];
  const [doc, id] = addNode(withArt, {
    ...newNode(start.project, "group", stemOf(name) || "particles"),
    ...(at && { x: Math.round(at.x), y: Math.round(at.y) }),
  });
  const taken = new Set(nodeIndex(doc.project.nodes).keys());
  for (;;) {
    const { template, action } = emitter.build(unusedName(`${id} particle`, taken), frame);
    if (!familyOf(template).some((each) => taken.has(each)))
      return [
        insert(addNode(doc, parked(doc.project, template))[0], { kind: "track", node: id, offset: 0 }, [
          withNewIds(action),
        ]),
        id,
      ];
    taken.add(template.id);
  }
}
