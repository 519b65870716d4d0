import type { Gradient, GradientStop } from "@actionline/core";

const channelsOf = (color: string): number[] => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

const between = (from: number, to: number, share: number): number => Math.round(from + (to - from) * share);

function mixed(from: string, to: string, share: number): string {
  const goal = channelsOf(to);
  const levels = channelsOf(from).map((level, index) => between(level, goal[index]!, share));
  return `#${levels.map((level) => level.toString(16).padStart(2, "0")).join("")}`;
}

export const inOrder = (stops: GradientStop[]): GradientStop[] => stops.toSorted((one, other) => one.at - other.at);

/** From a fill's own colour down to a shade of it, so that turning a gradient on keeps the node recognisable. */
export function gradientFrom(color: string): Gradient {
  const isDark = Math.max(...channelsOf(color)) < 80;
  const [top, bottom] = isDark ? [mixed(color, "#ffffff", 0.4), color] : [color, mixed(color, "#000000", 0.4)];
  return {
    stops: [
      { at: 0, color: top },
      { at: 1, color: bottom },
    ],
  };
}

/** With one more stop in the middle of the widest gap, of the colour that shows there already. */
export function withStop(stops: GradientStop[]): GradientStop[] {
  const sorted = inOrder(stops);
  const padded = [{ ...sorted[0]!, at: 0 }, ...sorted, { ...sorted.at(-1)!, at: 1 }];
  const gaps = padded.slice(1).map(({ at }, index) => at - padded[index]!.at);
  const widest = gaps.indexOf(Math.max(...gaps));
  const [from, to] = [padded[widest]!, padded[widest + 1]!];
  const opacity = between(from.opacity ?? 255, to.opacity ?? 255, 0.5);
  const at = Math.round(500 * (from.at + to.at)) / 1000;
  return sorted.toSpliced(widest, 0, {
    at,
    color: mixed(from.color, to.color, 0.5),
    ...(opacity < 255 && { opacity }),
  });
}
