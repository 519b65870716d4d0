import type { ReactElement } from "react";
import { type Box, stairsOf } from "../../layout/boxes";
import { subjectText, toneOf } from "../../layout/labels";
import { type Scale, spanOf, xOf } from "../../layout/scale";
import { firstLeaf } from "./Laps";

/** Of more runs than this, only some are drawn. */
const MOST_STEPS = 14;

/** A Stagger's later runs, as a staircase under its first. Dragging a step changes the spacing. The children left out come last. */
export function Stairs({ box, scale }: { box: Box; scale: Scale }): ReactElement | null {
  const { steps, height } = stairsOf(box);
  if (!steps || box.never) return null;
  const { parts, skipped } = box.timing;
  const runs = [...parts.toSorted((a, b) => a.start - b.start), ...skipped];
  const count = Math.min(steps, MOST_STEPS);
  const rise = (height - 2) / count;
  const tone = box.off ? "flow" : toneOf((firstLeaf(box) ?? box).action.type);
  const pixelOf = (time: number): number =>
    Math.max(-8, Math.min(time < Infinity ? xOf(scale, box.inside(time)) : Infinity, scale.width + 8));
  return (
    <div aria-hidden>
      {Array.from({ length: count }, (_, step) => {
        const place = Math.round(((step + 1) * steps) / count);
        const { start, length, node } = runs[place]!;
        const subject = subjectText(runs[place]!);
        const row = { top: box.top + box.height - 2 - height + step * rise, height: rise };
        if (place >= parts.length) {
          const [left, right] = spanOf(scale, box).map((x) => Math.max(-8, Math.min(x, scale.width + 8))) as [
            number,
            number,
          ];
          return (
            <div
              key={node}
              className="stair"
              title={`${subject} is left out: the count is ${parts.length}`}
              data-testid="left-out"
              data-block={box.id}
              data-skipped
              style={{ left, width: right - left, ...row }}
            />
          );
        }
        const [one, other] = [pixelOf(start), pixelOf(start + length)];
        return (
          <div
            key={node}
            className="stair"
            title={`${subject}. Drag to change the spacing`}
            data-testid="stair"
            data-block={box.id}
            data-handle="spacing"
            data-place={place}
            data-tone={tone}
            style={{
              left: Math.min(one, other),
              width: Math.max(6, Math.abs(other - one)),
              ...row,
            }}
          />
        );
      })}
    </div>
  );
}
