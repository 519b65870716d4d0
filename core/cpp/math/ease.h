#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "number.h"

namespace actionline {

enum class EaseFamily { Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Bounce, Elastic, Rate, CubicBezier };
enum class EaseMode { In, Out, InOut };

/// It passes the goal by a tenth of the way.
constexpr double BACK_OVERSHOOT = 1.70158;

struct EaseCurve {
  EaseFamily family = EaseFamily::Sine;
  EaseMode mode = EaseMode::In;
  /// Back's overshoot, Expo's offset, Elastic's period or the rate.
  double setting = 0;
  /// A CubicBezier's x1, y1, x2 and y2.
  std::array<double, 4> points{};

  bool mayOvershoot() const {
    return family == EaseFamily::Back || family == EaseFamily::Elastic || family == EaseFamily::CubicBezier;
  }
};

bool operator<(const EaseCurve& a, const EaseCurve& b);

/// "In", "Out" or "InOut".
std::optional<EaseMode> easeModeNamed(std::string_view name);
/// The curve of an ease that needs no parameter. Linear has none.
std::optional<EaseCurve> namedEase(std::string_view name);
/// Linear, and all that `namedEase` knows.
std::vector<std::string> easeNames();
EaseCurve backCurve(EaseMode mode, double overshoot);
EaseCurve rateCurve(EaseMode mode, double rate);

/// The In form of the families that are too long to inline.
double easeInSlowly(const EaseCurve& ease, double t);

/// Eases `u`, which must lie strictly between 0 and 1: every ease is exact at its ends.
inline double applyEase(const EaseCurve& ease, double u) {
  const bool hasHalves = ease.mode == EaseMode::InOut;
  const double halves = hasHalves ? 2 : 1;
  const bool isMirrored = ease.mode == EaseMode::Out || u * halves >= 1;
  double t = (isMirrored ? 1 - u : u) * halves;
  if (ease.family == EaseFamily::Quad) {
    t *= t;
  } else if (ease.family == EaseFamily::Sine) {
    // The Taylor series of 1 - cos, within 4e-15 up to a quarter turn. It gives the same bits with any C library.
    const double x = t * t * (HALF_TURN / 2 * (HALF_TURN / 2));
    const double tail = 1 - x * (1. / 132) * (1 - x * (1. / 182) * (1 - x * (1. / 240) * (1 - x * (1. / 306))));
    t = x * (1. / 2 - x * (1. / 24 - x * (1. / 720 - x * (1. / 40320 - x * (1. / 3628800) * tail))));
  } else if (ease.family == EaseFamily::Back) {
    t *= t * ((ease.setting + 1) * t - ease.setting);
  } else {
    t = easeInSlowly(ease, t);
  }
  if (hasHalves) t *= 0.5;
  return isMirrored ? 1 - t : t;
}

inline double easeAt(const EaseCurve& ease, double u) { return u <= 0 ? 0 : u >= 1 ? 1 : applyEase(ease, u); }

}  // namespace actionline
