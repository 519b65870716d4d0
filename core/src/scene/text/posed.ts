// A text whose letters, words or lines have poses of their own.
import { lastOf } from "../../model/builtins.js";
import type { FullPose } from "../../model/pose.js";
import { TEXT_UNITS, type TextParts, type TextUnit } from "../../model/text-parts.js";
import type { Part, TextArt } from "../art.js";
import type { Figure } from "../figure.js";
import { compose, multiply } from "../matrix.js";
import { partOf } from "../parts.js";
import { hasBack, textArt } from "./art.js";
import { spansOf, type TextSpan } from "./spans.js";

/** A span of the smallest unit that is posed. */
interface Piece {
  art: TextArt;
  /** Its line, its word and itself, as far as those are posed. */
  within: [unit: TextUnit, span: TextSpan][];
}

const known = new WeakMap<object, { units: string; pieces: Piece[] }>();

function piecesOf({ node, layout }: Figure, units: TextUnit[]): Piece[] {
  const old = known.get(layout!);
  if (old?.units === `${units}`) return old.pieces;
  const spans = units.map((unit) => spansOf(layout!, unit));
  const at = units.map(() => 0);
  const smallest = lastOf(spans)!.map((span) => ({
    span,
    within: units.map((unit, level): Piece["within"][number] => {
      while ((spans[level]![at[level]! + 1]?.start ?? Infinity) <= span.start) at[level]!++;
      return [unit, spans[level]![at[level]!]!];
    }),
  }));
  // Outlines and shadows come first, so that one letter's does not cover its neighbour.
  const layers: TextArt["layer"][] = hasBack(node) ? ["back", "front"] : ["all"];
  const pieces = layers.flatMap((layer) =>
    smallest.map(({ span, within }) => ({ art: textArt(node, layout!, span, layer), within })),
  );
  known.set(layout!, { units: `${units}`, pieces });
  return pieces;
}

/** Moves, turns and shades a part, whose matrix is from the text's box, about the centre of a span. */
function applyPose(part: Part, pose: FullPose, { x, y, width, height }: TextSpan, flashColor?: string): void {
  const { matrix } = part;
  const [centreX, centreY] = [x + width / 2, y + height / 2];
  const [across, down] = [pose.flipX ? -1 : 1, pose.flipY ? 1 : -1];
  // The box has y down, and a pose has y up.
  multiply(matrix, matrix, { a: 1, b: 0, c: 0, d: -1, e: centreX, f: centreY });
  compose(matrix, { ...matrix }, pose);
  multiply(matrix, matrix, { a: across, b: 0, c: 0, d: down, e: -across * centreX, f: -down * centreY });
  part.alpha *= pose.visible && !pose.removed ? pose.opacity / 255 : 0;
  part.red *= pose.r / 255;
  part.green *= pose.g / 255;
  part.blue *= pose.b / 255;
  const { flash = 0, saturation = 1 } = pose;
  if (!flash && saturation === 1) return;
  const outer = part.own ?? { flash: 0, saturation: 1 };
  part.own = { flash: 1 - (1 - flash) * (1 - outer.flash), saturation: saturation * outer.saturation, flashColor };
}

/** Undefined if it has no posed parts. Where the text has grown since it was split, the rest goes with the last part. */
export function posedParts(figure: Figure): Part[] | undefined {
  const parts = figure.pose.textParts as TextParts;
  const units = TEXT_UNITS.filter((unit) => parts[unit]?.length);
  if (!units.length) return undefined;
  const placed = piecesOf(figure, units).map(({ art, within }) => {
    const part = partOf(figure, art);
    let order = 0;
    for (const [unit, span] of within) {
      const pose = parts[unit]![span.index] ?? lastOf(parts[unit]!)!;
      applyPose(part, pose, span, figure.node.flashColor);
      order += pose.drawOrder ?? 0;
    }
    multiply(part.matrix, part.matrix, { a: 1, b: 0, c: 0, d: 1, e: art.x, f: art.y });
    return { part, order };
  });
  return placed.sort((one, other) => one.order - other.order).map(({ part }) => part);
}
