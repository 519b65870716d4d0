import type { SceneNode } from "@actionline/core";
import { type Field, NODE_FIELDS, type NodeKind } from "@actionline/core/authoring";
import { type Metrics, measure, newFigure, newPose, shownProperties } from "@actionline/core/scene";
import type { ReactElement } from "react";
import { patched } from "../../edits/doc";
import { type LookField, lookOf, withLook } from "../../edits/nodes/bound-look";
import { kindOf } from "../../edits/nodes/node-tree";
import { renameNode } from "../../edits/nodes/nodes";
import { editNode } from "../../edits/nodes/rest-pose";
import { useArt } from "../../state/art";
import { currentDoc, tryCommit } from "../../state/document";
import { selectNode } from "../../state/selection";
import { TextField } from "../../ui/TextField";
import { BindableText } from "./BindableText";
import { type Binding, within } from "./binding";
import { CheckControl, TextControl } from "./controls";
import { FieldRows } from "./FieldRows";
import { useFrameNames } from "./lists";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

/** How the inspector shows fields whose definition gives only their rules. */
const SHOWN_AS: Record<string, Partial<Field>> = {
  rotation: { unit: "°" },
  skewX: { unit: "°" },
  skewY: { unit: "°" },
  scaleX: { unit: "×" },
  scaleY: { unit: "×" },
  ...Object.fromEntries(["x", "y", "width", "height", "cornerRadius", "fontSize"].map((key) => [key, { unit: "px" }])),
};

const fieldsNamed = (keys: string): Record<string, Field> =>
  Object.fromEntries((keys.match(/\w+/g) ?? []).map((key) => [key, { ...NODE_FIELDS[key]!, ...SHOWN_AS[key] }]));

const POSE = fieldsNamed("x y rotation scaleX scaleY skewX skewY opacity r g b visible");
const DRAWN = "anchorX anchorY flipX flipY blend";
const LOOKS: Record<NodeKind, Record<string, Field>> = {
  group: fieldsNamed("width height anchorX anchorY"),
  sprite: fieldsNamed(`width height ${DRAWN}`),
  panel: fieldsNamed(`width height ${DRAWN}`),
  rect: fieldsNamed(`color width height cornerRadius ${DRAWN}`),
  ellipse: fieldsNamed(`color width height ${DRAWN}`),
  text: fieldsNamed(`color fontSize align ${DRAWN}`),
};
const FILL_SIDE = fieldsNamed("fillFrom");

/** Turning clipping on gives the group a box to clip to. */
function clipping({ values, edit }: Binding): Binding {
  const change = (old: SceneNode): SceneNode =>
    old.clipChildren
      ? patched(old, { clipChildren: undefined })
      : { ...old, width: old.width ?? 300, height: old.height ?? 200, clipChildren: true };
  return {
    values: values.map((node) => (node as SceneNode).clipChildren),
    edit: () => edit((old) => change(old as SceneNode)),
  };
}

/** Naming a fill's property starts it full, so that the node does not vanish. */
function filling({ values, edit }: Binding): Binding {
  const filled = (old: SceneNode, fillBy: unknown): SceneNode =>
    patched(
      old,
      typeof fillBy === "string"
        ? { fillBy, [fillBy]: Object.hasOwn(old, fillBy) ? old[fillBy as "x"] : 1 }
        : { fillBy: undefined },
    );
  return {
    values: values.map((node) => (node as SceneNode).fillBy),
    edit: (change) => edit((old) => filled(old as SceneNode, change(undefined))),
  };
}

function lookBinding(node: SceneNode, field: LookField): Binding {
  const value = lookOf(currentDoc(), node, field);
  return { values: [value], edit: (change) => (doc) => withLook(doc, node.id, field, change(value) as typeof value) };
}

