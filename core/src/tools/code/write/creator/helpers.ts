import type { Syntax } from "../dialect.js";

// What Creator's tweens lack. Most give the options of a `.to(duration, {}, options)`, which then changes nothing itself.

const EASING = "(ratio: number) => number";

/** Their last parameter. */
const EASE = `ease?: ${EASING}`;

const MOTION: Syntax["helpers"] = {
  custom: `// A step that tween() cannot interpolate. \`begin\` runs each time that it starts, and returns what shows a ratio.
function custom(begin: () => (ratio: number, isOver: boolean) => void, ease = easing.linear): ITweenOption {
    let show: ReturnType<typeof begin>;
    return {
        onStart: () => { show = begin(); },
        onUpdate: (_, ratio = 1) => show(ratio < 1 ? ease(ratio) : 1, ratio >= 1),
    };
}`,
  along: `// Adds each frame's part of a path to the position, so that moves which run together add up.
function along(
    node: Node,
    mode: "to" | "by",
    valueAt: (start: number, axis: number, ratio: number) => number,
    ${EASE}): ITweenOption {
    return custom(() => {
        const start = mode === "to" ? [node.position.x, node.position.y] : [0, 0];
        let last = start;
        return (ratio) => {
            const next = start.map((value, axis) => valueAt(value, axis, ratio));
            const { x, y, z } = node.position;
            node.setPosition(x + next[0] - last[0], y + next[1] - last[1], z);
            last = next;
        };
    }, ease);
}`,
  move: `export function move(node: Node, mode: "to" | "by", end: number[], ${EASE}): ITweenOption {
    return along(node, mode, (start, axis, ratio) => start + (end[axis] - start) * ratio, ease);
}`,
  jump: `export function jump(
    node: Node,
    mode: "to" | "by",
    end: number[],
    height: number,
    jumps: number,
    ${EASE}): ITweenOption {
    return along(node, mode, (start, axis, ratio) => {
        const hop = (ratio * jumps) % 1;
        return start + (end[axis] - start) * ratio + axis * 4 * height * hop * (1 - hop);
    }, ease);
}`,
  bezier: `export function bezier(node: Node, mode: "to" | "by", points: number[][], ${EASE}): ITweenOption {
    return along(node, mode, (start, axis, t) => {
        const [first, second, end] = points.map((point) => point[axis]);
        return (1 - t) ** 3 * start + 3 * (1 - t) * t * ((1 - t) * first + t * second) + t ** 3 * end;
    }, ease);
}`,
  spline: `export function spline(
    node: Node,
    mode: "to" | "by",
    points: number[][],
    tension: number,
    ${EASE}): ITweenOption {
    const last = points.length - 1;
    return along(node, mode, (_, axis, ratio) => {
        const index = Math.trunc(ratio * last);
        const t = ratio * last - index;
        const [before, from, to, after] = [-1, 0, 1, 2].map((step) => points[math.clamp(index + step, 0, last)][axis]);
        const [leaving, arriving] = [to - before, after - from].map((slope) => (slope * (1 - tension)) / 2);
        return from + (to - from) * t * t * (3 - 2 * t) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
    }, ease);
}`,
  shake: `// Swings from side to side, dies away and ends where it began. \`reach\` is x, y and an angle.
export function shake(node: Node, swings: number, reach: number[], ${EASE}): ITweenOption {
    const peaks = reach.map((amount) => Array.from({ length: Math.floor(swings) + 2 }, (_, swing) =>
        swing && (swing % 2 ? amount : -amount) * (0.5 + Math.random() / 2)));
    return custom(() => {
        let last = [0, 0, 0];
        return (ratio) => {
            const share = math.clamp01(ratio);
            const next = peaks.map((heights, axis) => {
                const at = share * swings * (axis === 1 ? 0.83 : 1);
                return math.lerp(heights[Math.floor(at)], heights[Math.floor(at) + 1], easing.smooth(at % 1)) * (1 - share);
            });
            const { x, y, z } = node.position;
            node.setPosition(x + next[0] - last[0], y + next[1] - last[1], z);
            node.angle -= next[2] - last[2];
            last = next;
        };
    }, ease);
}`,
  turnTo: `// Turns to an angle the short way.
export function turnTo(node: Node, angle: number, ${EASE}): ITweenOption {
    return custom(() => {
        const start = node.angle % 360;
        const sweep = angle - start - (Math.abs(angle - start) > 180 ? 360 * Math.sign(angle - start) : 0);
        return (ratio) => { node.angle = start + sweep * ratio; };
    }, ease);
}`,
  scaleBy: `// Multiplies the scale, which by() would add to.
export function scaleBy(node: Node, factorX: number, factorY: number, ${EASE}): ITweenOption {
    return custom(() => {
        const { x, y, z } = node.scale;
        return (ratio) => node.setScale(x * math.lerp(1, factorX, ratio), y * math.lerp(1, factorY, ratio), z);
    }, ease);
}`,
  count: `export function count(from: number, to: number, tell: (value: number) => void, ${EASE}): ITweenOption {
    return custom(() => (ratio) => tell(math.lerp(from, to, ratio)), ease);
}`,
  between: `export function between(low: number, high: number): number {
    return low + (high - low) * Math.random();
}`,
};

