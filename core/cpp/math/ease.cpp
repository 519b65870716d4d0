#include "ease.h"

#include <iterator>

namespace actionline {
namespace {

constexpr std::string_view FAMILY_NAMES[] = {"Sine", "Quad", "Cubic", "Quart",  "Quint",
                                             "Expo", "Circ", "Back",  "Bounce", "Elastic"};
constexpr std::string_view MODE_NAMES[] = {"In", "Out", "InOut"};

double cubicBezier(const std::array<double, 4>& points, double u) {
  const auto along = [](double t, double first, double second) {
    return 3 * (1 - t) * t * ((1 - t) * first + t * second) + t * t * t;
  };
  double t = 0.5;
  // Bisection is slower than Newton's method, but has no flat spot to get lost on.
  for (double step = 0.25; step > 1e-14; step /= 2) t += along(t, points[0], points[2]) < u ? step : -step;
  return along(t, points[1], points[3]);
}

/// Four parabolas, measured in elevenths of the length from the far end.
double bounceIn(double t) {
  const double x = 11 - 11 * t;
  return (x < 4 ? (4 - x) * (4 + x) : x < 8 ? (8 - x) * (x - 4) : (x - 10) * (x < 10 ? 8 - x : 11 - x)) / 16;
}

double elasticIn(double t, double period) {
  const double swing = std::cos((t - 1) * 2 * HALF_TURN / period);
  return std::isnan(swing) ? 0 : std::pow(2, 10 * t - 10) * swing;
}

}  // namespace

bool operator<(const EaseCurve& a, const EaseCurve& b) {
  if (a.family != b.family) return a.family < b.family;
  if (a.mode != b.mode) return a.mode < b.mode;
  return a.setting != b.setting ? a.setting < b.setting : a.points < b.points;
}

double easeInSlowly(const EaseCurve& ease, double t) {
  switch (ease.family) {
    case EaseFamily::Cubic: return t * (t * t);
    case EaseFamily::Quart: return t * (t * t * t);
    case EaseFamily::Quint: return t * (t * t * t * t);
    case EaseFamily::Circ: return 1 - std::sqrt(1 - t * t);
    case EaseFamily::Expo: return std::pow(2, 10 * t - 10) - ease.setting;
    case EaseFamily::Elastic: return elasticIn(t, ease.setting);
    case EaseFamily::Bounce: return bounceIn(t);
    case EaseFamily::CubicBezier: return cubicBezier(ease.points, t);
    default: return std::pow(t, ease.setting);
  }
}

std::optional<EaseMode> easeModeNamed(std::string_view name) {
  for (size_t mode = 0; mode < std::size(MODE_NAMES); mode++)
    if (MODE_NAMES[mode] == name) return static_cast<EaseMode>(mode);
  return std::nullopt;
}

EaseCurve backCurve(EaseMode mode, double overshoot) {
  // An InOut has half the way for each of its swings, so they are made stronger to reach as far.
  return {EaseFamily::Back, mode, mode == EaseMode::InOut ? overshoot * 1.525 : overshoot};
}

EaseCurve rateCurve(EaseMode mode, double rate) {
  if (mode == EaseMode::Out) return {EaseFamily::Rate, EaseMode::In, 1 / rate};
  return {EaseFamily::Rate, mode, rate};
}

std::optional<EaseCurve> namedEase(std::string_view name) {
  for (size_t index = 0; index < std::size(FAMILY_NAMES); index++) {
    const std::string_view prefix = FAMILY_NAMES[index];
    if (name.substr(0, prefix.size()) != prefix) continue;
    const auto family = static_cast<EaseFamily>(index);
    const auto mode = easeModeNamed(name.substr(prefix.size()));
    if (!mode) break;
    if (family == EaseFamily::Back) return backCurve(*mode, BACK_OVERSHOOT);
    return EaseCurve{family, *mode, family == EaseFamily::Elastic ? 0.3 : *mode == EaseMode::In ? 0.001 : 0};
  }
  return std::nullopt;
}

std::vector<std::string> easeNames() {
  std::vector<std::string> names{"Linear"};
  for (const auto family : FAMILY_NAMES)
    for (const auto mode : MODE_NAMES) names.push_back(std::string(family).append(mode));
  return names;
}

}  // namespace actionline
