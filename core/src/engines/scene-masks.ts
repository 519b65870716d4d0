import { blendOf } from "../model/blends.js";
import type { SceneNode } from "../model/project.js";
import {
  compose,
  DrawList,
  identity,
  invert,
  type Matrix,
  multiply,
  newPose,
  type Part,
  type Placed,
  partsOf,
  placedTree,
  STAGE,
  sortByOrder,
} from "../scene/index.js";
import type { Mask, SceneContext } from "./builder.js";
import { memoryOf, warnOnce } from "./driver.js";
import { MaskPicture } from "./mask-picture.js";
import { zoomAt } from "./quads.js";
import type { View } from "./view.js";

type Views<Target extends object, Container extends Target, Texture> = ReadonlyMap<
  string,
  View<Target, Container, Texture>
>;

/** It takes each node's parts from the view that has made them already. */
class ViewList extends DrawList {
  constructor(private readonly views: ReadonlyMap<string, Pick<View<never, never, never>, "figure">>) {
    super();
  }

  protected override partsOf({ node }: Placed): readonly Part[] {
    return partsOf(this.views.get(node.id)!.figure);
  }
}

interface Masked<Texture> {
  item: Placed;
  mask: Mask<Texture>;
  picture: MaskPicture;
}

/** The ids of the masked nodes and of all inside them. */
export const idsUnderMasks = (nodes: readonly SceneNode[] = [], isUnder = false): string[] =>
  nodes.flatMap(({ id, mask, children }) => {
    const isApart = isUnder || mask !== undefined;
    return [...(isApart ? [id] : []), ...idsUnderMasks(children, isApart)];
  });

const FLIP_Y: Matrix = { ...identity(), d: -1 };
const [inverse, placed] = [identity(), identity()];
const POSE = newPose({ id: "" });

/** The masks of a built scene. Each is drawn from its node's draw list, wherever the engine has that node now. */
export class SceneMasks<Target extends object, Container extends Target, Texture> {
  private readonly masked: Masked<Texture>[] = [];
  /** The masked nodes, and all that masks are made of. */
  private readonly followed: Placed[];
  private readonly list: DrawList;

  constructor(
    private readonly context: SceneContext<Target, Container, Texture>,
    private readonly views: Views<Target, Container, Texture>,
    nodes: readonly SceneNode[],
  ) {
    const { builder, driver, smooth } = context;
    const byId = new Map<string, Placed>();
    placedTree(nodes, (node) => newPose(node), byId);
    const followed = new Set<Placed>();
    const follow = (item: Placed): void => {
      followed.add(item);
      item.children.forEach(follow);
    };
    for (const item of byId.values()) {
      const { id, mask, maskInverted = false } = item.node;
      const container = views.get(id)?.container;
      if (mask === undefined || !container || driver.isDestroyed(container)) continue;
      if (!builder.newMask || !item.mask) {
        const cause = builder.newMask ? "is not part of this piece" : "cannot be drawn in this engine";
        warnOnce(`${JSON.stringify(id)} shows whole, since its mask ${JSON.stringify(mask)} ${cause}`);
        continue;
      }
      follow(item.mask);
      followed.add(item);
      const blend = blendOf(item.sharedBlend, context.underMasks.has(item.parent?.node.id));
      const made = builder.newMask(container, maskInverted, blend);
      this.masked.push({ item, mask: made, picture: new MaskPicture(smooth) });
    }
    this.followed = [...followed];
    this.list = new ViewList(views);
  }

  /** Call after the views have been refreshed. */
  refresh(): void {
    for (const item of this.followed) this.read(item);
    for (const { children } of this.followed) sortByOrder(children);
    for (const masked of this.masked) this.show(masked);
  }

  destroy(): void {
    for (const { mask, picture } of this.masked.splice(0)) {
      mask.destroy();
      this.context.builder.textures.drop(picture.canvas, picture);
    }
  }

  private read(item: Placed): void {
    const { driver } = this.context;
    const { placement } = driver;
    const { pose } = item;
    const view = this.views.get(item.node.id);
    pose.removed = !view || driver.isDestroyed(view.container) || !driver.parentOf(view.container);
    if (pose.removed) return;
    const { container, figure } = view!;
    pose.visible = placement.visible.get(container);
    pose.removed = memoryOf(container).pose.removed && !pose.visible;
    pose.opacity = placement.opacity.get(container);
    pose.drawOrder = placement.drawOrder.get(container);
    item.width = figure.width;
    item.height = figure.height;
    item.anchorX = figure.anchorX;
    item.anchorY = figure.anchorY;
    this.locate(item.matrix, container);
  }

  /** Goes by the engine's own tree, since the game may have moved a container to another parent. */
  private locate(out: Matrix, object: Target): void {
    const { driver } = this.context;
    const { placement } = driver;
    const parent = driver.parentOf(object) as Target | undefined;
    if (parent) this.locate(out, parent);
    else Object.assign(out, STAGE.matrix);
    const pose = POSE;
    pose.x = placement.x.get(object);
    pose.y = placement.y.get(object) * driver.up;
    pose.rotation = placement.rotation.get(object);
    pose.scaleX = placement.scaleX.get(object);
    pose.scaleY = placement.scaleY.get(object);
    pose.skewX = placement.skewX.get(object);
    pose.skewY = placement.skewY.get(object);
    compose(placed, STAGE.matrix, pose);
    multiply(out, out, placed);
  }

  private show({ item, mask, picture }: Masked<Texture>): void {
    const { list, views } = this;
    const { textures, zoomStepOf } = this.context.builder;
    if (item.pose.removed || !item.pose.visible) return;
    const source = item.mask!;
    list.clear();
    const isSolid = !source.pose.removed && invert(inverse, source.matrix);
    if (isSolid) list.addMaskOf(item);
    for (let at = 0; at < list.count; at++) multiply(list.draws[at]!.matrix, inverse, list.draws[at]!.matrix);
    const old = picture.canvas;
    const isRedrawn = picture.update(list, isSolid ? zoomAt(zoomStepOf(views.get(source.node.id)!.container)) : 1);
    // From the picture to the mask, to the stage, to the masked node, and to its container, which has y down.
    if (!invert(placed, item.matrix)) Object.assign(placed, STAGE.matrix);
    multiply(placed, FLIP_Y, placed);
    if (isSolid) multiply(placed, placed, source.matrix);
    multiply(placed, placed, picture.matrix);
    mask.show(textures.hold(picture.canvas, true, picture), placed, isRedrawn && old === picture.canvas);
    if (old !== picture.canvas) textures.drop(old, picture);
  }
}
