#include "definition.h"

namespace actionline {
namespace moves {
namespace {

using namespace field;

/// The numbers are offsets from the start with a gain of 1 (By), and positions with one of 0 (To).
template <int Gain>
std::optional<Motion> jump(const Property& property, double amount, const Resolved& action, const Scope&) {
  if (property.index == Y)
    return Motion{property, Gain, amount, JUMP, {action.number("height"), action.number("jumps")}};
  return Gain ? motion::by(property, amount) : motion::to(property, amount);
}

double along(const Property& axis, const FieldValue& point) { return point.items[axis.index == Y].number; }

template <int Gain>
std::optional<Motion> bezier(const Property& property, double amount, const Resolved& action, const Scope&) {
  return Motion{property, Gain, amount, BEZIER, {along(property, action["c1"]), along(property, action["c2"])}};
}

template <int Gain>
std::optional<Motion> spline(const Property& property, double, const Resolved& action, const Scope&) {
  const std::vector<FieldValue>& points = action["points"].items;
  const double tension = action["tension"].isSet ? action.number("tension") : 0.5;
  Motion made{
      property, Gain, along(property, points.back()), SPLINE, {tension, static_cast<double>(points.size() - 1)}};
  for (const FieldValue& point : points) made.numbers.push_back(along(property, point));
  return made;
}

std::optional<Motion> shake(const Property& property, double amount, const Resolved& action, const Scope& scope) {
  // y is out of step with x, or the node would shake along one diagonal.
  const double swings = 2 * action.number("frequency") * action.number("duration") * (property.index == Y ? 0.83 : 1);
  const double seed = draw(scope);
  if (amount == 0) return std::nullopt;
  return Motion{property, 1, 0, SHAKE, {amount, swings, seed}};
}

void follow(Plan& plan, const Resolved& action, const Scope& scope) {
  const Stage& stage = scope.world->project.stage;
  const std::vector<FieldValue>& bounds = action["bounds"].items;
  plan.length = ENDLESS;
  scope.world->isLinked = true;
  if (!bounds.empty() && bounds[2].number <= stage.width && bounds[3].number <= stage.height) return;
  for (size_t axis = X; axis <= Y; axis++) {
    const double view = axis == X ? stage.width : stage.height;
    double low = bounds.empty() ? -ENDLESS : view - bounds[axis].number - bounds[axis + 2].number;
    double high = bounds.empty() ? ENDLESS : -bounds[axis].number;
    if (low > high) low = high = (low + high) / 2;
    plan.motions.push_back({PROPERTIES[axis], 1, 0, FOLLOW, {view / 2, low, high}});
    plan.motions.back().follows = scope.find(action.text("target"));
  }
}

constexpr Drive POSITION[] = {{"x", "x"}, {"y", "y"}};
/// The position, where no one field holds either axis.
constexpr Drive PATH[] = {{"x"}, {"y"}};
constexpr Drive SHAKEN[] = {{"x", "x"}, {"y", "y"}, {"rotation", "angle"}};

constexpr Field JUMPS[] = {DURATION, number("x"), number("y"), number("height"), count("jumps")};
constexpr Field CONTROLS[] = {DURATION, of("c1", FieldKind::Point), of("c2", FieldKind::Point), number("x"),
                              number("y")};
constexpr Field CATMULL_ROM[] = {DURATION, of("points", FieldKind::Points)};
constexpr Field CARDINAL[] = {DURATION, of("points", FieldKind::Points), number("tension")};
constexpr Field PLACE[] = {number("x"), number("y")};
constexpr Field SHAKES[] = {
    DURATION,
    number("x").optional(0),
    number("y").optional(0),
    number("angle").optional(0),
    number("frequency").positive().optional(12),
};
constexpr Field BOUNDS[] = {number("x"), number("y"), size("width"), size("height")};
constexpr Field FOLLOWS[] = {of("target", FieldKind::Node), box("bounds", BOUNDS).optional()};

constexpr Definition ALL[] = {
    {"MoveBy", AXES, POSITION, Mode::By},
    {"MoveTo", AXES, POSITION, Mode::To},
    {"MoveFrom", AXES, POSITION, Mode::From},
    {"JumpBy", JUMPS, POSITION, Mode::By, jump<1>},
    {"JumpTo", JUMPS, POSITION, Mode::To, jump<0>},
    {"BezierBy", CONTROLS, POSITION, Mode::By, bezier<1>},
    {"BezierTo", CONTROLS, POSITION, Mode::To, bezier<0>},
    {"CatmullRomBy", CATMULL_ROM, PATH, Mode::By, spline<1>},
    {"CatmullRomTo", CATMULL_ROM, PATH, Mode::To, spline<0>},
    {"CardinalSplineBy", CARDINAL, PATH, Mode::By, spline<1>},
    {"CardinalSplineTo", CARDINAL, PATH, Mode::To, spline<0>},
    {"Place", PLACE, POSITION, Mode::To},
    {"Shake", SHAKES, SHAKEN, Mode::Unstated, shake},
    Definition{"Follow", FOLLOWS}.shapedBy(follow),
};

}  // namespace
}  // namespace moves

Span<Definition> moveActions() { return moves::ALL; }

}  // namespace actionline