const LOOKS: Syntax["helpers"] = {
  opacityOf: `export function opacityOf(node: Node): UIOpacity {
    return node.getComponent(UIOpacity) ?? node.addComponent(UIOpacity);
}`,
  colorOf: `export function colorOf(node: Node): Readonly<Color> {
    return node.getComponent(UIRenderer)?.color ?? Color.WHITE;
}`,
  setColor: `export function setColor(node: Node, ...levels: number[]): void {
    const [r, g, b] = levels.map((level) => Math.round(math.clamp(level, 0, 255)));
    const renderer = node.getComponent(UIRenderer);
    if (renderer) renderer.color = new Color(r, g, b, renderer.color.a);
}`,
  tint: `export function tint(node: Node, mode: "to" | "by", levels: number[], ${EASE}): ITweenOption {
    return custom(() => {
        const { r, g, b } = colorOf(node);
        return (ratio) => setColor(node, ...[r, g, b].map((start, index) =>
            start + (levels[index] - (mode === "to" ? start : 0)) * ratio));
    }, ease);
}`,
  isVisible: `const hidden = new WeakSet<Node>();

export function isVisible(node: Node): boolean {
    return node.active && !hidden.has(node);
}`,
  setVisible: `// Switches renderers, since an inactive node's tweens are paused.
export function setVisible(node: Node, visible: boolean): void {
    if (visible === isVisible(node)) return;
    if (visible) hidden.delete(node);
    else hidden.add(node);
    if (visible) node.active = true;
    const isHidden = (each: Node | null): boolean => !!each && (hidden.has(each) || isHidden(each.parent));
    for (const renderer of node.getComponentsInChildren(UIRenderer)) renderer.enabled = !isHidden(renderer.node);
}`,
  blink: `export function blink(node: Node, times: number, ${EASE}): ITweenOption {
    return custom(() => {
        const before = isVisible(node);
        return (ratio, isOver) => setVisible(node, isOver ? before : (ratio * times) % 1 > 0.5);
    }, ease);
}`,
  animate: `// \`units\` says how long each frame shows.
export function animate(
    sprite: Sprite,
    frames: (SpriteFrame | null)[],
    { units = frames.map(() => 1), loops = 1, restores = false },
    ${EASE}): ITweenOption {
    const total = units.reduce((sum, each) => sum + each);
    return custom(() => {
        const before = sprite.spriteFrame;
        return (ratio, isOver) => {
            let left = ratio < 1 ? (Math.max(0, ratio) * total * loops) % total : total;
            const index = units.findIndex((each, at) => (left -= each) < 0 || at === units.length - 1);
            sprite.spriteFrame = isOver && restores ? before : frames[index];
        };
    }, ease);
}`,
  orderOf: `const orders = new WeakMap<Node, { order: number; place: number }>();

export function orderOf(node: Node): number {
    return orders.get(node)?.order ?? 0;
}`,
  setOrder: `// Sorts a node among its siblings. Those that were never given an order have 0, and keep their places.
export function setOrder(node: Node, order: number): void {
    const siblings = node.parent?.children.slice() ?? [node];
    siblings.forEach((each, place) => orders.has(each) || orders.set(each, { order: 0, place }));
    orders.get(node)!.order = order;
    siblings.sort((a, b) => orderOf(a) - orderOf(b) || orders.get(a)!.place - orders.get(b)!.place);
    siblings.forEach((each, index) => each.setSiblingIndex(index));
}`,
};

const EASES: Syntax["helpers"] = {
  shaped: `// Makes an In, an Out or an InOut of a curve that eases in.
function shaped(mode: "In" | "Out" | "InOut", curve: ${EASING}): ${EASING} {
    return (ratio) => {
        if (ratio <= 0 || ratio >= 1) return math.clamp01(ratio);
        if (mode !== "InOut") return mode === "In" ? curve(ratio) : 1 - curve(1 - ratio);
        return ratio < 0.5 ? curve(2 * ratio) / 2 : 1 - curve(2 - 2 * ratio) / 2;
    };
}`,
  back: `export function back(mode: "In" | "Out" | "InOut", overshoot: number): ${EASING} {
    const pull = mode === "InOut" ? 1.525 * overshoot : overshoot;
    return shaped(mode, (t) => t * t * ((pull + 1) * t - pull));
}`,
  elastic: `export function elastic(mode: "In" | "Out" | "InOut", period = 0.3): ${EASING} {
    return shaped(mode, (t) => 2 ** (10 * t - 10) * Math.cos((2 * Math.PI * (t - 1)) / period));
}`,
  power: `export function power(mode: "In" | "Out" | "InOut", rate: number): ${EASING} {
    return mode === "Out" ? (ratio) => ratio ** (1 / rate) : shaped(mode, (t) => t ** rate);
}`,
  cubicBezier: `// The ease that CSS calls cubic-bezier.
export function cubicBezier(x1: number, y1: number, x2: number, y2: number): ${EASING} {
    const at = (a: number, b: number, t: number) => 3 * (1 - t) * t * ((1 - t) * a + t * b) + t ** 3;
    return shaped("In", (ratio) => {
        let t = 0.5;
        for (let step = 0.25; step > 1e-9; step /= 2) t += at(x1, x2, t) < ratio ? step : -step;
        return at(y1, y2, t);
    });
}`,
  nested: `// An ease whose time is eased by another.
export function nested(inner: ${EASING}, outer: ${EASING}): ${EASING} {
    return (ratio) => inner(math.clamp01(outer(ratio)));
}`,
};

export const HELPERS: Syntax["helpers"] = { ...MOTION, ...LOOKS, ...EASES };
