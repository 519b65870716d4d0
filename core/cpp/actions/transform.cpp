#include "definition.h"

namespace actionline {
namespace transforms {
namespace {

using namespace field;

/// By the angle with a gain of 1, and the short way to it with one of 0.
template <int Gain>
std::optional<Motion> turn(const Property& property, double angle, const Resolved&, const Scope&) {
  return Motion{property, Gain, angle, TURN, {property.wrap()}};
}

constexpr Drive TURNED[] = {{"rotation", "angle"}};
constexpr Drive SCALES[] = {{"scaleX", "x"}, {"scaleY", "y"}};
constexpr Drive SKEWS[] = {{"skewX", "x"}, {"skewY", "y"}};

constexpr Field ANGLE[] = {DURATION, number("angle")};

constexpr Definition ALL[] = {
    {"RotateBy", ANGLE, TURNED, Mode::By},      {"RotateTo", ANGLE, TURNED, Mode::To, turn<0>},
    {"RotateFrom", ANGLE, TURNED, Mode::From},  {"ScaleBy", AXES, SCALES, Mode::By},
    {"ScaleTo", AXES, SCALES, Mode::To},        {"ScaleFrom", AXES, SCALES, Mode::From},
    {"SkewBy", AXES, SKEWS, Mode::By, turn<1>}, {"SkewTo", AXES, SKEWS, Mode::To, turn<0>},
};

}  // namespace
}  // namespace transforms

Span<Definition> transformActions() { return transforms::ALL; }

}  // namespace actionline
