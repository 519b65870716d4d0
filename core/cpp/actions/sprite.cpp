#include "definition.h"

namespace actionline {
namespace sprites {
namespace {

using namespace field;

double stringIndex(const Property& property, std::string_view text, const Scope& scope) {
  return encode(property, {0, Text(text)}, scope.world->strings);
}

double animationLength(const Resolved& action) {
  double units = 0;
  for (const FieldValue& entry : action["frames"].items) units += unitsOf(entry);
  return units * action.number("frameDuration") * action.number("loops");
}

std::optional<Motion> animate(const Property& property, double, const Resolved& action, const Scope& scope) {
  const std::vector<FieldValue>& frames = action["frames"].items;
  const double loops = action.number("loops");
  Motion made{
      property, 1, 0, FRAMES, {0, loops, action.number("frameDuration"), static_cast<double>(frames.size()) - 1}};
  double units = 0;
  for (const FieldValue& entry : frames) {
    made.numbers.push_back(units += unitsOf(entry));
    made.numbers.push_back(stringIndex(property, entry.isText ? entry.text : entry.items[0].text, scope));
  }
  if (units == 0 || loops == 0) return std::nullopt;
  made.numbers[0] = units;
  made.restores = action.number("restoreOriginalFrame") != 0;
  if (!made.restores) {
    made.gain = 0;
    made.shift = made.numbers.back();
  }
  return made;
}

std::optional<Motion> setText(const Property& property, double, const Resolved& action, const Scope& scope) {
  return motion::to(property, stringIndex(property, action.text("text"), scope));
}

std::optional<Motion> blink(const Property& property, double, const Resolved& action, const Scope&) {
  Motion made{property, 1, 0, BLINK, {action.number("times")}};
  made.restores = true;
  return made;
}

std::optional<Motion> toggle(const Property& property, double, const Resolved&, const Scope&) {
  return Motion{property, -1, 1};
}

constexpr Drive FRAMED[] = {{"frame"}};
constexpr Drive WRITTEN[] = {{"text", "text"}};
constexpr Drive SHOWN[] = {{"visible"}};
constexpr Drive FLIPPED_X[] = {{"flipX", "flip"}};
constexpr Drive FLIPPED_Y[] = {{"flipY", "flip"}};
constexpr Drive ORDERED[] = {{"drawOrder", "order"}};
constexpr Drive GONE[] = {{"removed"}};

constexpr Field ANIMATE[] = {
    of("frames", FieldKind::Frames),
    size("frameDuration"),
    count("loops").optional(1),
    boolean("restoreOriginalFrame").optional(),
};
constexpr Field LABEL[] = {of("text", FieldKind::Label)};
constexpr Field BLINKS[] = {DURATION, count("times")};
constexpr Field FLIP[] = {boolean("flip")};
constexpr Field ORDER[] = {number("order")};

constexpr Definition ALL[] = {
    Definition{"Animate", ANIMATE, FRAMED, Mode::Unstated, animate}.lasting(animationLength),
    {"SetText", LABEL, WRITTEN, Mode::To, setText},
    {"Blink", BLINKS, SHOWN, Mode::Unstated, blink},
    {"Show", {}, SHOWN, Mode::To, toFixedGoal<1>},
    {"Hide", {}, SHOWN, Mode::To, toFixedGoal<0>},
    {"ToggleVisibility", {}, SHOWN, Mode::Unstated, toggle},
    {"FlipX", FLIP, FLIPPED_X, Mode::To},
    {"FlipY", FLIP, FLIPPED_Y, Mode::To},
    Definition{"SetOrder", ORDER, ORDERED, Mode::To}.inVersion2(),
    {"RemoveSelf", {}, GONE, Mode::To, toFixedGoal<1>},
};

}  // namespace
}  // namespace sprites

Span<Definition> spriteActions() { return sprites::ALL; }

}  // namespace actionline
