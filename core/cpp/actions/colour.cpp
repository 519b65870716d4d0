#include "definition.h"

namespace actionline {
namespace colours {
namespace {

using namespace field;

constexpr Drive FADED[] = {{"opacity", "opacity"}};
constexpr Drive FADED_FULLY[] = {{"opacity"}};
constexpr Drive TINTED[] = {{"r", "r"}, {"g", "g"}, {"b", "b"}};
constexpr Drive FLASHED[] = {{"flash", "amount"}};
constexpr Drive SATURATED[] = {{"saturation", "amount"}};

constexpr Field AMOUNT[] = {DURATION, share("amount")};
constexpr Field FADE[] = {DURATION, level("opacity")};
constexpr Field TINT[] = {DURATION, level("r"), level("g"), level("b")};
constexpr Field TINT_CHANGE[] = {DURATION, number("r"), number("g"), number("b")};

constexpr Definition ALL[] = {
    {"FadeTo", FADE, FADED, Mode::To},
    {"FadeFrom", FADE, FADED, Mode::From},
    {"FadeIn", TIMED, FADED_FULLY, Mode::To, toFixedGoal<255>},
    {"FadeOut", TIMED, FADED_FULLY, Mode::To, toFixedGoal<0>},
    {"TintTo", TINT, TINTED, Mode::To},
    {"TintBy", TINT_CHANGE, TINTED, Mode::By},
    {"TintFrom", TINT, TINTED, Mode::From},
    Definition{"FlashTo", AMOUNT, FLASHED, Mode::To}.inVersion2(),
    Definition{"SaturateTo", AMOUNT, SATURATED, Mode::To}.inVersion2(),
};

}  // namespace
}  // namespace colours

Span<Definition> colourActions() { return colours::ALL; }

}  // namespace actionline
