import type { PlayerEvent } from "@actionline/core";
import { hasItems } from "../../edits/blocks/blocks";
import type { Box } from "../../layout/boxes";
import { boxesOf, type Row } from "../../layout/rows";
import { elementIdOf } from "./BlockView";

const repeats = (box: Box | undefined): boolean =>
  !!box && (box.timing.laps > 1 || hasItems(box.action) || repeats(box.parent));

function fired(box: Box, { event, target, time }: PlayerEvent): boolean {
  const { action, timing } = box;
  const name = action.type === "CallFunc" ? action.event : action.type === "Sound" ? "sound" : undefined;
  if (name !== event || box.off || box.never) return false;
  if (!repeats(box)) return timing.node === target && Math.abs(box.start - time) < 1e-6;
  let loop = box;
  while (loop.parent && repeats(loop.parent)) loop = loop.parent;
  return time >= loop.start - 1e-6 && time <= loop.end + 1e-6 && (timing.node === target || hasItems(loop.action));
}

/** Lights up the pins in `rows` that sent these events. */
export function flashPins(rows: Row[], events: PlayerEvent[]): void {
  for (const box of rows.flatMap(boxesOf)) {
    if (box.shape !== "pin" || !events.some((event) => fired(box, event))) continue;
    const glow = {
      filter: ["brightness(1.6) drop-shadow(0 0 6px #ffe27a)", "none"],
      backgroundColor: ["#ffe27a55", "transparent"],
    };
    document.getElementById(elementIdOf(box.id))?.animate(glow, { duration: 450, easing: "ease-out" });
  }
}
