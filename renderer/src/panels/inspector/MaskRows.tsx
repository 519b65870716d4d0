import type { SceneNode } from "@actionline/core";
import type { ReactElement } from "react";
import { withMask } from "../../edits/nodes/masks";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { updateNode } from "../../edits/nodes/nodes";
import { commit, useDocument } from "../../state/document";
import { type Binding, within } from "./binding";
import { CheckControl, ChoiceControl } from "./controls";
import { Row } from "./Row";

/** Picks the node that this one shows through. */
export function MaskRows({ node, owner }: { node: SceneNode; owner: Binding }): ReactElement {
  const index = nodeIndex(useDocument(({ committed }) => committed.project.nodes));
  const mask = index.get(node.mask!)?.node;
  const binding: Binding = {
    values: [node.mask],
    edit: (change) => owner.edit((old) => withMask(old as SceneNode, change(node.mask) as string | undefined)),
  };
  const draw = (isDrawn: boolean): boolean =>
    commit("Change Draw mask", (doc) => updateNode(doc, mask!.id, { visible: isDrawn ? undefined : false }));
  return (
    <>
      <Row label="Mask">
        <ChoiceControl
          label="Mask"
          binding={binding}
          choices={[...index.keys()].filter((id) => id !== node.id)}
          none="none"
        />
      </Row>
      {mask && (
        <>
          <Row label="Invert mask">
            <CheckControl label="Invert mask" binding={within(owner, "maskInverted")} fallback={false} />
          </Row>
          <Row label="Draw mask">
            <input
              type="checkbox"
              aria-label="Draw mask"
              checked={mask.visible !== false}
              onChange={({ target }) => draw(target.checked)}
            />
          </Row>
        </>
      )}
    </>
  );
}
