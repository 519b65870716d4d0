#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace actionline {

constexpr double ENDLESS = std::numeric_limits<double>::infinity();
constexpr double NOT_A_NUMBER = std::numeric_limits<double>::quiet_NaN();
constexpr double HALF_TURN = 3.141592653589793;
/// In one degree.
constexpr double RADIANS = HALF_TURN / 180;

// These take values, and are defined for any of them, which std::min, std::max and std::clamp are not.
constexpr double least(double a, double b) { return b < a ? b : a; }
constexpr double most(double a, double b) { return b > a ? b : a; }
constexpr double within(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

/// JavaScript's Math.round: a half goes up, so -2.5 gives -2.
inline double roundHalfUp(double value) {
  const double below = std::floor(value);
  return value - below >= 0.5 ? below + 1 : below;
}

/// The low 32 bits of a whole number of any size, as JavaScript's bit operators take them.
inline uint32_t lowBits(double value) {
  if (!(std::abs(value) < 0x1p63)) value = std::isfinite(value) ? std::fmod(value, 0x1p32) : 0;
  return static_cast<uint32_t>(static_cast<int64_t>(value));
}

/// Keeps growth without end a number: the product of any two such is still finite.
constexpr double bounded(double value) { return within(value, -1e150, 1e150); }

}  // namespace actionline
