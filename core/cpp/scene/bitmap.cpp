#include "bitmap.h"

namespace actionline::scene {

void Bitmap::draw(const Bitmap& source, const std::array<int, 4>& part, double x, double y, double scale,
                  bool isSmooth) {
  if (!(scale > 0)) return;
  const auto read = [&](int u, int v) {
    return u >= 0 && v >= 0 && u < part[2] && v < part[3] ? source.get(part[0] + u, part[1] + v) : Pixel();
  };
  const int right = wholeOf(least(width, x + (part[2] + 1) * scale));
  const int bottom = wholeOf(least(height, y + (part[3] + 1) * scale));
  for (int row = wholeOf(most(0, y - scale)); row < bottom; row++) {
    for (int column = wholeOf(most(0, x - scale)); column < right; column++) {
      const double u = (column + 0.5 - x) / scale - 0.5;
      const double v = (row + 0.5 - y) / scale - 0.5;
      if (!isSmooth) {
        at(column, row).cover(read(wholeOf(u), wholeOf(v)));
        continue;
      }
      const int left = wholeOf(u - 0.5);
      const int top = wholeOf(v - 0.5);
      const Pixel around[] = {read(left, top), read(left + 1, top), read(left, top + 1), read(left + 1, top + 1)};
      const auto mixed = [&, across = u - left, down = v - top](uint8_t Pixel::*level) {
        const double upper = around[0].*level + (around[1].*level - around[0].*level) * across;
        const double lower = around[2].*level + (around[3].*level - around[2].*level) * across;
        return levelOf((upper + (lower - upper) * down) / 255);
      };
      at(column, row).cover({mixed(&Pixel::red), mixed(&Pixel::green), mixed(&Pixel::blue), mixed(&Pixel::alpha)});
    }
  }
}

}  // namespace actionline::scene
