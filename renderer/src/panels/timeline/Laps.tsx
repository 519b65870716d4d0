import type { ReactElement } from "react";
import { type Box, FOOT } from "../../layout/boxes";
import { toneOf } from "../../layout/labels";
import { type Scale, timeAt, xOf } from "../../layout/scale";

/** Narrower laps are drawn as one striped band. */
export const LEAST_LAP_WIDTH = 7;

export function firstLeaf(box: Box): Box | undefined {
  if (box.shape === "leaf") return box;
  for (const child of box.children) {
    const leaf = firstLeaf(child);
    if (leaf) return leaf;
  }
  return undefined;
}

/** The first of `count` laps for which `isPast` holds. */
function search(count: number, isPast: (lap: number) => boolean): number {
  let low = 0;
  for (let high = count; low < high; ) {
    const middle = Math.floor((low + high) / 2);
    if (isPast(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The ghosts of a loop's later laps. */
export function Laps({ box, scale }: { box: Box; scale: Scale }): ReactElement | null {
  const { timing, inside, flipped } = box;
  const [lap] = box.children;
  if (!lap || box.never) return null;
  const tone = toneOf((firstLeaf(box) ?? box).action.type);
  const ghost = (key: number, from: number, to: number, text?: number): ReactElement => {
    const [one, other] = [xOf(scale, inside(from)), xOf(scale, inside(to))];
    const left = Math.max(Math.min(one, other), -8);
    const width = Math.min(Math.max(one, other), scale.width + 8) - left;
    const top = box.top + box.baseline;
    const style = {
      left,
      width: Math.max(0, width - 1),
      top,
      height: lap.top + lap.height - top - (lap.children.length ? FOOT : 0),
    };
    return (
      <div key={key} className="lap" data-tone={tone} data-dense={text === undefined || undefined} style={style}>
        {width > 14 + 7 * `${text}`.length && text}
      </div>
    );
  };

  const { period } = timing;
  let ghosts: ReactElement[] = [];
  if (timing.laps > 1 && period > 0 && period < Infinity) {
    const [early, late] = [timeAt(scale, 0), timeAt(scale, scale.width)];
    const count = Math.min(
      timing.laps,
      Math.ceil((late - box.start) / period) + 1 + (timing.laps < Infinity ? timing.laps : 0),
    );
    const first = Math.max(
      1,
      search(count, (n) => (flipped ? inside((n + 1) * period) < late : inside((n + 1) * period) > early)),
    );
    const end = search(count, (n) => (flipped ? inside(n * period) < early : inside(n * period) > late));
    ghosts =
      end - first > scale.width / LEAST_LAP_WIDTH || period * scale.zoom < LEAST_LAP_WIDTH
        ? [ghost(0, first * period, Math.max(first, end) * period)]
        : Array.from({ length: Math.max(0, end - first) }, (_, i) =>
            ghost(i, (first + i) * period, (first + i + 1) * period, first + i + 1),
          );
  }
  return <div aria-hidden>{ghosts}</div>;
}
