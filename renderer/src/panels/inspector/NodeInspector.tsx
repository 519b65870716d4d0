import type { SceneNode } from "@actionline/core";
import type { Field } from "@actionline/core/authoring";
import { KINDS, type Metrics, measure, newFigure, newPose } from "@actionline/core/scene";
import type { ReactElement } from "react";
import { patched } from "../../edits/doc";
import { lookOf, withLook } from "../../edits/nodes/bound-look";
import { kindOf } from "../../edits/nodes/node-tree";
import { renameNode } from "../../edits/nodes/nodes";
import { shownNumbers } from "../../edits/texts/placeholders";
import { posesSize } from "../../preview/poses/marks";
import { boxAroundContent } from "../../scene/bounds";
import { useArt } from "../../state/art";
import { currentDoc, tryCommit } from "../../state/document";
import { currentScene } from "../../state/scene";
import { selectNode } from "../../state/selection";
import { TextField } from "../../ui/TextField";
import { CommandButton } from "../common/CommandButton";
import { BindableText } from "./BindableText";
import { type Binding, within } from "./binding";
import { CheckControl, TextControl } from "./controls";
import { TemplateNote } from "./EmitRows";
import { FieldRows } from "./FieldRows";
import { MaskRows } from "./MaskRows";
import { NumberField } from "./NumberField";
import { fieldsNamed } from "./node-fields";
import { PinRows } from "./PinRows";
import { PoseSection } from "./PoseSection";
import { restBinding } from "./pose-binding";
import { Row } from "./Row";
import { SectionLinks } from "./SectionLinks";
import { SignalRows } from "./SignalRows";
import { TextRows } from "./TextRows";

const FLASH_COLOR = fieldsNamed("flashColor");
const FILL_SIDE = fieldsNamed("fillFrom");

/** Turning clipping on gives a group that has no box one that fits its content, as the stage shows that. */
function clipping({ values, edit }: Binding): Binding {
  function change(old: SceneNode): SceneNode {
    if (old.clipChildren) return patched(old, { clipChildren: undefined });
    const scene = currentScene();
    const { width = 300, height = 200 } = old;
    const hasBox = old.width !== undefined && old.height !== undefined;
    const fitted = hasBox ? undefined : boxAroundContent(scene, scene.byId.get(old.id)!);
    return patched(old, { width, height, ...fitted, clipChildren: true });
  }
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

function textBinding(node: SceneNode): Binding {
  const value = lookOf(currentDoc(), node, "text");
  return { values: [value], edit: (change) => (doc) => withLook(doc, node.id, "text", change(value) as typeof value) };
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
  const isPosed = (key: string): boolean => (key === "width" || key === "height") && posesSize(currentDoc(), node);
  const fields = fieldsNamed(KINDS[kind].fields.filter((key) => !isPosed(key)).join(" "));
  return (
    <>
      <h3 className="panel-title">Look, in all clips</h3>
      {kind === "text" && (
        <>
          <TextRows node={node} owner={owner} posesSize={isPosed("width")} />
          <p className="quiet inspector-note">
            {"In the text, {score} shows what a Tween of “score” drives, or else a parameter of that name."}
            {!currentDoc().project.language && " For separators, as in 1,200, give your language in Translations."}
          </p>
          <Row label="Languages">
            <CommandButton id="translations">Translations…</CommandButton>
          </Row>
        </>
      )}
      {kind === "group" && (
        <Row label="Clip children">
          <CheckControl label="Clip children" binding={clipping(owner)} fallback={false} />
        </Row>
      )}
      {(kind !== "group" || node.clipChildren) && <FieldRows fields={withPivot(fields, node, picture)} owner={owner} />}
      {kind === "panel" && <Borders owner={owner} unset={picture?.slice} />}
      {KINDS[kind].canFill && (
        <Row label="Fill by">
          <TextControl label="Fill by" binding={filling(owner)} optional hint="a Tween’s property" />
        </Row>
      )}
      {node.fillBy && <FieldRows fields={FILL_SIDE} owner={owner} />}
      <MaskRows node={node} owner={owner} />
      <FieldRows fields={FLASH_COLOR} owner={owner} />
      {shownNumbers(currentDoc().project, node).map((property) => (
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

/** Several nodes share only their pose. */
export function NodesInspector({ nodes }: { nodes: SceneNode[] }): ReactElement {
  return (
    <>
      <h3 className="inspector-title">{nodes.length} nodes</h3>
      <p className="inspector-path quiet">Right-click the stage to align or group them.</p>
      <PoseSection nodes={nodes} />
      <PinRows nodes={nodes} />
    </>
  );
}

export function NodeInspector({ node }: { node: SceneNode }): ReactElement {
  const { id } = node;
  const kind = kindOf(node);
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
      {kind === "text" && (
        <Row label="Text">
          <BindableText label="Text" binding={textBinding(node)} fallback="" />
        </Row>
      )}
      <TemplateNote doc={currentDoc()} node={node} />
      <PoseSection nodes={[node]} />
      <Look node={node} owner={restBinding([node])} />
      <PinRows nodes={[node]} />
      <SignalRows node={node} />
      <SectionLinks />
    </>
  );
}
