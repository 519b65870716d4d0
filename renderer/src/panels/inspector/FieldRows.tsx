import type { Field } from "@actionline/core/authoring";
import type { ReactElement, ReactNode } from "react";
import { paramsOf } from "../../edits/clips/params";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { currentDoc } from "../../state/document";
import { BindableText } from "./BindableText";
import { type Binding, isMixed, labelOf, within } from "./binding";
import { ConditionControl } from "./ConditionControl";
import { CheckControl, ChoiceControl, ColourControl, JsonControl, TextControl } from "./controls";
import { FramesControl } from "./FramesControl";
import { BoundsControl, PointControl, PointsControl } from "./lists";
import { NumberField } from "./NumberField";
import { GradientRows, OutlineRows } from "./PaintRows";
import { Row } from "./Row";
import { SoundControl } from "./SoundControl";

/** Numbers that share a row when all of them are there. */
const SHARED_ROWS: [label: string, keys: string[]][] = [
  ["Position", ["x", "y"]],
  ["Tint", ["r", "g", "b"]],
  ["Scale", ["scaleX", "scaleY"]],
  ["Skew", ["skewX", "skewY"]],
  ["Size", ["width", "height"]],
  ["Anchor", ["anchorX", "anchorY"]],
];

const LISTS = { points: PointsControl, frames: FramesControl, box: BoundsControl };

function control(label: string, field: Field, binding: Binding): ReactNode {
  switch (field.kind) {
    case "number":
      return <NumberField label={label} field={field} binding={binding} />;
    case "boolean":
      return <CheckControl label={label} binding={binding} fallback={field.fallback} />;
    case "label":
      return <BindableText label={label} binding={binding} />;
    case "asset":
      return <SoundControl label={label} binding={binding} />;
    case "text":
      return <TextControl label={label} binding={binding} optional={field.optional} required={!field.optional} />;
    case "choice":
      return <ChoiceControl label={label} binding={binding} choices={field.choices!} fallback={field.fallback} />;
    case "node":
      return (
        <ChoiceControl label={label} binding={binding} choices={[...nodeIndex(currentDoc().project.nodes).keys()]} />
      );
    case "color":
      return (
        <ColourControl
          label={label}
          value={(binding.values[0] ?? field.fallback) as string}
          editFor={(hex) => binding.edit(() => hex)}
        />
      );
    case "point":
      return <PointControl label={label} binding={binding} />;
    case "condition":
      return <ConditionControl label={label} binding={binding} params={paramsOf(currentDoc())} />;
    case "json":
      return <JsonControl label={label} binding={binding} />;
    default:
      return null;
  }
}

function TintPicker({ owner }: { owner: Binding }): ReactElement {
  const levels = ["r", "g", "b"].map((key) => within(owner, key).values[0]);
  const hex = levels
    .map((level) =>
      Math.round(typeof level === "number" ? level : 255)
        .toString(16)
        .padStart(2, "0"),
    )
    .join("");
  const levelAt = (picked: string, at: number): number => Number.parseInt(picked.slice(at, at + 2), 16);
  const editFor = (picked: string) =>
    owner.edit((old) => ({ ...(old as object), r: levelAt(picked, 1), g: levelAt(picked, 3), b: levelAt(picked, 5) }));
  return <ColourControl label="Tint colour" value={`#${hex}`} editFor={editFor} />;
}

interface Props {
  fields: Readonly<Record<string, Field>>;
  /** The object, or objects, that have these fields. */
  owner: Binding;
  /** What to call the row of x and y. */
  axes?: string;
  /** What stands before the label of the row that begins with a field. */
  markOf?: ((key: string) => ReactNode) | undefined;
}

/** A row for each field, made from its definition alone. */
export function FieldRows({ fields, owner, axes, markOf }: Props): ReactNode {
  return Object.entries(fields).map(([key, field]) => {
    const [rowLabel, keys] =
      SHARED_ROWS.find(([, all]) => all.includes(key) && all.every((each) => fields[each]?.kind === "number")) ?? [];
    if (keys) {
      return (
        key === keys[0] && (
          <Row key={key} label={(key === "x" && axes) || rowLabel!} mark={markOf?.(key)}>
            {keys.map((each) => (
              <NumberField
                key={each}
                label={labelOf(each)}
                mark={(/[XY]$/.test(each) ? each.at(-1) : each[0])!.toLowerCase()}
                field={fields[each]!}
                binding={within(owner, each)}
              />
            ))}
            {key === "r" && field.max && <TintPicker owner={owner} />}
          </Row>
        )
      );
    }
    if (key === "gradient") return <GradientRows key={key} owner={owner} />;
    if (key === "outline") return <OutlineRows key={key} owner={owner} />;
    // A gradient takes the colour's place.
    if (key === "color" && fields.gradient && within(owner, "gradient").values[0]) return null;
    const label = labelOf(key);
    const binding = within(owner, key);
    if (field.kind in LISTS) {
      const List = LISTS[field.kind as keyof typeof LISTS];
      return isMixed(binding) ? (
        <Row key={key} label={label}>
          <p className="quiet note">mixed</p>
        </Row>
      ) : (
        <List key={key} label={label} binding={binding} />
      );
    }
    const content = control(label, field, binding);
    return (
      content && (
        <Row key={key} label={label} mark={markOf?.(key)}>
          {content}
        </Row>
      )
    );
  });
}
