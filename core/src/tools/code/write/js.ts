import type { Json } from "../../../model/action.js";
import { branchWithBraces, type Dialect, getterWith } from "./dialect.js";
import { call, quoted } from "./layout.js";

const HELPERS: Dialect["helpers"] = {
  between: `actionline.between = function (low, high) {
    return low + (high - low) * Math.random();
};`,
  shake: `// Swings from side to side, dies away and ends where it began.
actionline.shake = function (duration, x, y, angle, frequency) {
    var swings = Math.max(2, Math.round(2 * frequency * duration));
    var steps = [], last = { x: 0, y: 0, angle: 0 };
    for (var swing = 1; swing <= swings; swing++) {
        var reach = (swing % 2 ? 1 : -1) * (swings - swing) / swings;
        var draw = function (amount) { return amount * reach * (0.5 + Math.random() / 2); };
        var next = { x: draw(x), y: draw(y) * (swing % 3 ? 1 : -1), angle: draw(angle) };
        var step = cc.moveBy(duration / swings, next.x - last.x, next.y - last.y);
        if (angle) step = cc.spawn(step, cc.rotateBy(duration / swings, next.angle - last.angle));
        steps.push(step.easing(cc.easeSineInOut()));
        last = next;
    }
    return cc.sequence(steps);
};`,
  cubicBezier: `// The ease that CSS calls cubic-bezier. It needs the web engine: native builds take only their own eases.
actionline.cubicBezier = function (action, x1, y1, x2, y2) {
    var at = function (a, b, t) { return 3 * (1 - t) * t * ((1 - t) * a + t * b) + t * t * t; };
    var eased = new cc.ActionEase(action);
    eased.update = function (time) {
        for (var t = 0.5, step = 0.25; step > 1e-9; step /= 2) t += at(x1, x2, t) < time ? step : -step;
        action.update(time <= 0 ? 0 : time >= 1 ? 1 : at(y1, y2, t));
    };
    return eased;
};`,
  backInOut: `// EaseBackInOut with an overshoot of its own. It needs the web engine: native builds take only their own eases.
actionline.backInOut = function (action, overshoot) {
    var half = function (t) { return t * t * ((1.525 * overshoot + 1) * t - 1.525 * overshoot) / 2; };
    var eased = new cc.ActionEase(action);
    eased.update = function (time) { action.update(time < 0.5 ? half(2 * time) : 1 - half(2 - 2 * time)); };
    return eased;
};`,
};

const text = (value: string): string =>
  quoted(value, (sign) => sign.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`));

export function data(value: Json): string {
  if (typeof value !== "object" || !value) return typeof value === "string" ? text(value) : `${value}`;
  if (Array.isArray(value)) return `[${value.map(data).join(", ")}]`;
  // In a literal, that key would set the prototype.
  if (Object.hasOwn(value, "__proto__")) return `JSON.parse(${text(JSON.stringify(value))})`;
  const entries = Object.entries(value).map(([key, inner]) => `${text(key)}: ${data(inner)}`);
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
}

/** ES5, which every release of cocos2d-js runs. */
export const JS: Dialect = {
  language: "js",
  comment: "//",
  end: ";",
  arrow: ".",
  scope: ".",
  getter: getterWith("."),
  number: String,
  text,
  data,
  round: (value) => `Math.round(${value})`,
  max: (a, b) => `Math.max(${a}, ${b})`,
  point: (x, y) => `cc.p(${x}, ${y})`,
  rect: "cc.rect",
  colour: "cc.color",
  maker: (className) => `cc.${className.replace(/^./, (first) => first.toLowerCase())}`,
  members: (parts) => parts,
  curve: (points) => ["[", { items: points }, "]"],
  animation(frames, settings) {
    const items = frames.map(({ name, units }) => {
      const frame = `cc.spriteFrameCache.getSpriteFrame(${name})`;
      return units === undefined ? frame : `new cc.AnimationFrame(${frame}, ${units}, null)`;
    });
    return call("new cc.Animation", ["[", { items }, "]"], ...settings);
  },
  declare: (name, value) => ["var ", name, " = ", value, ";"],
  closure: (body, isShort) => (isShort ? ["function () { ", body, " }"] : ["function () {", { lines: body }, "}"]),
  signs: { "==": "===", "!=": "!==" },
  branch: branchWithBraces,
  define({ name, nodes, listeners, params }, body) {
    const items = [...nodes.map(([node]) => node), ...listeners, ...params.map(([param]) => param)];
    const defaults = params.map(([param, fallback]) => `if (${param} === undefined) ${param} = ${data(fallback)};`);
    return [[`function ${name}(`, { items }, ") {", { lines: [...defaults, ...body] }, "}"]];
  },
  file: (helpers, functions) =>
    helpers.length
      ? ["var actionline = actionline || {};", ...helpers.flatMap((helper) => ["", helper]), ...functions]
      : functions.slice(1),
  helpers: HELPERS,
};
