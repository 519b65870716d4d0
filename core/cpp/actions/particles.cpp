#include "../math/flight.h"
#include "definition.h"
#include "emission.h"

namespace actionline {
namespace particles {
namespace {

using namespace field;

std::optional<Motion> launch(const Property& property, double, const Resolved& action, const Scope&) {
  const double angle = action.number("angle") * RADIANS;
  const double velocity = action.number("speed") * (property.index == X ? std::sin(angle) : std::cos(angle));
  const double pull = property.index == X ? 0 : -action.number("gravity");
  const double drag = action.number("drag");
  const double seconds = action.number("duration");
  const Flight flight = fly(seconds, drag);
  return Motion{property, 1, velocity * flight.glide + pull * flight.fall, LAUNCH, {velocity, pull, drag, seconds}};
}

constexpr Drive FLOWN[] = {{"x"}, {"y"}};

constexpr Field LAUNCHED[] = {DURATION, number("angle"), number("speed"), number("gravity").optional(0),
                              size("drag").optional(0)};

constexpr std::string_view SPACES[] = {"world", "node"};
constexpr Field EMITTED[] = {
    of("template", FieldKind::Node),    count("count").optional(ENDLESS), size("each").optional(0),
    choice("space", SPACES).optional(), of("child", FieldKind::Action),
};

constexpr Definition ALL[] = {
    Definition{"Emit", EMITTED}.shapedBy(Emission::shape).inVersion2(),
    Definition{"Launch", LAUNCHED, FLOWN, Mode::By, launch}.inVersion2(),
};

}  // namespace
}  // namespace particles

Span<Definition> particleActions() { return particles::ALL; }

}  // namespace actionline
