import type { Gradient, GradientStop, Outline, SceneNode } from "@actionline/core";
import { NODE_FIELDS } from "@actionline/core/authoring";
import type { ReactElement } from "react";
import { patched } from "../../edits/doc";
import { gradientFrom, inOrder, withStop } from "../../edits/nodes/gradient";
import { type Binding, within } from "./binding";
import { CheckControl, ChoiceControl, ColourControl } from "./controls";
import { ListButton, without } from "./lists";
import { NumberField } from "./NumberField";
import { Row } from "./Row";
import "./paint.css";

const GRADIENT = NODE_FIELDS.gradient!.fields!;
const STOP = GRADIENT.stops!.fields!;
const OUTLINE = NODE_FIELDS.outline!.fields!;

interface Props {
  /** One node, as it is saved. */
  owner: Binding;
}

/** The node's gradient as its type, of which "none" takes it away. */
function gradientType({ values, edit }: Binding): Binding {
  const typed = (node: SceneNode, type: unknown): Gradient =>
    patched(node.gradient ?? gradientFrom(node.color ?? "#ffffff"), {
      type: type === "radial" ? type : undefined,
      angle: undefined,
    });
  return {
    values: (values as SceneNode[]).map(({ gradient }) => gradient && (gradient.type ?? "linear")),
    edit: (change) =>
      edit((node) => {
        const type = change(undefined);
        return patched(node as SceneNode, { gradient: type ? typed(node as SceneNode, type) : undefined });
      }),
  };
}

const cssStop = ({ at, color, opacity = 255 }: GradientStop): string =>
  `rgb(from ${color} r g b / ${opacity / 255}) ${100 * at}%`;

function Colour({ label, of, fallback }: { label: string; of: Binding; fallback?: unknown }): ReactElement {
  const { values, edit } = within(of, "color");
  return <ColourControl label={label} value={(values[0] ?? fallback) as string} editFor={(hex) => edit(() => hex)} />;
}

/** The rows of a shape's or a text's `gradient`. */
export function GradientRows({ owner }: Props): ReactElement {
  const binding = within(owner, "gradient");
  const gradient = binding.values[0] as Gradient | undefined;
  const stops = within(binding, "stops");
  return (
    <>
      <Row label="Gradient">
        <ChoiceControl label="Gradient" binding={gradientType(owner)} choices={GRADIENT.type!.choices!} none="none" />
        {gradient && gradient.type !== "radial" && (
          <NumberField label="Gradient angle" field={GRADIENT.angle!} binding={within(binding, "angle")} />
        )}
      </Row>
      {gradient?.stops.map((_, index) => {
        const label = `Stop ${index + 1}`;
        const stop = within(stops, index);
        return (
          <Row key={label} label={label}>
            <Colour label={`${label} colour`} of={stop} />
            <NumberField label={`${label} position`} mark="at" field={STOP.at!} binding={within(stop, "at")} />
            <NumberField label={`${label} opacity`} mark="α" field={STOP.opacity!} binding={within(stop, "opacity")} />
            {gradient.stops.length > 2 && (
              <ListButton label={`Remove stop ${index + 1}`} binding={stops} change={without(index)} />
            )}
          </Row>
        );
      })}
      {gradient && (
        <Row label="">
          <div className="gradient-bar">
            <div style={{ background: `linear-gradient(90deg, ${inOrder(gradient.stops).map(cssStop).join()})` }} />
          </div>
          <ListButton adds label="Add a stop" binding={stops} change={withStop} />
        </Row>
      )}
    </>
  );
}

/** The row of a shape's or a text's `outline`. */
export function OutlineRows({ owner }: Props): ReactElement {
  const binding = within(owner, "outline");
  const initial: Outline = { width: OUTLINE.width!.initial as number };
  const isOn: Binding = {
    values: binding.values.map(Boolean),
    edit: (change) => binding.edit((old) => (change(!!old) ? initial : undefined)),
  };
  return (
    <Row label="Outline">
      <CheckControl label="Outline" binding={isOn} fallback={false} />
      {!!binding.values[0] && (
        <>
          <Colour label="Outline colour" of={binding} fallback={OUTLINE.color!.fallback} />
          <NumberField label="Outline width" mark="w" field={OUTLINE.width!} binding={within(binding, "width")} />
          <NumberField label="Outline opacity" mark="α" field={OUTLINE.opacity!} binding={within(binding, "opacity")} />
        </>
      )}
    </Row>
  );
}
