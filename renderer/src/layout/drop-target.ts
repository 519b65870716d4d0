import { type BlockId, isOpenSequence, isWait } from "../edits/blocks/blocks";
import type { Place } from "../edits/blocks/insert";
import { type Box, CAPTION, isBlankBranch, isHollow, isPoint, LEAF, ownTime, type TrackLayout } from "./boxes";
import { foldedLine } from "./folded-line";
import { headerOwner, labelledAt } from "./headers";
import { LINE, type Row } from "./rows";
import { type Scale, spanOf, xOf } from "./scale";

/** What is being dragged, and where. `x` and `y` are the pointer's, `y` from the row's top. */
export interface Carry {
  x: number;
  y: number;
  /** When it would start if it were let go in empty space, and its length. */
  start: number;
  length: number;
  /** Blocks that leave their place. Empty for a new block or a copy. */
  moving: ReadonlySet<BlockId>;
  /** It is from the palette, so it has no time of its own to keep. */
  isNew: boolean;
  /** It is an empty container, which can wrap a block. */
  wraps: boolean;
  /** It is a wait, which would delay nothing if it ran together with a block. */
  delays?: boolean;
}

export interface Target {
  place: Place;
  /** What the drop does, for the animator. */
  text: string;
  /** The time that completes `text`: when the block starts, or how long after time 0, the anchor's end or its start. */
  timing?: "start" | "lead" | "wait" | "later";
  /** Where to draw the ghost, from the row's top. */
  top: number;
  /** `place` gives only a node and a time. Where that is among the node's blocks depends on how long the drop is. */
  fitsIn?: boolean;
}

const EDGE = 14;
/** This near after a block's end counts as right after it. */
const REACH = 18;

/** The innermost block under a point. */
export function boxAt(scale: Scale, { boxes }: TrackLayout, x: number, y: number): Box | undefined {
  const hit = boxes.findLast((box) => {
    if (y < box.top || y >= box.top + box.height) return false;
    const [left, right] = spanOf(scale, box);
    return x >= left && (x < right || (y < box.top + box.header && !!labelledAt(scale, box, x)));
  });
  return hit && y < hit.top + hit.header ? headerOwner(scale, hit, x) : hit;
}

class Aim {
  constructor(
    private readonly scale: Scale,
    private readonly carry: Carry,
  ) {}

  private offsetIn(box: Box): number {
    return ownTime(box, this.carry.start + (box.flipped ? this.carry.length : 0));
  }

  private at(box: Box, text: string, timing: Target["timing"] = "start"): Target {
    const place = { kind: "at", anchor: box.id, offset: this.offsetIn(box) } as const;
    return { place, text, timing, top: box.top + box.baseline };
  }

  /** A wait with a name, or whose length can vary, cannot be split. */
  private inWait(box: Box): Target {
    return isWait(box.action) ? this.at(box, "in this empty space") : this.nearerEdge(box);
  }

  private nearerEdge(box: Box): Target {
    const [left, right] = spanOf(this.scale, box);
    return this.edge(box, this.carry.x < (left + right) / 2 ? "left" : "right");
  }

  private edge(box: Box, side: "left" | "right"): Target {
    const kind = (side === "left") !== box.flipped ? "before" : "after";
    return {
      place: { kind, anchor: box.id },
      text: `${kind} ${box.action.type}, in Sequence`,
      top: box.top + box.baseline,
    };
  }

  private beside(box: Box, kind: "above" | "below", keepsTime = !this.carry.isNew): Target {
    if (this.carry.moving.has(box.id)) return this.own(box);
    if (this.carry.delays) return this.nearerEdge(box);
    const offset = keepsTime ? Math.max(0, this.offsetIn(box)) : 0;
    const top = kind === "above" ? box.top - LEAF / 2 : box.top + box.height + 2;
    return { place: { kind, anchor: box.id, offset }, text: "run together, in Spawn", timing: "later", top };
  }

  private into(box: Box): Target {
    const top = box.top + (box.action.type === "Spawn" && box.children.length ? box.height - 2 : box.baseline);
    const name = !isBlankBranch(box) ? box.action.type : box.parent!.children[0] === box ? "If" : "else";
    return { place: { kind: "into", anchor: box.id }, text: `into ${name}`, top };
  }

  /** The empty space to the right of a box. */
  past(box: Box): Target {
    const last = box.children.at(-1);
    const isOpen = isOpenSequence(box.action) && !box.flipped;
    if (isOpen && last && !this.carry.moving.has(box.id)) return this.past(last);
    if (this.carry.moving.has(box.id)) return this.own(box);
    if (isWait(box.action)) return this.inWait(box);
    const isNear =
      this.carry.x < spanOf(this.scale, box)[1] + REACH && (this.carry.isNew || this.carry.start <= box.end);
    if (isOpen && isHollow(box) && isNear) return this.into(box);
    if (isNear || box.flipped || this.carry.start <= box.end + 1e-9) return this.edge(box, "right");
    return this.at(box, `after ${box.action.type}`, "wait");
  }