function Borders({ owner, unset = [0, 0, 0, 0] }: { owner: Binding; unset: number[] | undefined }): ReactElement {
  const { values, edit } = within(owner, "slice");
  const slice: Binding = {
    values: values.map((each) => each ?? unset),
    edit: (change) => edit((old) => change(old ?? unset)),
  };
  const border = (side: string, index: number): ReactElement => (
    <NumberField
      label={`${side} border`}
      mark={side[0]!.toLowerCase()}
      field={{ unit: "px", min: 0 }}
      binding={within(slice, index)}
    />
  );
  return (
    <>
      <Row label="Borders">
        {border("Left", 0)}
        {border("Right", 2)}
      </Row>
      <Row label="">
        {border("Top", 1)}
        {border("Bottom", 3)}
      </Row>
    </>
  );
}

/** An anchor that is not set shows its frame's pivot. */
function withPivot(
  fields: Record<string, Field>,
  node: SceneNode,
  picture: Metrics | undefined,
): Record<string, Field> {
  if (!picture) return fields;
  const figure = newFigure(node, newPose(node));
  measure(figure, { get: () => picture });
  const anchor = (key: "anchorX" | "anchorY"): Field => ({ ...fields[key]!, fallback: figure[key] });
  return { ...fields, anchorX: anchor("anchorX"), anchorY: anchor("anchorY") };
}

function Look({ node, owner }: { node: SceneNode; owner: Binding }): ReactElement {
  const kind = kindOf(node);
  const picture = useArt(({ pictures }) => pictures.get(node.frame ?? ""));
  return (
    <>
      <h3 className="panel-title">Look</h3>
      {kind === "text" && (
        <Row label="Text">
          <BindableText label="Text" binding={lookBinding(node, "text")} fallback="" />
        </Row>
      )}
      {kind === "group" && (
        <Row label="Clip children">
          <CheckControl label="Clip children" binding={clipping(owner)} fallback={false} />
        </Row>
      )}
      {(kind !== "group" || node.clipChildren) && (
        <FieldRows fields={withPivot(LOOKS[kind], node, picture)} owner={owner} />
      )}
      {kind === "panel" && <Borders owner={owner} unset={picture?.slice} />}
      {kind === "text" && (
        <p className="quiet inspector-note">{"In the text, {score} shows what a Tween of “score” drives."}</p>
      )}
      {kind !== "group" && kind !== "text" && (
        <Row label="Fill by">
          <TextControl label="Fill by" binding={filling(owner)} optional hint="a Tween’s property" />
        </Row>
      )}
      {node.fillBy && <FieldRows fields={FILL_SIDE} owner={owner} />}
      {shownProperties(node).map((property) => (
        <Row key={property} label={property}>
          <NumberField label={`Start of ${property}`} field={{ optional: true }} binding={ownNumber(owner, property)} />
        </Row>
      ))}
    </>
  );
}

/** A property may have any name, even one that every object seems to have. */
function ownNumber(owner: Binding, property: string): Binding {
  const { values, edit } = within(owner, property);
  return {
    values: values.map((value) => (typeof value === "number" ? value : undefined)),
    edit: (change) => edit((old) => change(typeof old === "number" ? old : undefined)),
  };
}

/** Several nodes share only their rest pose. */
export function NodesInspector({ nodes }: { nodes: SceneNode[] }): ReactElement {
  return (
    <>
      <h3 className="inspector-title">{nodes.length} nodes</h3>
      <p className="inspector-path quiet">Right-click the stage to align or group them.</p>
      <FieldRows fields={POSE} owner={bindingOf(nodes)} />
    </>
  );
}

function bindingOf(nodes: SceneNode[]): Binding {
  return {
    values: nodes,
    edit: (change) => (doc) =>
      nodes.reduce((result, { id }) => editNode(result, id, (old) => change(old) as SceneNode), doc),
  };
}

export function NodeInspector({ node }: { node: SceneNode }): ReactElement {
  const { id } = node;
  const kind = kindOf(node);
  const frames = useFrameNames();
  const owner = bindingOf([node]);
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
      {(kind === "sprite" || kind === "panel") && (
        <Row label="Frame">
          <BindableText label="Frame" binding={lookBinding(node, "frame")} frames={frames} fallback="" />
        </Row>
      )}
      <h3 className="panel-title">Rest pose</h3>
      <FieldRows fields={POSE} owner={owner} />
      <Look node={node} owner={owner} />
    </>
  );
}
