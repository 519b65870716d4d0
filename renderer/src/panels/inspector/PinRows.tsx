import type { Pin, SceneNode } from "@actionline/core";
import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignStartHorizontal,
  AlignStartVertical,
  type LucideIcon,
  MoveHorizontal,
  MoveVertical,
} from "lucide-react";
import type { ReactElement } from "react";
import { nodeIndex } from "../../edits/nodes/node-tree";
import { idleAxes, withParentsStretched, withPin } from "../../edits/nodes/pins";
import { commit, useDocument } from "../../state/document";
import { useScreen } from "../../state/screen";
import { CommandButton } from "../common/CommandButton";
import { Row } from "./Row";
import "./pins.css";

type Choice = [side: NonNullable<Pin["x" | "y"]>, name: string, icon: LucideIcon];

const AXES: [axis: "x" | "y", label: string, choices: Choice[]][] = [
  [
    "x",
    "Across",
    [
      ["left", "Pin to the left", AlignStartVertical],
      ["center", "Pin to the centre", AlignCenterVertical],
      ["right", "Pin to the right", AlignEndVertical],
      ["stretch", "Stretch across", MoveHorizontal],
    ],
  ],
  [
    "y",
    "Up, down",
    [
      ["top", "Pin to the top", AlignStartHorizontal],
      ["center", "Pin to the middle", AlignCenterHorizontal],
      ["bottom", "Pin to the bottom", AlignEndHorizontal],
      ["stretch", "Stretch up and down", MoveVertical],
    ],
  ],
];

function summaryOf({ x, y }: Pin): string {
  const part = (side: string | undefined, sides: string, size: string, middle: string): string[] =>
    !side
      ? []
      : side === "stretch"
        ? [`the ${sides}, so its ${size} changes`]
        : [`the ${side === "center" ? middle : side}`];
  if (x === "stretch" && y === "stretch") return "Keeps its distance to all four edges, so its size changes.";
  const parts = [...part(x, "left and right", "width", "centre"), ...part(y, "top and bottom", "height", "middle")];
  return `Keeps its distance to ${parts.join(x === "stretch" ? ", and to " : " and to ")}.`;
}

/** Which edges nodes keep their distance to on a screen of another shape. */
export function PinRows({ nodes }: { nodes: SceneNode[] }): ReactElement {
  const doc = useDocument((state) => state.doc);
  const isPreviewed = useScreen(({ screen }) => !!screen);
  const ids = nodes.map(({ id }) => id);
  const entries = ids.flatMap((id) => nodeIndex(doc.project.nodes).get(id) ?? []);
  const parents = [...new Set(entries.map(({ parent }) => parent?.node.id))];
  const [only] = nodes.length === 1 ? entries : [];
  const pin = only?.node.pin;
  const isIdle = !!only && idleAxes(only).length > 0;
  const change = (changes: Partial<Record<keyof Pin, unknown>>): boolean =>
    commit("Change pin", (old) => ids.reduce((result, id) => withPin(result, id, changes), old));
  return (
    <>
      <h3 className="panel-title">
        Pin, to {parents.length > 1 ? "their parents" : parents[0] === undefined ? "the screen" : "its parent"}
      </h3>
      {AXES.map(([axis, label, choices]) => (
        <Row key={axis} label={label}>
          {choices.map(([side, name, Icon]) => {
            const isOn = nodes.every((node) => node.pin?.[axis] === side);
            return (
              <button
                key={side}
                type="button"
                className="button icon pin-choice"
                aria-label={name}
                aria-pressed={isOn}
                title={isOn ? `${name}. Click again to let go` : name}
                onClick={() => change({ [axis]: isOn ? undefined : side })}
              >
                <Icon size={14} />
              </button>
            );
          })}
        </Row>
      ))}
      {nodes.every((node) => node.pin) && (
        <Row label="Safe area">
          <label className="pin-safe">
            <input
              type="checkbox"
              aria-label="Safe area"
              checked={nodes.every((node) => node.pin!.safe)}
              onChange={({ target }) => change({ safe: target.checked || undefined })}
            />
            clear of notches and bars
          </label>
        </Row>
      )}
      {pin && !isIdle && <p className="quiet inspector-note">{summaryOf(pin)}</p>}
      {isIdle && (
        <p className="inspector-warning pin-warning">
          “{parents[0]}” does not stretch that way, so the pin has nothing to follow.
          <button
            type="button"
            className="button"
            onClick={() => commit("Stretch the parent", (old) => withParentsStretched(old, only.node.id))}
          >
            Stretch it
          </button>
        </p>
      )}
      {pin && !isIdle && !isPreviewed && <CommandButton id="screen-phone-portrait">See it on a phone</CommandButton>}
    </>
  );
}
