import { withoutNewer } from "../actions/resolve.js";
import { LOOK_FIELDS } from "../format/look-fields.js";
import { blendOf } from "../model/blends.js";
import type { SceneNode, Version } from "../model/project.js";
import { boxOf, type Figure, measure, newFigure, partsOf } from "../scene/index.js";
import { AS_SAVED } from "../scene/text.js";
import type { SceneContext } from "./builder.js";
import { Changes } from "./changes.js";
import { memoryOf } from "./driver.js";
import type { Picture } from "./picture.js";
import { isOutline, zoomAt } from "./quads.js";
import { Sprites } from "./sprites.js";

export type { Builder, SceneContext } from "./builder.js";

/** In version 1, a field with a name that a later version took says nothing of the look. */
function lookIn(version: Version, node: SceneNode): SceneNode {
  const look = withoutNewer(node, LOOK_FIELDS, version);
  return look === node ? node : Object.assign(look, { [AS_SAVED]: node });
}

/** Keeps the container of one node of a built scene showing that node's parts. */
export class View<Target extends object, Container extends Target, Texture> {
  readonly state: { node: SceneNode; isStale: boolean };
  readonly figure: Figure<Picture>;
  private readonly changes: Changes;
  private readonly sprites: Sprites<Target, Container, Texture>;
  private clipper: Target | undefined;
  /** Some of its art is drawn for the size at which it shows. */
  private followsZoom = false;
  private zoomStep = 0;
  private isCleared = false;
  private readonly isTemplate: boolean;

  constructor(
    private readonly context: SceneContext<Target, Container, Texture>,
    readonly container: Container,
    node: SceneNode,
  ) {
    const memory = memoryOf(container);
    this.state = memory.built = { node, isStale: true };
    this.figure = newFigure(lookIn(context.version, node), memory.pose);
    this.figure.wording = context.wording;
    this.isTemplate = context.isTemplate(node.id);
    this.changes = new Changes(this.figure);
    this.sprites = new Sprites(context, container);
  }

  /** Runs for every node in every frame, so it allocates nothing unless there is something new to draw. */
  refresh(): void {
    const { container, state, sprites, clipper } = this;
    const { driver, builder } = this.context;
    if (this.isCleared || driver.isDestroyed(container)) return;
    const hasChanged = state.isStale && this.changes.update();
    state.isStale = false;
    const isZoomed = this.followsZoom && builder.zoomStepOf(container) !== this.zoomStep;
    if (hasChanged || isZoomed || !sprites.isWhole() || (clipper && !sprites.isAttached(clipper))) this.draw();
  }

  /** Takes all that it has drawn out of the container, and draws no more. */
  clear(): void {
    const { builder } = this.context;
    if (this.figure.node.clipChildren) builder.unclip(this.container);
    this.sprites.clear();
    if (this.clipper) builder.destroy(this.clipper);
    this.isCleared = true;
  }

  private draw(): void {
    const { container, figure, sprites } = this;
    const { builder, pictures } = this.context;
    measure(figure, pictures);
    const parts = this.isTemplate ? [] : partsOf(figure);
    this.followsZoom = parts.some(({ art }) => isOutline(art));
    this.zoomStep = this.followsZoom ? builder.zoomStepOf(container) : 0;
    sprites.show(parts, zoomAt(this.zoomStep), blendOf(figure.node.blend, this.context.underMasks.has(figure.node.id)));
    this.clipper = builder.setBox(container, boxOf(figure), !!figure.node.clipChildren);
    if (this.clipper) sprites.adopt(this.clipper);
  }
}
