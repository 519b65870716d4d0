import type { CSSProperties, ReactElement } from "react";
import { fieldOf } from "../../edits/blocks/blocks";
import { isRange } from "../../edits/blocks/values";
import { type Box, birthsOf, stairsOf } from "../../layout/boxes";
import { numberText } from "../../layout/labels";
import { type Scale, xOf } from "../../layout/scale";

/** Births that are closer are drawn as one even fill. */
const LEAST_TICK_GAP = 4;

/** Where the time from `from` to `to` of a clock lies, cut to just outside the view. */
function spanOn(scale: Scale, clock: Box["clock"], from: number, to: number): { left: number; width: number } {
  const [one, other] = [from, to].map((time) =>
    Math.max(-8, Math.min(time < Infinity ? xOf(scale, clock(time)) : Infinity, scale.width + 8)),
  ) as [number, number];
  return { left: Math.min(one, other), width: Math.abs(other - one) };
}

function birthsText(count: number, each: number): string {
  if (!each) return `${count} born at once`;
  const apart = each < 1 ? `${numberText(each * 1000, 1)} ms` : `${numberText(each)} s`;
  return count < Infinity ? `${count} born ${apart} apart` : `one born every ${apart}, for ever`;
}

/** An Emit's later copies, under its first: a step for each of a few, else a band. Dragging either changes the spacing. */
export function Births({ box, scale }: { box: Box; scale: Scale }): ReactElement | null {
  const { steps, height } = stairsOf(box);
  if (!height || box.never) return null;
  const { count, each } = birthsOf(box);
  const { length, parts, unease, reversed } = box.timing;
  const top = box.top + box.height - 2 - height;
  const handle = { "data-block": box.id, "data-handle": "spacing", "data-tone": box.off ? "flow" : "particles" };
  const title = `${birthsText(count, each)}. Drag to change the spacing`;
  if (steps) {
    const rise = (height - 2) / steps;
    const stairs = Array.from({ length: steps }, (_, step) => step + 1).map((place) => {
      const { left, width } = spanOn(
        scale,
        box.inside,
        place * each,
        Math.min(length, place * each + parts[0]!.length),
      );
      const style = { left, width: Math.max(6, width), top: top + (place - 1) * rise, height: rise };
      return (
        <div
          key={place}
          className="stair"
          title={title}
          data-testid="birth"
          data-place={place}
          style={style}
          {...handle}
        />
      );
    });
    return <div aria-hidden>{stairs}</div>;
  }
  const whole = spanOn(scale, box.inside, 0, length);
  const born = spanOn(scale, box.inside, 0, each && (count - 1) * each);
  const gap = each * scale.zoom;
  const ticks: CSSProperties =
    gap < LEAST_TICK_GAP || unease || reversed || box.flipped
      ? {}
      : {
          backgroundImage: "linear-gradient(90deg, var(--tone) 1px, transparent 1px)",
          backgroundSize: `${gap}px 100%`,
          backgroundPositionX: (xOf(scale, box.start) - born.left) % gap,
        };
  return (
    <div
      aria-hidden
      className="births"
      title={title}
      data-testid="births"
      style={{ ...whole, top: top + 2, height: height - 2 }}
      {...handle}
    >
      <i style={{ left: born.left - whole.left, width: Math.max(3, born.width + 1), ...ticks }} />
      <span style={{ marginLeft: Math.max(0, -whole.left) }}>{birthsText(count, each)}</span>
    </div>
  );
}

/** A line from the earliest to the latest that a block of random length can end. The block itself shows one draw. */
export function RandomEnd({ box, scale }: { box: Box; scale: Scale }): ReactElement | null {
  const duration = fieldOf(box.action, "duration");
  if (!isRange(duration) || box.never) return null;
  const span = spanOn(scale, box.clock, duration.random[0] / box.speed, duration.random[1] / box.speed);
  return <div aria-hidden className="random-end" style={{ ...span, top: box.top + box.height - 5 }} />;
}