  /** Above or below a box, within its stretch of time. */
  alongside(box: Box): Target {
    const { x, y, moving } = this.carry;
    const child =
      box.action.type === "Sequence" && !moving.has(box.id)
        ? box.children.find(
            (each) =>
              !isPoint(each) && !each.never && x >= spanOf(this.scale, each)[0] && x < spanOf(this.scale, each)[1],
          )
        : undefined;
    if (child) return this.alongside(child);
    if (isHollow(box) && !moving.has(box.id)) return this.into(box);
    if (box.shape === "wait") return this.inWait(box);
    const [lap] = box.children;
    const isPastFirstLap = box.timing.laps > 1 && !!lap && x > spanOf(this.scale, lap)[1];
    return this.beside(box, y < box.top + box.height / 2 ? "above" : "below", !this.carry.isNew || isPastFirstLap);
  }

  on(box: Box): Target | string {
    const { x, y, wraps } = this.carry;
    const [left, right] = spanOf(this.scale, box);
    const isHeader = y < box.top + box.header;
    const isBody = box.shape === "container" && !box.collapsed && !isHeader;
    // A label on a shared header can stand beside its container, and has no edges then.
    const edge = x < left || x > right ? -Infinity : Math.min(EDGE, (right - left) / 4);
    if (box.shape === "wait") return this.inWait(box);
    if (isBody && isHollow(box)) return this.into(box);
    if (x > right - edge && (!isBody || box.timing.laps > 1)) return this.edge(box, "right");
    if (isBody) return this.between(box);
    if (x < left + edge) return this.edge(box, "left");
    if (wraps && !isHollow(box))
      return { place: { kind: "around", anchor: box.id }, text: `wrap ${box.action.type}`, top: box.top };
    if (isHeader) return this.carry.delays && box.action.type === "Spawn" ? this.nearerEdge(box) : this.into(box);
    return box.shape === "pin" ? this.edge(box, "right") : this.alongside(box);
  }

  /** Inside a container, but on none of its children. */
  private between(box: Box): Target | string {
    const { x, y } = this.carry;
    if (box.action.type === "Sequence") return this.alongside(box);
    if (box.action.type === "If") {
      const branch = box.children.findLast((child) => y >= child.top - CAPTION) ?? box.children[0]!;
      return x >= spanOf(this.scale, branch)[1] && !isBlankBranch(branch) ? this.past(branch) : this.alongside(branch);
    }
    const lane = box.children.find((child) => y >= child.top - 1 && y < child.top + child.height + 1);
    const last = box.children.at(-1)!;
    const isPast = (child: Box): boolean => x >= spanOf(this.scale, child)[1];
    if (box.action.type === "Spawn") return lane && isPast(lane) ? this.past(lane) : this.beside(lane ?? last, "below");
    if (!isPast(last)) return this.alongside(last);
    if (lane && (x < spanOf(this.scale, last)[1] + REACH || this.carry.moving.has(last.id))) return this.past(last);
    if (lane && box.end === Infinity) return "Nothing comes after an endless block. Drop below it to run together";
    return this.beside(box, "below", true);
  }

  own(box: Box): Target {
    return this.at(box, "");
  }
}

/** A folded line shows no structure to aim at, so a drop goes to its time. A container wraps the bar that it is on. */
function onFoldedLine(scale: Scale, node: string, layouts: readonly TrackLayout[], carry: Carry): Target {
  const { x, y, start, wraps } = carry;
  const top = (LINE - LEAF) / 2;
  const bar = foldedLine(layouts).bars.findLast(
    (each) => x >= xOf(scale, each.start) && x < xOf(scale, each.end) && y >= each.top && y <= each.top + each.height,
  );
  if (wraps && bar) return { place: { kind: "around", anchor: bar.box.id }, text: `wrap ${bar.box.action.type}`, top };
  return { place: { kind: "track", node, offset: start }, fitsIn: true, text: `on ${node}`, timing: "start", top };
}

/** Where a drop on a row goes, or why it cannot. */
export function dropTarget(scale: Scale, { node, layout, folded }: Row, carry: Carry): Target | string {
  const { x, y, moving } = carry;
  if (folded && x >= 0) return onFoldedLine(scale, node.id, folded, carry);
  if (!layout || x < 0) {
    const offset =
      x < 0 || (carry.isNew && (carry.wraps || (carry.start - scale.origin) * scale.zoom < 2 * REACH))
        ? 0
        : carry.start;
    return {
      place: { kind: "track", node: node.id, offset },
      text: `${layout || folded ? "new track " : ""}on ${node.id}`,
      timing: "lead",
      top: layout ? layout.height - LEAF / 2 : (LINE - LEAF) / 2,
    };
  }
  const aim = new Aim(scale, carry);
  const { root } = layout;
  const hit = boxAt(scale, layout, x, y);
  for (let box = hit; box; box = box.parent) if (moving.has(box.id)) return aim.own(box);
  if (hit) return aim.on(hit);
  const [left, right] = spanOf(scale, root);
  if (x >= right) return aim.past(root);
  const first = root.action.type === "Sequence" && !moving.has(root.id) ? (root.children[0] ?? root) : root;
  if (x >= left) return aim.alongside(root);
  return moving.has(first.id)
    ? aim.own(first)
    : first.shape === "wait" || isHollow(first)
      ? aim.on(first)
      : beforeAll(first);
}

const beforeAll = (box: Box): Target => ({
  place: { kind: "before", anchor: box.id },
  text: `before ${box.action.type}, in Sequence`,
  top: box.top + box.baseline,
});
