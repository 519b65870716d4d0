#pragma once

#include "look.h"

namespace actionline::scene {

/// Whether a gradient changes from left to right (axis 0), or from top to bottom.
inline bool changesAlong(const Gradient& gradient, size_t axis) {
  return gradient.isRadial || std::fmod(gradient.angle + (axis ? 90 : 0), 180) != 0;
}

/// A gradient across a box at 0, 0, y down.
class GradientFill {
 public:
  /// A radial one is as wide as the box. It is stretched to the box's height, unless it `isRound`.
  GradientFill(const Gradient& gradient, double width, double height, bool isRound)
      : gradient_(gradient), centre_{width / 2, height / 2} {
    const Point toward{std::sin(gradient.angle * RADIANS), -std::cos(gradient.angle * RADIANS)};
    // The far corner just reaches the last colour.
    const double length = std::abs(width * toward.x) + std::abs(height * toward.y);
    rate_ = gradient.isRadial ? Point{2 / width, 2 / (isRound ? width : height)}
                              : Point{toward.x / length, toward.y / length};
  }

  Colour at(double x, double y) const {
    const double across = (x - centre_.x) * rate_.x;
    const double down = (y - centre_.y) * rate_.y;
    const double share = gradient_.isRadial ? std::sqrt(across * across + down * down) : 0.5 + across + down;
    const GradientStop* before = gradient_.stops.data();
    if (!(share >= before->at)) return before->colour;
    for (const GradientStop& stop : gradient_.stops) {
      if (share < stop.at) {
        const double u = (share - before->at) / (stop.at - before->at);
        const auto mixed = [&](double Colour::*level) {
          return before->colour.*level * (1 - u) + stop.colour.*level * u;
        };
        return {mixed(&Colour::red), mixed(&Colour::green), mixed(&Colour::blue), mixed(&Colour::alpha)};
      }
      before = &stop;
    }
    return before->colour;
  }

 private:
  const Gradient& gradient_;
  Point centre_;
  Point rate_;
};

}  // namespace actionline::scene
