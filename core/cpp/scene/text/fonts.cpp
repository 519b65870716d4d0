#include "fonts.h"

namespace actionline::scene {

std::u32string signsOf(std::u16string_view letter) {
  std::u32string signs;
  for (size_t at = 0; at < letter.size(); at++) {
    const char32_t code = codeAt(letter, at);
    if (code > 0xffff) at++;
    if (!isInvisible(code)) signs += isSpace(code) ? U' ' : code;
  }
  return signs;
}

std::vector<Point> stampsFor(double spread) {
  std::vector<Point> stamps{{0, 0}};
  // The inner ring closes the gaps of thin strokes.
  for (int ring = 1; ring <= (spread > 2 ? 2 : spread > 0 ? 1 : 0); ring++) {
    const double radius = spread / ring;
    const int count = 4 * wholeOf(least(12, std::ceil(radius + 1)));
    for (int step = 0; step < count; step++)
      stamps.push_back(
          {radius * std::cos(2 * HALF_TURN * step / count), radius * std::sin(2 * HALF_TURN * step / count)});
  }
  return stamps;
}

}  // namespace actionline::scene
