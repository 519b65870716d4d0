// Stamps, from the export's art and from the game's own objects.
import type { Pose } from "../../model/pose.js";
import { type Shade, WHITE } from "../../scene/art.js";
import { apply, type Blend, identity, type Matrix } from "../../scene/index.js";
import { carry } from "../../scene/placed.js";
import { newSpace, type Space, STAGE } from "../../scene/space.js";
import { AT_PARENT, type Driver, type Position } from "../driver.js";
import type { Quad } from "../quads.js";
import type { Box } from "../region.js";
import type { CopyRenderer, Cut, Stamp } from "./renderer.js";

/** `matrix` takes the box, which has y down, to a space with y up. */
function placeOf(matrix: Matrix, [x, y, width, height]: Box): Float64Array {
  const { a, b, c, d } = matrix;
  return Float64Array.of(...apply(matrix, x, y), a * width, b * width, c * height, d * height);
}

const newStamp = <Source>(
  { source, uvs }: Pick<Stamp<Source>, "source" | "uvs">,
  blend: Blend,
  place: Float64Array,
  { alpha, red, green, blue }: Shade,
): Stamp<Source> => ({ source, blend, uvs, place, alpha, red, green, blue });

export const uvsOf = (left: number, top: number, right: number, bottom: number): Float32Array =>
  Float32Array.of(left, top, right, top, right, bottom, left, bottom);

/** None if all of the quad was trimmed off. */
export function stampOf<Source>(source: Source, blend: Blend, { from, matrix }: Quad, shade: Shade): Stamp<Source>[] {
  const [x, y, width, height] = from.box;
  if (!width || !height) return [];
  const { width: across, height: down } = from.canvas;
  const uvs = uvsOf(x / across, y / down, (x + width) / across, (y + height) / down);
  const yUp = { ...matrix, b: -matrix.b, d: -matrix.d, f: -matrix.f };
  return [newStamp({ source, uvs }, blend, placeOf(yUp, [from.trimLeft, from.trimTop, width, height]), shade)];
}

export function cutStamp<Source>(cut: Cut<Source>, matrix: Matrix, blend: Blend, shade: Shade = STAGE): Stamp<Source> {
  const [x, y, width, height] = cut.box;
  const box: Box = [x - cut.anchorX * cut.width, y - cut.anchorY * cut.height, width, height];
  return newStamp(cut, cut.blend ?? blend, placeOf({ ...matrix, c: -matrix.c, d: -matrix.d }, box), shade);
}

/** Mirrors stamps within a picture's box, or without one about their node's origin. */
export function flipped<Source>(
  stamps: Stamp<Source>[],
  cut: Cut<Source> | undefined,
  { flipX, flipY }: Pick<Pose, "flipX" | "flipY">,
): Stamp<Source>[] {
  const middle = cut ? [(0.5 - cut.anchorX) * cut.width, (cut.anchorY - 0.5) * cut.height] : [0, 0];
  for (const { place } of stamps)
    for (const [at, value] of place.entries()) if (at % 2 ? flipY : flipX) place[at] = 2 * (middle[at] ?? 0) - value;
  return stamps;
}

const pose = { flash: 0, saturation: 1, removed: false } as Parameters<typeof carry>[2];

/** Sets `out` to the space of an engine's object, with y up. `origin` is where that of `parent` lies. */
export function carryObject<Target extends object>(
  out: Space,
  parent: Space,
  { placement, tint, up }: Driver<Target>,
  object: Target,
  origin: Position,
  flashColor?: string,
): Space {
  const colour = tint.get(object) ?? WHITE;
  pose.x = placement.x.get(object) - origin.x;
  pose.y = (placement.y.get(object) - origin.y) * up;
  pose.rotation = placement.rotation.get(object);
  pose.scaleX = placement.scaleX.get(object);
  pose.scaleY = placement.scaleY.get(object);
  pose.skewX = placement.skewX.get(object);
  pose.skewY = placement.skewY.get(object);
  pose.opacity = placement.opacity.get(object);
  pose.visible = placement.visible.get(object);
  pose.flash = placement.flash.get(object);
  pose.saturation = placement.saturation.get(object);
  pose.r = colour >> 16;
  pose.g = (colour >> 8) & 255;
  pose.b = colour & 255;
  carry(out, parent, pose, flashColor);
  return out;
}

/**
 * What an object of the game's shows, with its children but for those in `played`, which have poses of their own.
 * Undefined if any of it is neither a picture nor a container.
 */
export function objectStamps<Target extends object, Source>(
  driver: Driver<Target>,
  renderer: CopyRenderer<Target, Source>,
  root: Target,
  frame: string | null,
  played: ReadonlySet<Target | undefined>,
  blend: Blend,
): Stamp<Source>[] | undefined {
  const stamps: Stamp<Source>[] = [];
  function add(object: Target, space: Space): boolean {
    const cut = renderer.cutOf(object, object === root ? frame : null);
    if (!cut && ((object === root && frame !== null) || !renderer.canHoldChildren(object))) return false;
    if (cut && object === root) stamps.push(cutStamp(cut, identity(), blend));
    else if (cut) {
      const [stamp] = flipped([cutStamp(cut, identity(), blend, space)], cut, {
        flipX: driver.look.flipX.get(object),
        flipY: driver.look.flipY.get(object),
      });
      const { place } = stamp!;
      const linear = { ...space.matrix, e: 0, f: 0 };
      for (const at of [0, 2, 4]) place.set(apply(at ? linear : space.matrix, place[at]!, place[at + 1]!), at);
      stamps.push(stamp!);
    }
    return (driver.childrenOf(object) ?? []).every((child) => {
      if (played.has(child)) return true;
      const inner = carryObject(newSpace(), space, driver, child, AT_PARENT);
      return !inner.shown || add(child, inner);
    });
  }
  return add(root, STAGE) ? stamps : undefined;
}
