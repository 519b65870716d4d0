import type { Action } from "@actionline/core";
import { keptCode } from "@actionline/core/code";
import { type CSSProperties, memo, type ReactElement } from "react";
import { type BlockId, isContainer } from "../../edits/blocks/blocks";
import { type Box, HEADER, isHollow, isPoint } from "../../layout/boxes";
import { detailOf, secondsText, toneOf } from "../../layout/labels";
import { canStretch } from "../../layout/retime";

/** What a press on part of a block starts. */
export type Handle = "left" | "right" | "count" | "spacing" | "fold";

export const elementIdOf = (id: BlockId): string => `block-${id}`;

interface Props {
  box: Box;
  /** Its edges in pixels, cut to just outside the view. */
  left: number;
  right: number;
  /** Where the handle that stretches it stands, from `left`. */
  grip: number;
  selected: boolean;
  implied: boolean;
  active: boolean;
  warned: boolean;
}

/** It stands for pasted code that could not be read. */
const isPlaceholder = (action: Action): boolean => action.type === "DelayTime" && !!keptCode(action);

const typeText = (action: Action): string => (isPlaceholder(action) ? "Placeholder" : action.type);

function nameOf({ action, shape, start, end, never, off, timing }: Box, warned: boolean): string {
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
  return [title, `on ${timing.node}`, when, off && "disabled", warned && "has a warning"].filter(Boolean).join(", ");
}

function Label({ box, width }: { box: Box; width: number }): ReactElement | null {
  const { action, shape } = box;
  const detail = detailOf(action);
  if (shape === "wait")
    return width < 36 ? null : (
      <span className="block-label">{`${width > 84 ? "wait " : ""}${secondsText(box.end - box.start)}`}</span>
    );
  if (shape === "pin" && box.collapsed)
    return (
      <span className="block-label">
        <span className="block-fold" data-handle="fold" />
        {action.name}
      </span>
    );
  if (shape === "pin")
    return <span className="block-label">{action.type === "CallFunc" ? detail : `${typeText(action)} ${detail}`}</span>;
  return (
    <span className="block-label">
      {shape === "container" && <span className="block-fold" data-handle="fold" />}
      <b>{typeText(action)}</b> {detail}
    </span>
  );
}

export const BlockView = memo(function BlockView({
  box,
  left,
  right,
  grip,
  selected,
  implied,
  active,
  warned,
}: Props): ReactElement {
  const { action, shape, top, height, collapsed, timing } = box;
  const width = right - left;
  const isOpen = shape === "container" && !collapsed;
  const resizes = canStretch(box) && !box.never && (shape !== "wait" || selected) && (width >= 14 || selected);
  const handleStyle: CSSProperties = { height: isOpen ? HEADER : height, width: Math.min(7, Math.max(3, width / 4)) };
  const name = nameOf(box, warned);
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and points here with aria-activedescendant
    <div
      id={elementIdOf(box.id)}
      role="treeitem"
      aria-label={name}
      aria-level={box.depth + 1}
      aria-selected={selected}
      aria-expanded={isContainer(action) ? !collapsed : undefined}
      title={action.type === "Clip" ? `${name}. Double-click to edit inside` : name}
      className={`block ${collapsed && shape === "container" ? "collapsed" : shape}`}
      data-block={box.id}
      data-placeholder={isPlaceholder(action) || undefined}
      data-tone={toneOf(action.type)}
      data-implied={implied || undefined}
      data-active={active || undefined}
      data-off={box.off || box.never || undefined}
      data-warned={warned || undefined}
      data-endless={timing.length === Infinity || undefined}
      style={{ left, top, width, height, "--inset": `${Math.max(0, -left)}px` } as CSSProperties}
    >
      <Label box={box} width={width} />
      {isHollow(box) && <span className="block-hollow" />}
      {resizes && timing.length < Infinity && (
        <span className="block-handle" data-handle="left" style={{ ...handleStyle, left: 0 }} />
      )}
      {resizes && <span className="block-handle" data-handle="right" style={{ ...handleStyle, right: width - grip }} />}
      {isOpen && action.type === "Repeat" && !isPoint(box) && box.end < Infinity && !box.flipped && (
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
