#pragma once

#include "number.h"

namespace actionline {

struct Flight {
  /// How far a speed of 1 has carried it: its seconds, without drag.
  double glide;
  /// How far a gravity of 1 has pulled it: half the square of its seconds, without drag.
  double fall;
};

/// Solves v' = gravity - drag * v.
inline Flight fly(double seconds, double drag) {
  if (drag == 0) return {seconds, 0.5 * seconds * seconds};
  // An ease can take the time below 0, where the exponential must stay finite.
  const double z = most(drag * seconds, -200);
  if (std::abs(z) < 0.05) {
    // The closed form subtracts nearly equal numbers here. Its series does not, and is within 2e-15.
    const double fall =
        1. / 2 - z * (1. / 6 - z * (1. / 24 - z * (1. / 120 - z * (1. / 720 - z * (1. / 5040 - z * (1. / 40320))))));
    return {(1 - z * fall) * seconds, fall * seconds * seconds};
  }
  const double inverse = 1 / z;
  const double glide = (1 - std::exp(-z)) * inverse;
  return {glide * seconds, (1 - glide) * inverse * seconds * seconds};
}

}  // namespace actionline
