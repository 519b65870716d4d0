import type { Graphics, Mask, Node } from "cc";
import { apply, type Blend, identity, type Matrix } from "../../scene/index.js";
import type { Mask as SceneMask } from "../builder.js";
import { warnOnce } from "../driver.js";
import type { Box } from "../region.js";
import { classNamed } from "./components.js";
import { cut, outlineOf, type Point } from "./outline.js";
import type { CanvasTexture } from "./textures.js";

const rectangle = (left: number, top: number, right: number, bottom: number): Point[] => [
  [left, top],
  [right, top],
  [right, bottom],
  [left, bottom],
];

const FAR = 1e5;
const FIELDS = ["a", "b", "c", "d", "e", "f"] as const;

/** A node can have one Mask, so its clipping box and the file's mask are drawn into one. All here has y down. */
export class Stencil {
  /** How the masked node goes onto what is behind it. */
  blend: Blend = "normal";
  private box: Box | undefined = undefined;
  private mask: { polygons: Point[][]; matrix: Matrix; isInverted: boolean } | undefined = undefined;
  private isStale = true;

  constructor(private readonly node: Node) {}

  clip(box: Box | undefined): void {
    this.isStale ||= `${box}` !== `${this.box}`;
    this.box = box;
  }

  newMask(isInverted: boolean, blend: Blend): SceneMask<CanvasTexture> {
    const mask = { polygons: [] as Point[][], matrix: identity(), isInverted };
    let shown: CanvasTexture | undefined;
    Object.assign(this, { mask, blend, isStale: true });
    return {
      show: (texture, matrix, isRedrawn) => {
        if (isRedrawn || texture !== shown) {
          const { polygons, isSoft } = outlineOf(texture.image());
          if (isSoft)
            warnOnce(`the mask of ${JSON.stringify(this.node.name)} is partly clear, and Creator shows all or nothing`);
          mask.polygons = polygons;
        } else if (FIELDS.every((field) => Math.abs(matrix[field] - mask.matrix[field]) < 1e-6)) return;
        shown = texture;
        Object.assign(mask.matrix, matrix);
        this.isStale = true;
      },
      destroy: () => {
        if (this.mask === mask) Object.assign(this, { mask: undefined, blend: "normal", isStale: true });
      },
    };
  }

  /** Call before the node is drawn. A Mask has nothing to draw on until its node is active. */
  update(): void {
    const { node } = this;
    if (!this.isStale || !node.activeInHierarchy) return;
    this.isStale = false;
    const kind = classNamed<Mask>("cc.Mask") as typeof Mask | undefined;
    if (!kind) return warnOnce("this build of Creator has no Mask, so nothing is masked or clipped");
    const component = node.getComponent(kind) ?? node.addComponent(kind);
    component.enabled = !!(this.box || this.mask);
    if (!component.enabled) return;
    component.type = kind.Type.GRAPHICS_STENCIL;
    component.inverted = !!this.mask?.isInverted;
    // Creator lets a touch through to the children only inside the node's box, which a group may not have.
    component.isHit = this.box && !component.inverted ? kind.prototype.isHit : () => true;
    const graphics = component.subComp as Graphics;
    graphics.clear();
    // With nothing drawn, Creator would not mask at all.
    for (const polygon of [rectangle(FAR, FAR, FAR + 1, FAR + 1), ...this.polygons()]) {
      if (polygon.length < 3) continue;
      for (const [at, [x, y]] of polygon.entries()) graphics[at ? "lineTo" : "moveTo"](x, -y);
      graphics.close();
    }
    graphics.fill();
  }

  private polygons(): Point[][] {
    const { box, mask } = this;
    const drawn = mask?.polygons.map((polygon) => polygon.map(([x, y]) => apply(mask.matrix, x, y)));
    if (!box) return drawn ?? [];
    const [left, top, right, bottom] = [box[0], box[1], box[0] + box[2], box[1] + box[3]];
    if (!drawn) return [rectangle(left, top, right, bottom)];
    if (!mask?.isInverted)
      return drawn.map((polygon) => cut(cut(cut(cut(polygon, 0, left, 1), 0, right, -1), 1, top, 1), 1, bottom, -1));
    return drawn.concat([
      rectangle(-FAR, -FAR, left, FAR),
      rectangle(right, -FAR, FAR, FAR),
      rectangle(-FAR, -FAR, FAR, top),
      rectangle(-FAR, bottom, FAR, FAR),
    ]);
  }
}
