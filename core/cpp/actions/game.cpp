// Actions whose effect is the game's to decide.
#include "definition.h"

namespace actionline {
namespace calls {
namespace {

using namespace field;

Signal callFunc(const Resolved& action) { return {action.text("event"), &action.written()["data"]}; }

Signal sound(const Resolved& action) { return {"sound", &MISSING_JSON, action.text("asset"), action.number("volume")}; }

std::optional<Motion> tween(const Property& property, double end, const Resolved& action, const Scope&) {
  if (!action["from"].isSet) return motion::to(property, end);
  return Motion{property, 0, end, LINE_FROM, {action.number("from")}};
}

constexpr Drive TWEENED[] = {{"", "to"}};

constexpr Field CALL[] = {text("event"), of("data", FieldKind::Json).optional()};
// A game may keep its sounds itself, so the file need not list the asset.
constexpr Field SOUND[] = {text("asset"), size("volume").optional(1)};
constexpr Field TWEEN[] = {DURATION, text("property"), number("from").optional(), number("to")};

constexpr Definition ALL[] = {
    Definition{"CallFunc", CALL}.signalling(callFunc),
    Definition{"Sound", SOUND}.signalling(sound),
    {"Tween", TWEEN, TWEENED, Mode::To, tween},
};

}  // namespace
}  // namespace calls

Span<Definition> gameActions() { return calls::ALL; }

}  // namespace actionline
