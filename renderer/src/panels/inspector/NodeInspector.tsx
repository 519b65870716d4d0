import type { SceneNode } from "@actionline/core";
import { type Field, NODE_FIELDS, type NodeKind } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { kindOf } from "../../edits/node-tree";
import { renameNode, replaceNode } from "../../edits/nodes";
import { tryCommit } from "../../state/document";
import { selectNode } from "../../state/selection";
import { TextField } from "../../ui/TextField";
import { type Binding, within } from "./binding";
import { ChoiceControl } from "./controls";
import { FieldRows } from "./FieldRows";
import { useFrameNames } from "./lists";
import { Row } from "./Row";
import { Why } from "./Why";

/** How the inspector shows fields whose definition gives only their rules. */
const SHOWN_AS: Record<string, Partial<Field>> = {
  rotation: { unit: "°" },
  skewX: { unit: "°" },
  skewY: { unit: "°" },
  scaleX: { unit: "×" },
  scaleY: { unit: "×" },
  anchorX: { fallback: 0.5 },
  anchorY: { fallback: 0.5 },
  color: { fallback: "#ffffff" },
  blend: { fallback: "normal" },
  ...Object.fromEntries(["x", "y", "width", "height", "cornerRadius", "fontSize"].map((key) => [key, { unit: "px" }])),
};

const fieldsNamed = (keys: string): Record<string, Field> =>
  Object.fromEntries((keys.match(/\w+/g) ?? []).map((key) => [key, { ...NODE_FIELDS[key]!, ...SHOWN_AS[key] }]));

const POSE = fieldsNamed("x y rotation scaleX scaleY skewX skewY opacity r g b visible");
const DRAWN = "anchorX anchorY flipX flipY blend";
const LOOKS: Record<NodeKind, Record<string, Field>> = {
  group: {},
  sprite: fieldsNamed(`width height ${DRAWN}`),
  rect: fieldsNamed(`color width height cornerRadius ${DRAWN}`),
  ellipse: fieldsNamed(`color width height ${DRAWN}`),
  text: fieldsNamed(`text color fontSize ${DRAWN}`),
};

export function NodeInspector({ node }: { node: SceneNode }): ReactElement {
  const { id } = node;
  const kind = kindOf(node);
  const frames = useFrameNames();
  const owner: Binding = {
    values: [node],
    edit: (change) => (doc) => replaceNode(doc, id, (old) => [change(old) as SceneNode]),
  };
  function rename(text: string): string | undefined {
    const refusal = tryCommit("Rename node", (doc) => renameNode(doc, id, text.trim()));
    if (!refusal) selectNode(text.trim());
    return refusal;
  }
  return (
    <>
      <h3 className="inspector-title">
        {id} <span className="quiet">{kind}</span>
      </h3>
      <Row label="Name">
        <TextField label="Name" value={id} onEnter={rename} />
      </Row>
      {kind === "sprite" && (
        <Row label="Frame">
          <ChoiceControl label="Frame" binding={within(owner, "frame")} choices={frames} none="none" />
        </Row>
      )}
      <Why node={id} />
      <h3 className="panel-title">Rest pose</h3>
      <FieldRows fields={POSE} owner={owner} />
      {kind !== "group" && <h3 className="panel-title">Look</h3>}
      <FieldRows fields={LOOKS[kind]} owner={owner} />
    </>
  );
}
