import { branchWithBraces, type Dialect, getterWith, type Listener } from "./dialect.js";
import { byteEscapes, type Code, call, quoted } from "./layout.js";

const HELPERS: Dialect["helpers"] = {
  between: `inline float between(float low, float high)
{
    return low + (high - low) * rand_0_1();
}`,
  shake: `// Swings from side to side, dies away and ends where it began.
inline ActionInterval* shake(float duration, float x, float y, float angle, float frequency)
{
    const int swings = std::max(2, static_cast<int>(std::lround(2 * frequency * duration)));
    Vector<FiniteTimeAction*> steps;
    Vec3 last;
    for (int swing = 1; swing <= swings; ++swing)
    {
        const float reach = (swing % 2 ? 1.0f : -1.0f) * (swings - swing) / swings;
        auto draw = [=](float amount) { return amount * reach * (0.5f + rand_0_1() / 2); };
        const Vec3 next(draw(x), draw(y) * (swing % 3 ? 1 : -1), draw(angle));
        ActionInterval* step = MoveBy::create(duration / swings, Vec2(next.x - last.x, next.y - last.y));
        if (angle != 0) step = Spawn::create(step, RotateBy::create(duration / swings, next.z - last.z), nullptr);
        steps.pushBack(EaseSineInOut::create(step));
        last = next;
    }
    return Sequence::create(steps);
}`,
  cubicBezier: `// The ease that CSS calls cubic-bezier. EaseBezierAction is another curve.
class CubicBezier : public ActionEase
{
public:
    CubicBezier(ActionInterval* action, const Vec2& a, const Vec2& b) : _a(a), _b(b)
    {
        initWithAction(action);
        autorelease();
    }
    CubicBezier* clone() const override { return new CubicBezier(_inner->clone(), _a, _b); }
    CubicBezier* reverse() const override { return new CubicBezier(_inner->reverse(), Vec2(1, 1) - _b, Vec2(1, 1) - _a); }
    void update(float time) override
    {
        auto at = [](float a, float b, float t) { return 3 * (1 - t) * t * ((1 - t) * a + t * b) + t * t * t; };
        float t = 0.5f;
        for (float step = 0.25f; step > 1e-7f; step /= 2) t += at(_a.x, _b.x, t) < time ? step : -step;
        _inner->update(time <= 0 ? 0 : time >= 1 ? 1 : at(_a.y, _b.y, t));
    }

private:
    Vec2 _a, _b;
};

inline ActionInterval* cubicBezier(ActionInterval* action, float x1, float y1, float x2, float y2)
{
    return new CubicBezier(action, Vec2(x1, y1), Vec2(x2, y2));
}`,
  backInOut: `// EaseBackInOut with an overshoot of its own.
class BackInOut : public ActionEase
{
public:
    BackInOut(ActionInterval* action, float overshoot) : _overshoot(overshoot)
    {
        initWithAction(action);
        autorelease();
    }
    BackInOut* clone() const override { return new BackInOut(_inner->clone(), _overshoot); }
    BackInOut* reverse() const override { return new BackInOut(_inner->reverse(), _overshoot); }
    void update(float time) override
    {
        const float pull = 1.525f * _overshoot;
        auto half = [pull](float t) { return t * t * ((pull + 1) * t - pull) / 2; };
        _inner->update(time < 0.5f ? half(2 * time) : 1 - half(2 - 2 * time));
    }

private:
    float _overshoot;
};

inline ActionInterval* backInOut(ActionInterval* action, float overshoot)
{
    return new BackInOut(action, overshoot);
}`,
};

const LISTENERS: Partial<Record<Listener, string>> = {
  onEvent: "const std::string& event, Node* target, const std::string& json",
  onSound: "const std::string& asset, float volume",
  onTween: "const std::string& property, Node* target, float value",
};

const text = (value: string): string => quoted(value, (sign) => byteEscapes(sign, 8));

function number(value: number): string {
  if (Number.isInteger(value) && Math.abs(value) < 2 ** 24) return `${value}`;
  // Below this a float literal is an error to some compilers.
  const digits = `${Math.abs(value) < 1e-37 ? 0 : value}`;
  return /[.e]/.test(digits) ? `${digits}f` : `${digits}.0f`;
}

export const cppDialect = (header: string, namespace: string): Dialect => ({
  language: "cpp",
  comment: "//",
  end: ";",
  arrow: "->",
  scope: "::",
  getter: getterWith("->"),
  number,
  text,
  data: (value) => text(JSON.stringify(value)),
  round: (value) => `std::round(${value})`,
  max: (a, b) => `std::max<float>(${a}, ${b})`,
  point: (x, y) => `Vec2(${x}, ${y})`,
  rect: `${namespace}::Rect`,
  colour: "Color3B",
  maker: (className) => `${className}::create`,
  members: (parts) => [...parts, "nullptr"],
  curve(points, isBezier, prelude) {
    const name = prelude.name(isBezier ? "bezier" : "points");
    if (isBezier) {
      const fields = ["controlPoint_1", "controlPoint_2", "endPosition"];
      prelude.add(`ccBezierConfig ${name};`, ...fields.map((field, index) => `${name}.${field} = ${points[index]};`));
    } else {
      prelude.add(`auto ${name} = PointArray::create(${points.length});`);
      for (const point of points) prelude.add(`${name}->addControlPoint(${point});`);
    }
    return name;
  },
  animation(frames, settings, prelude) {
    const isEven = frames[0]!.units === undefined;
    const list = prelude.name("frames");
    prelude.add(`Vector<${isEven ? "SpriteFrame" : "AnimationFrame"}*> ${list};`);
    for (const { name, units } of frames) {
      const frame = `SpriteFrameCache::getInstance()->getSpriteFrameByName(${name})`;
      prelude.add(`${list}.pushBack(${isEven ? frame : `AnimationFrame::create(${frame}, ${units}, ValueMap())`});`);
    }
    return call(`Animation::${isEven ? "createWithSpriteFrames" : "create"}`, list, ...settings);
  },
  declare: (name, value, isNumber) => [isNumber ? "const float " : "auto ", name, " = ", value, ";"],
  closure: (body, isShort) => (isShort ? ["[=] { ", body, " }"] : ["[=] {", { lines: body }, "}"]),
  signs: {},
  branch: branchWithBraces,
  define({ name, nodes, listeners, params }, body) {
    const items: Code[] = [
      ...nodes.map(([node, kind]) => `${kind}* ${node}`),
      ...listeners.map((listener) => `std::function<void(${LISTENERS[listener]})> ${listener}`),
      ...params.map(([param, fallback]) =>
        typeof fallback === "string"
          ? `std::string ${param} = ${text(fallback)}`
          : `float ${param} = ${number(fallback)}`,
      ),
    ];
    return [
      [`void ${name}(`, { items }, ")"],
      ["{", { lines: body }, "}"],
    ];
  },
  file: (helpers, functions) => [
    `#include "${header}"`,
    "",
    `using namespace ${namespace};`,
    ...(helpers.length ? ["", "namespace actionline {", ...helpers.flatMap((helper) => ["", helper]), "", "}"] : []),
    ...functions,
  ],
  helpers: HELPERS,
});
