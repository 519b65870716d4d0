import type { Action } from "@actionline/core";
import { keptCode } from "@actionline/core/code";
import { Film, Flag, Image, type LucideIcon, Maximize2, Move, Palette, RotateCw } from "lucide-react";
import type { ReactElement } from "react";
import { type Box, isBlankBranch } from "../../layout/boxes";
import { detailOf, secondsText, textWidth, toneOf } from "../../layout/labels";

/** It stands for pasted code that could not be read. */
export const isPlaceholder = (action: Action): boolean => action.type === "DelayTime" && !!keptCode(action);

const typeText = (action: Action): string => (isPlaceholder(action) ? "Placeholder" : action.type);

const ICONS: Record<string, LucideIcon> = {
  move: Move,
  rotate: RotateCw,
  scale: Maximize2,
  colour: Palette,
  sprite: Image,
  events: Flag,
  clip: Film,
};

const FONT = 11;
const PADDING = 9;

/** A leaf too short for its type has it in the empty space after it, or else its first word, or else an icon. */
export function LeafLabel({
  action,
  width,
  free,
}: {
  action: Action;
  width: number;
  free: number;
}): ReactElement | null {
  const type = typeText(action);
  const fits = (text: string, room: number): boolean => textWidth(text, FONT) + PADDING <= room;
  const whole = (
    <>
      <b>{type}</b> {detailOf(action)}
    </>
  );
  if (fits(type, width)) return <span className="block-label">{whole}</span>;
  const Icon = ICONS[toneOf(action.type)];
  const [word] = type.split(/(?=[A-Z])/);
  const isBeside = fits(type, free);
  return (
    <>
      <span className="block-label short">
        {!isBeside && fits(word!, width + 4) ? (
          <b data-word={word} />
        ) : (
          Icon && width >= 13 && <Icon size={11} strokeWidth={2.5} />
        )}
      </span>
      {isBeside && (
        <span className="block-label beside" style={{ maxWidth: free }}>
          {whole}
        </span>
      )}
    </>
  );
}

interface Props {
  box: Box;
  /** The pixels of it that are in sight, and those that are empty after it. */
  width: number;
  free: number;
  /** Its place on the header line, from the block's left edge. */
  place: { left: number; width: number } | undefined;
}

export function BlockLabel({ box, width, free, place }: Props): ReactElement | null {
  const { action, shape, collapsed } = box;
  if (isBlankBranch(box)) return null;
  if (shape === "leaf") return <LeafLabel action={action} width={width} free={free} />;
  if (shape === "wait")
    return width < 36 ? null : (
      <span className="block-label">{`${width > 84 ? "wait " : ""}${secondsText(box.end - box.start)}`}</span>
    );
  const detail = detailOf(action);
  if (shape === "pin" && !collapsed)
    return <span className="block-label">{action.type === "CallFunc" ? detail : `${typeText(action)} ${detail}`}</span>;
  // In a narrow label the arrow would leave nothing to read or to take hold of.
  const hasArrow = !place || place.width >= textWidth(action.type, 9.5) + 20;
  return (
    <span className="block-label" data-placed={place && true} style={place}>
      {hasArrow && <span className="block-fold" data-handle="fold" />}
      {shape === "pin" ? (
        action.name
      ) : (
        <>
          <b>{action.type}</b> {detail}
        </>
      )}
    </span>
  );
}
