#include "fields.h"

#include "../math/ease.h"
#include "../model/fault.h"
#include "../model/limits.h"

namespace actionline {
namespace {

constexpr Field CONTROL_POINTS[] = {field::share("x1"), field::number("y1"), field::share("x2"), field::number("y2")};
constexpr Field BEZIER_EASE[] = {field::box("points", CONTROL_POINTS)};
constexpr Field RATE_EASE[] = {field::number("rate").positive()};
// Only the Elastic eases use a period, but any named ease may have one.
constexpr Field NAMED_EASE[] = {field::number("period").positive().optional()};
constexpr Field BACK_EASE[] = {NAMED_EASE[0], field::size("overshoot").inVersion2()};

}  // namespace

const Field* findField(Fields fields, std::string_view name) {
  for (const Field& each : fields)
    if (each.name == name) return &each;
  return nullptr;
}

std::string numberFault(const Field& rule, double value) {
  if (!(std::abs(value) <= limits::MAGNITUDE)) return mustBe("a finite number within ±1e15", value);
  if (rule.isPositive && value <= 0) return mustBe("above 0", value);
  if (value < rule.low) return mustBe(rule.low != 0 ? "at least " + quote(rule.low) : "0 or more, not negative", value);
  if (value > rule.high) return mustBe("at most " + quote(rule.high), value);
  if (rule.isWhole && value != std::floor(value)) return mustBe("a whole number", value);
  return {};
}

Fields easeFields(std::string_view type) {
  if (type == "CubicBezier") return BEZIER_EASE;
  if (easeModeNamed(type)) return RATE_EASE;
  return type.substr(0, 4) == "Back" ? Fields(BACK_EASE) : Fields(NAMED_EASE);
}

}  // namespace actionline
