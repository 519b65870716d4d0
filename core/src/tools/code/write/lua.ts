import type { Json } from "../../../model/action.js";
import { type Dialect, getterWith } from "./dialect.js";
import { byteEscapes, call, quoted } from "./layout.js";

const HELPERS: Dialect["helpers"] = {
  between: `function actionline.between(low, high)
    return low + (high - low) * math.random()
end`,
  shake: `-- Swings from side to side, dies away and ends where it began.
function actionline.shake(duration, x, y, angle, frequency)
    local swings = math.max(2, math.floor(2 * frequency * duration + 0.5))
    local steps, last = {}, { x = 0, y = 0, angle = 0 }
    for swing = 1, swings do
        local reach = (swing % 2 == 1 and 1 or -1) * (swings - swing) / swings
        local function draw(amount) return amount * reach * (0.5 + math.random() / 2) end
        local now = { x = draw(x), y = draw(y) * (swing % 3 == 0 and -1 or 1), angle = draw(angle) }
        local step = cc.MoveBy:create(duration / swings, cc.p(now.x - last.x, now.y - last.y))
        if angle ~= 0 then step = cc.Spawn:create(step, cc.RotateBy:create(duration / swings, now.angle - last.angle)) end
        steps[swing], last = cc.EaseSineInOut:create(step), now
    end
    return cc.Sequence:create(steps)
end`,
  cubicBezier: `-- The ease that CSS calls cubic-bezier. The engine's curve is that only where x1 and x2 are 1/3 and 2/3,
-- so for other values \`timing\` lists more curves, which were fitted to them.
function actionline.cubicBezier(action, x1, y1, x2, y2, timing)
    local function curve(inner, early, late)
        local eased = cc.EaseBezierAction:create(inner)
        eased:setBezierParamer(0, early, late, 1)
        return eased
    end
    action = curve(action, y1, y2)
    for index = #(timing or {}), 2, -2 do action = curve(action, timing[index - 1], timing[index]) end
    return action
end`,
  tween: `-- The binding cannot create an ActionFloat. A hidden gauge plays instead, with room for an ease to overshoot.
function actionline.tween(node, property, duration, from, to, listener)
    local gauge = cc.ProgressTimer:create(cc.Sprite:create())
    gauge:setVisible(false)
    node:addChild(gauge)
    gauge:scheduleUpdateWithPriorityLua(function()
        local level = gauge:getPercentage()
        if level > 0 then
            gauge:setPercentage(0)
            listener(property, node, from + (to - from) * (level - 40) / 20)
        elseif gauge:getReferenceCount() == 1 then
            gauge:runAction(cc.RemoveSelf:create())
        end
    end, 0)
    return cc.TargetedAction:create(gauge, cc.ProgressFromTo:create(duration, 40, 60))
end`,
};

const text = (value: string): string => quoted(value, (sign) => byteEscapes(sign, 10));

function data(value: Json): string {
  if (value === null) return "nil";
  if (typeof value !== "object") return typeof value === "string" ? text(value) : `${value}`;
  const entries = Array.isArray(value)
    ? value.map(data)
    : Object.entries(value).map(([key, inner]) => `[${text(key)}] = ${data(inner)}`);
  return entries.length ? `{ ${entries.join(", ")} }` : "{}";
}

export const LUA: Dialect = {
  language: "lua",
  comment: "--",
  end: "",
  arrow: ":",
  scope: ".",
  getter: getterWith(":"),
  number: String,
  text,
  data,
  round: (value) => `math.floor(${value} + 0.5)`,
  max: (a, b) => `math.max(${a}, ${b})`,
  point: (x, y) => `cc.p(${x}, ${y})`,
  rect: "cc.rect",
  colour: "cc.c3b",
  maker: (className) => `cc.${className}:create`,
  // A call takes about 250 arguments at most, and a table any number.
  members: (parts) => (parts.length > 30 ? [["{", { items: parts }, "}"]] : parts),
  curve: (points) => ["{", { items: points }, "}"],
  animation(frames, settings) {
    const items = frames.map(({ name, units }) => {
      const frame = `cc.SpriteFrameCache:getInstance():getSpriteFrame(${name})`;
      return units === undefined ? frame : `cc.AnimationFrame:create(${frame}, ${units}, {})`;
    });
    const maker = frames[0]!.units === undefined ? "createWithSpriteFrames" : "create";
    return call(`cc.Animation:${maker}`, ["{", { items }, "}"], ...settings);
  },
  declare: (name, value) => ["local ", name, " = ", value],
  closure: (body, isShort) => (isShort ? ["function() ", body, " end"] : ["function()", { lines: body }, "end"]),
  signs: { "!=": "~=" },
  branch: (arms, otherwise) => [
    arms.map(([test, lines], index) => [`${index ? "elseif" : "if"} ${test} then`, { lines }]),
    otherwise.length ? ["else", { lines: otherwise }] : [],
    "end",
  ],
  define({ name, nodes, listeners, params }, body) {
    const items = [...nodes.map(([node]) => node), ...listeners, ...params.map(([param]) => param)];
    const defaults = params.map(([param, fallback]) => `${param} = ${param} or ${data(fallback)}`);
    return [[`local function ${name}(`, { items }, ")", { lines: [...defaults, ...body] }, "end"]];
  },
  file: (helpers, functions, names) => [
    ...(helpers.length
      ? ["local actionline = {}", ...helpers.flatMap((helper) => ["", helper]), ...functions]
      : functions.slice(1)),
    "",
    ["return {", { items: names.map((name) => `${name} = ${name}`) }, "}"],
  ],
  helpers: HELPERS,
};
