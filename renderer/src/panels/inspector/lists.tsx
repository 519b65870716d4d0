import type { Point } from "@actionline/core";
import { frameNamesOf } from "@actionline/core/authoring";
import { Plus, X } from "lucide-react";
import type { ReactElement } from "react";
import { inNaturalOrder } from "../../edits/assets/assets";
import { commit, useDocument } from "../../state/document";
import { type Binding, within } from "./binding";
import { NumberField } from "./NumberField";
import { Row } from "./Row";

interface Props {
  label: string;
  binding: Binding;
}

const PIXELS = { unit: "px" } as const;

export function PointControl({ label, binding }: Props): ReactElement {
  return (
    <>
      <NumberField label={`${label} X`} mark="x" field={PIXELS} binding={within(binding, 0)} />
      <NumberField label={`${label} Y`} mark="y" field={PIXELS} binding={within(binding, 1)} />
    </>
  );
}

export function ListButton({
  label,
  binding,
  change,
  adds,
}: Props & { change: (list: never[]) => unknown; adds?: boolean }): ReactElement {
  return (
    <button
      type="button"
      className={adds ? "button" : "button flat icon"}
      aria-label={label}
      title={label}
      onClick={() =>
        commit(
          label,
          binding.edit((old) => change(old as never[])),
        )
      }
    >
      {adds ? <Plus size={13} /> : <X size={13} />}
      {adds && label}
    </button>
  );
}

export const without = (index: number) => (list: unknown[]) => list.toSpliced(index, 1);
export const indexesOf = (binding: Binding): number[] => [...(binding.values[0] as unknown[]).keys()];

export function PointsControl({ binding }: Props): ReactElement {
  const indexes = indexesOf(binding);
  const further = (points: Point[]): Point[] => {
    const [x, y] = points.at(-1)!;
    return [...points, [typeof x === "number" ? x + 60 : x, y]];
  };
  return (
    <>
      {indexes.map((index) => (
        <Row key={index} label={`Point ${index + 1}`}>
          <PointControl label={`Point ${index + 1}`} binding={within(binding, index)} />
          {indexes.length > 1 && (
            <ListButton label={`Remove point ${index + 1}`} binding={binding} change={without(index)} />
          )}
        </Row>
      ))}
      <Row label="">
        <ListButton adds label="Add a point" binding={binding} change={further} />
      </Row>
    </>
  );
}

export function BoundsControl({ label, binding }: Props): ReactElement {
  const isSet = binding.values[0] !== undefined;
  const number = (name: string, index: number, min?: number) => (
    <NumberField
      label={`${label} ${name}`}
      mark={name[0]}
      field={{ ...PIXELS, min }}
      binding={within(binding, index)}
    />
  );
  return (
    <>
      <Row label={label}>
        <input
          type="checkbox"
          aria-label={label}
          checked={isSet}
          onChange={() =>
            commit(
              `Change ${label}`,
              binding.edit(() => (isSet ? undefined : [0, 0, 2000, 1000])),
            )
          }
        />
      </Row>
      {isSet && (
        <Row label="Corner">
          {number("x", 0)}
          {number("y", 1)}
        </Row>
      )}
      {isSet && (
        <Row label="Size">
          {number("width", 2, 0)}
          {number("height", 3, 0)}
        </Row>
      )}
    </>
  );
}

export const useFrameNames = (): string[] =>
  (useDocument(({ doc }) => doc.project.assets) ?? []).flatMap(frameNamesOf).sort(inNaturalOrder);
