#pragma once

#include <vector>

#include "colour_effect.h"

namespace actionline::scene {

/// The nearest whole number that is safe to count pixels with, whatever a file says.
inline int wholeOf(double value) {
  return value > -1e8 ? static_cast<int>(std::floor(least(value, 1e8) + 0.5)) : -100000000;
}

inline uint8_t levelOf(double share) { return static_cast<uint8_t>(share > 0 ? least(share, 1) * 255 + 0.5 : 0); }

/// Its colours are multiplied by its alpha.
struct Pixel {
  uint8_t red = 0;
  uint8_t green = 0;
  uint8_t blue = 0;
  uint8_t alpha = 0;

  static Pixel of(const Colour& colour, double coverage) {
    const double share = colour.alpha * coverage;
    return {levelOf(colour.red * share), levelOf(colour.green * share), levelOf(colour.blue * share), levelOf(share)};
  }

  bool operator==(Pixel other) const {
    return red == other.red && green == other.green && blue == other.blue && alpha == other.alpha;
  }

  Pixel operator*(Pixel by) const {
    return {times(red, by.red), times(green, by.green), times(blue, by.blue), times(alpha, by.alpha)};
  }

  /// Draws another pixel over this one.
  void cover(Pixel over) {
    const auto mixed = [over](uint8_t below, uint8_t above) {
      return static_cast<uint8_t>(above + times(below, 255 - over.alpha));
    };
    *this = {mixed(red, over.red), mixed(green, over.green), mixed(blue, over.blue), mixed(alpha, over.alpha)};
  }

 private:
  static uint8_t times(int level, int by) { return static_cast<uint8_t>((level * by + 127) / 255); }
};

/// Rows of pixels, from the top.
struct Bitmap {
  Bitmap() = default;
  Bitmap(int across, int down)
      : width(across), height(down), pixels(static_cast<size_t>(across) * static_cast<size_t>(down)) {}

  bool has(int x, int y) const { return x >= 0 && y >= 0 && x < width && y < height; }
  Pixel& at(int x, int y) { return pixels.data()[static_cast<ptrdiff_t>(y) * width + x]; }
  /// Clear outside it.
  Pixel get(int x, int y) const { return has(x, y) ? pixels.data()[static_cast<ptrdiff_t>(y) * width + x] : Pixel(); }

  /// Draws a part of another bitmap over this one, stretched from `x`, `y` by `scale`.
  void draw(const Bitmap& source, const std::array<int, 4>& part, double x, double y, double scale, bool isSmooth);

  int width = 0;
  int height = 0;
  std::vector<Pixel> pixels;
};

}  // namespace actionline::scene
