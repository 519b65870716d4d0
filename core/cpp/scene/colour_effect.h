#pragma once

#include "full_pose.h"

namespace actionline::scene {

/// Each from 0 to 1.
struct Colour {
  double red = 1;
  double green = 1;
  double blue = 1;
  double alpha = 1;

  Colour operator*(const Colour& by) const {
    return {red * by.red, green * by.green, blue * by.blue, alpha * by.alpha};
  }
};

/// Of a pose's cells.
inline Colour tintOf(const double* cells) {
  const auto share = [cells](int index) { return within(cells[index], 0, 255) / 255; };
  return {share(RED), share(GREEN), share(BLUE), share(OPACITY)};
}

/// The flashes and saturations of a node and of its ancestors, as one. It applies after the tint.
struct ColourEffect {
  double saturation = 1;
  /// How much of a colour is replaced.
  double flash = 0;
  /// What replaces it, already multiplied by `flash`.
  double red = 0;
  double green = 0;
  double blue = 0;

  static ColourEffect of(double flash, double saturation, const Colour& colour) {
    return {saturation, flash, colour.red * flash, colour.green * flash, colour.blue * flash};
  }

  bool isNeutral() const { return flash == 0 && saturation == 1; }

  /// `inner` first, and then this one.
  ColourEffect operator*(const ColourEffect& inner) const {
    if (inner.isNeutral()) return *this;
    const double kept = (1 - flash) * saturation;
    const double grey = (1 - flash - kept) * (0.3 * inner.red + 0.59 * inner.green + 0.11 * inner.blue);
    return {saturation * inner.saturation, 1 - (1 - flash) * (1 - inner.flash), inner.red * kept + grey + red,
            inner.green * kept + grey + green, inner.blue * kept + grey + blue};
  }
};

}  // namespace actionline::scene
