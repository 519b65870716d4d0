import type { SceneNode } from "@actionline/core";
import { isFont, NODE_FIELDS } from "@actionline/core/authoring";
import { hasTextBox } from "@actionline/core/scene";
import type { ReactElement } from "react";
import { patched } from "../../edits/doc";
import { useArt } from "../../state/art";
import { useDocument } from "../../state/document";
import { currentScene } from "../../state/scene";
import { type Binding, within } from "./binding";
import { CheckControl, ChoiceControl, ColourControl } from "./controls";
import { FieldRows } from "./FieldRows";
import { NumberField } from "./NumberField";
import { fieldsNamed } from "./node-fields";
import { GradientRows, OutlineRows } from "./PaintRows";
import { Row } from "./Row";

const SHADOW = NODE_FIELDS.shadow!.fields!;
const LETTERS = fieldsNamed("fontSize fontWeight letterSpacing lineHeight align");
const OF_ONE_WEIGHT = fieldsNamed("fontSize letterSpacing lineHeight align");
const COLOUR = fieldsNamed("color");
const SIZE = fieldsNamed("width height");
const VERTICAL_ALIGN = fieldsNamed("verticalAlign");

/** A text's first box is the one that it fills, and its last takes the size with it. */
function boxSwitch({ values, edit }: Binding, key: "wrap" | "shrink"): Binding {
  function switched(node: SceneNode): SceneNode {
    const next = patched(node, { [key]: node[key] ? undefined : true });
    if (!hasTextBox(next))
      return patched(next, { width: undefined, height: undefined, verticalAlign: undefined, minFontSize: undefined });
    const shown = hasTextBox(node) ? undefined : currentScene().byId.get(node.id);
    return shown ? { ...next, width: Math.ceil(shown.width), height: Math.ceil(shown.height) } : next;
  }
  return {
    values: values.map((node) => (node as SceneNode)[key]),
    edit: () => edit((node) => switched(node as SceneNode)),
  };
}

function ShadowRows({ owner }: { owner: Binding }): ReactElement {
  const binding = within(owner, "shadow");
  const isOn: Binding = {
    values: binding.values.map(Boolean),
    edit: (change) => binding.edit((old) => (change(!!old) ? {} : undefined)),
  };
  const colour = within(binding, "color");
  const number = (key: string, mark: string): ReactElement => (
    <NumberField label={`Shadow ${key}`} mark={mark} field={SHADOW[key]!} binding={within(binding, key)} />
  );
  return (
    <>
      <Row label="Shadow">
        <CheckControl label="Shadow" binding={isOn} fallback={false} />
        {!!binding.values[0] && (
          <>
            <ColourControl
              label="Shadow colour"
              value={(colour.values[0] ?? SHADOW.color!.fallback) as string}
              editFor={(hex) => colour.edit(() => hex)}
            />
            {number("blur", "b")}
            {number("opacity", "α")}
          </>
        )}
      </Row>
      {!!binding.values[0] && (
        <Row label="">
          {number("x", "x")}
          {number("y", "y")}
        </Row>
      )}
    </>
  );
}

interface Props {
  node: SceneNode;
  owner: Binding;
  /** Its size is among the rows of its pose. */
  posesSize: boolean;
}

/** A text's font, style and box. */
export function TextRows({ node, owner, posesSize }: Props): ReactElement {
  const assets = useDocument(({ doc }) => doc.project.assets) ?? [];
  const font = useArt((art) => art.fonts.get(node.font ?? ""));
  const fonts = assets.filter(isFont).map(({ font }) => font!.name);
  return (
    <>
      <Row label="Font">
        <ChoiceControl label="Font" binding={within(owner, "font")} choices={fonts} none="Inter (built in)" />
      </Row>
      {!fonts.length && <p className="quiet inspector-note">Drop a font file on the window to choose it here.</p>}
      <FieldRows fields={font && !font.hasWeights ? OF_ONE_WEIGHT : LETTERS} owner={owner} />
      {!node.gradient && <FieldRows fields={COLOUR} owner={owner} />}
      <GradientRows owner={owner} />
      <OutlineRows owner={owner} />
      <ShadowRows owner={owner} />
      <Row label="Wrap">
        <CheckControl label="Wrap" binding={boxSwitch(owner, "wrap")} fallback={false} />
      </Row>
      <Row label="Shrink to fit">
        <CheckControl label="Shrink to fit" binding={boxSwitch(owner, "shrink")} fallback={false} />
        {node.shrink && (
          <NumberField
            label="Least font size"
            mark="≥"
            field={NODE_FIELDS.minFontSize!}
            binding={within(owner, "minFontSize")}
          />
        )}
      </Row>
      {hasTextBox(node) && (
        <FieldRows fields={posesSize ? VERTICAL_ALIGN : { ...SIZE, ...VERTICAL_ALIGN }} owner={owner} />
      )}
    </>
  );
}
