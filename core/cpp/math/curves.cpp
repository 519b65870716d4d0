#include "curves.h"

#include "flight.h"
#include "random.h"
#include "time.h"

namespace actionline {
namespace {

double splineAt(const double* numbers, double start, double u) {
  const double slack = (1 - numbers[2]) / 2;
  const double last = numbers[3];
  const double index = std::trunc(u * last);
  const double t = u * last - index;
  const auto point = [&](double at) { return numbers[4 + static_cast<int>(most(0, least(last, at)))]; };
  const double from = point(index);
  const double to = point(index + 1);
  const double leaving = slack * (to - point(index - 1));
  const double arriving = slack * (point(index + 2) - from);
  const double bend = 3 * (to - from) - 2 * leaving - arriving + t * (leaving + arriving - 2 * (to - from));
  return numbers[0] * start + from + t * (leaving + t * bend);
}

double shakeAt(const double* numbers, double u) {
  const double swings = u * numbers[3];
  const double seed = numbers[4];
  const double swing = std::floor(swings);
  const double t = swings - swing;
  // Swings alternate sides, each 50-100% of the full amount, so that no seed gives a limp shake.
  const auto strength = [&](double nth) { return 1 - (hashWhole(lowBits(seed), nth) >> 8) / 0x1p25; };
  const double side = std::fmod(swing + seed, 2) != 0 ? numbers[2] : -numbers[2];
  const double left = swing != 0 ? -side * strength(swing) : 0;
  const double right = side * strength(swing + 1);
  return (left + (right - left) * t * t * (3 - 2 * t)) * (1 - u);
}

double frameAt(const double* numbers, double u) {
  const double units = numbers[2];
  const double loops = numbers[3];
  const double elapsed = u * units * loops + EPSILON / numbers[4];
  const double unit = elapsed < units * loops ? std::fmod(elapsed, units) : ENDLESS;
  const double* frame = numbers + 6;
  for (int left = static_cast<int>(numbers[5]); left && *frame <= unit; left--) frame += 2;
  return frame[1];
}

}  // namespace

double applyCurve(int curve, const double* numbers, double start, double u) {
  const bool isRelative = numbers[0] != 0;
  const double shift = numbers[1];
  const double first = numbers[2];
  switch (curve) {
    case HOLD: return first;
    case BLINK: return std::fmod(u * first + EPSILON, 1) > 0.5 + 2 * EPSILON ? 1 : 0;
    case JUMP: {
      const double hop = std::fmod(u * numbers[3], 1);
      return start + ((isRelative ? shift : shift - start) * u + 4 * first * hop * (1 - hop));
    }
    case BEZIER: {
      const double rest = 1 - u;
      const double pull = 3 * rest * u * (rest * first + u * numbers[3]);
      return start * (isRelative ? 1 : rest * rest * rest) + pull + u * u * u * shift;
    }
    case LAUNCH: {
      const Flight flight = fly(u * numbers[5], numbers[4]);
      return start + (first * flight.glide + numbers[3] * flight.fall);
    }
    case SPLINE: return splineAt(numbers, start, u);
    case SHAKE: return start + shakeAt(numbers, within(u, 0, 1));
    default: return frameAt(numbers, within(u, 0, 1));
  }
}

}  // namespace actionline
