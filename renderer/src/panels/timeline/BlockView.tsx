import { type CSSProperties, memo, type ReactElement } from "react";
import { type BlockId, isContainer } from "../../edits/blocks/blocks";
import { type Box, isBlankBranch, isBracket, isHollow, isPoint } from "../../layout/boxes";
import { chainOf } from "../../layout/headers";
import { detailOf, secondsText, subjectText, toneOf } from "../../layout/labels";
import { canStretch, edgeOf } from "../../layout/retime";
import { BlockLabel, isPlaceholder } from "./BlockLabel";

/** What a press on part of a block starts. */
export type Handle = "left" | "right" | "count" | "spacing" | "fold";

export const elementIdOf = (id: BlockId): string => `block-${id}`;

interface BlockState {
  selected: boolean;
  implied: boolean;
  active: boolean;
  warned: boolean;
}

interface Props extends BlockState {
  box: Box;
  /** Its edges in pixels, cut to just outside the view. */
  left: number;
  right: number;
  /** Where the handle that stretches it stands, from `left`. */
  grip: number;
  /** The empty pixels after it. */
  free: number;
  /** Where its label is, if that is not simply at its start. */
  labelLeft: number | undefined;
  labelWidth: number | undefined;
}

function nameOf({ action, shape, start, end, never, off, skipped, timing }: Box, warned: boolean): string {
  const when = never
    ? "never starts"
    : timing.length
      ? `${secondsText(start)} to ${secondsText(end)}`
      : `at ${secondsText(start)}`;
  const title = [
    action.type,
    isPlaceholder(action) && "placeholder",
    shape === "wait" && `wait ${secondsText(end - start)}`,
    detailOf(action),
  ]
    .filter(Boolean)
    .join(" ");
  return [title, `on ${subjectText(timing)}`, when, skipped ? "skipped" : off && "disabled", warned && "has a warning"]
    .filter(Boolean)
    .join(", ");
}

/** What makes an element a block of the tree, for a screen reader, a press and the styles. */
export function itemProps(box: Box, { selected, implied, active, warned }: BlockState) {
  const { action } = box;
  const name = nameOf(box, warned);
  return {
    id: elementIdOf(box.id),
    role: "treeitem",
    "aria-label": name,
    "aria-level": box.depth + 1,
    "aria-selected": selected,
    title: action.type === "Clip" ? `${name}. Double-click to edit inside` : name,
    "data-block": box.id,
    "data-placeholder": isPlaceholder(action) || undefined,
    "data-tone": toneOf(action.type),
    "data-implied": implied || undefined,
    "data-active": active || undefined,
    "data-off": box.off || box.never || undefined,
    "data-skipped": (box.skipped && !action.disabled) || undefined,
    "data-warned": warned || undefined,
  };
}

/** Where an edge of a container is also that of a bar around it on the same header line, the bar has the grip. */
const hasGrip = (box: Box, edge: "left" | "right"): boolean =>
  chainOf(box).every(
    (other) => other.depth >= box.depth || isBracket(other) || edgeOf(other, edge) !== edgeOf(box, edge),
  );

export const BlockView = memo(function BlockView({
  box,
  left,
  right,
  grip,
  free,
  labelLeft,
  labelWidth,
  ...state
}: Props): ReactElement {
  const { action, shape, top, height, header, collapsed, timing } = box;
  const { selected } = state;
  const width = right - left;
  const resizes = canStretch(box) && !box.never && (shape !== "wait" || selected) && (width >= 14 || selected);
  const handleStyle: CSSProperties = { height: header || height, width: Math.min(7, Math.max(3, width / 4)) };
  const look = isBlankBranch(box)
    ? "blank-branch"
    : shape !== "container"
      ? shape
      : collapsed
        ? "collapsed"
        : `container ${isBracket(box) ? "bracket" : "bar"}`;
  const inset = Math.max(0, -left);
  return (
    <div
      {...itemProps(box, state)}
      {...(isContainer(action) && { "aria-expanded": !collapsed })}
      className={`block ${look}`}
      data-endless={timing.length === Infinity || undefined}
      data-under-bar={chainOf(box).some((other) => other.depth < box.depth && !isBracket(other)) || undefined}
      style={{ left, top, width, height, "--inset": `${inset}px`, "--header": `${header}px` } as CSSProperties}
    >
      <BlockLabel
        box={box}
        width={width - inset}
        free={free}
        place={labelLeft === undefined ? undefined : { left: labelLeft - left, width: labelWidth! }}
      />
      {isHollow(box) && <span className="block-hollow" />}
      {resizes && timing.length < Infinity && (selected || hasGrip(box, "left")) && (
        <span className="block-handle" data-handle="left" style={{ ...handleStyle, left: 0 }} />
      )}
      {resizes && (selected || hasGrip(box, "right")) && (
        <span className="block-handle" data-handle="right" style={{ ...handleStyle, right: width - grip }} />
      )}
      {header > 0 && action.type === "Repeat" && !isPoint(box) && box.end < Infinity && !box.flipped && (
        <span
          className="block-count"
          data-handle="count"
          title="Drag to change the count"
          style={{ top: box.baseline }}
        />
      )}
    </div>
  );
});
