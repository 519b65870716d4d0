import type { Actor } from "./actor.js";
import { DEFAULT_STAGE, type Pin, type Project, type SceneNode } from "./project.js";
import { type Axis, type Fit, fitOf, type Screen, type Span } from "./screen.js";

/** The fields of a pose that a pin changes. The axis of each is its index modulo 2. */
export const PINNED_FIELDS = ["x", "y", "width", "height"] as const;

/** What a pin adds to each of them. */
export type Shift = readonly [x: number, y: number, width: number, height: number];

export const NO_SHIFT: Shift = [0, 0, 0, 0];

/** One axis of a box: how far each edge has moved from where the file has it, and how much more a `safe` pin keeps clear. */
interface Box {
  moved: Span;
  insets: Span;
}

const FIXED: Box = { moved: [0, 0], insets: [0, 0] };

const RADIANS = Math.PI / 180;

/** A node that rests at scale 0 is waiting to pop in, and is laid out for when it has. */
const scaleOf = (node: SceneNode, axis: Axis): number => (axis ? node.scaleY : node.scaleX) || 1;

/** Where one screen puts a project's nodes. It works each node out when it is first asked for. */
export class Layout {
  private known: Fit | undefined;
  private shifts: Map<string, Shift> | undefined = undefined;

  constructor(
    private readonly project: Partial<Project>,
    readonly screen?: Screen,
  ) {
    this.known = screen && fitOf(project.stage ?? DEFAULT_STAGE, screen);
  }

  get fit(): Fit {
    return (this.known ??= fitOf(this.project.stage ?? DEFAULT_STAGE));
  }

  pinOf({ node }: Actor): Pin | undefined {
    return this.project.version === 1 ? undefined : node?.pin;
  }

  shiftOf(actor: Actor): Shift {
    if (!this.screen || !this.pinOf(actor)) return NO_SHIFT;
    let shift = (this.shifts ??= new Map<string, Shift>()).get(actor.id);
    if (!shift) {
      const [[x, width], [y, height]] = [this.along(actor, 0), this.along(actor, 1)];
      this.shifts.set(actor.id, (shift = [x, y, width, height]));
    }
    return shift;
  }

  /** A field of a node's rest pose, if its pin changes that. */
  restOf(actor: Actor, name: string): number | undefined {
    const index = PINNED_FIELDS.indexOf(name as "x");
    const change = this.shiftOf(actor)[index];
    const own = change ? (actor.node![name as "x"] ?? (index < 2 ? 0 : undefined)) : undefined;
    return own === undefined ? own : own + change!;
  }

  /** How far a node moves on one axis, how much it grows, and the box that its children are pinned to. */
  private along(actor: Actor, axis: Axis): [move: number, growth: number, box: Box] {
    const pin = this.pinOf(actor);
    const side = axis ? pin?.y : pin?.x;
    if (!side) return [0, 0, FIXED];
    const { edges, insets: outer } = this.fit;
    const margin = -edges[axis][0];
    const { moved, insets }: Box = actor.parent
      ? this.along(actor.parent, axis)[2]
      : { moved: [-margin, margin], insets: outer[axis] };
    const low = moved[0] + (pin!.safe ? insets[0] : 0);
    const high = moved[1] - (pin!.safe ? insets[1] : 0);
    if (side !== "stretch")
      return [side === "center" ? (low + high) / 2 : side === "left" || side === "bottom" ? low : high, 0, FIXED];
    const scale = scaleOf(actor.node!, axis);
    const anchor = this.anchorOf(actor.node!, axis);
    const growth = (high - low) / Math.abs(scale);
    const [before, after] = pin!.safe ? [0, 0] : scale > 0 ? insets : [insets[1], insets[0]];
    return [
      low + (high - low) * (scale > 0 ? anchor : 1 - anchor),
      growth,
      {
        moved: [-anchor * growth, (1 - anchor) * growth],
        insets: [before / Math.abs(scale), after / Math.abs(scale)],
      },
    ];
  }

  private anchorOf(node: SceneNode, axis: Axis): number {
    const key = axis ? "anchorY" : "anchorX";
    if (node[key] !== undefined || !node.frame) return node[key] ?? 0.5;
    const frames = this.project.assets?.flatMap((asset) => asset.frames ?? []);
    const pivot = frames?.find(({ name }) => name === node.frame)?.[key] ?? 0.5;
    return (axis ? node.flipY : node.flipX) ? 1 - pivot : pivot;
  }

  private placeOf(actor: Actor): [number, number] {
    const [x, y] = this.shiftOf(actor);
    return [(actor.node?.x ?? 0) + x, (actor.node?.y ?? 0) + y];
  }

  /** Where a point among an actor and its siblings lies on the stage, with all their ancestors at rest. */
  onStage(actor: Actor, [x, y]: [number, number]): [number, number] {
    const { parent } = actor;
    if (!parent) return [x, y];
    const node = parent.node ?? { id: "" };
    const { rotation = 0, skewX = 0, skewY = 0 } = node;
    const across = (x + y * Math.tan(skewX * RADIANS)) * scaleOf(node, 0);
    const up = (y + x * Math.tan(skewY * RADIANS)) * scaleOf(node, 1);
    const [cos, sin] = [Math.cos(rotation * RADIANS), Math.sin(rotation * RADIANS)];
    const [left, bottom] = this.placeOf(parent);
    return this.onStage(parent, [left + across * cos + up * sin, bottom + up * cos - across * sin]);
  }

  /** The `x` or the `y` that puts an actor at that coordinate of the stage, while its other one is at rest. */
  fromStage(actor: Actor, axis: Axis, coordinate: number): number {
    const point = this.placeOf(actor);
    const [origin, next] = [0, 1].map((value) => {
      point[axis] = value;
      return this.onStage(actor, point)[axis];
    }) as Span;
    // Under a quarter turn, no x moves the node across the stage.
    return (coordinate - origin) / (Math.abs(next - origin) > 1e-6 ? next - origin : 1);
  }
}

/** Undefined without a screen, so that a play that has none pays nothing. */
export const layoutFor = (project: Project, screen: Screen | undefined): Layout | undefined =>
  screen && new Layout(project, screen);
