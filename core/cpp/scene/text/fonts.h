#pragma once

#include "../bitmap.h"

namespace actionline::scene {

class Font;

/// A font at the size that a text has after shrinking.
struct Typeface {
  const Font* font = nullptr;
  double fontSize = 0;
  double fontWeight = 700;
  double letterSpacing = 0;
};

/// Letters that are drawn in one go. Its lengths are in a bitmap's pixels, and its `y` is the middle of its line.
struct Run {
  std::u16string_view text;
  double x;
  double y;
  double size;
  double weight;
  /// It is drawn this much fatter on all sides.
  double spread;
};

class Font {
 public:
  virtual ~Font() = default;

  /// How far the pen moves over a run of letters, with their kerning.
  virtual double width(std::u16string_view text, double size, double weight) const = 0;
  /// Draws in white, or in its glyphs' own colours, which a text's colour then multiplies.
  virtual void draw(Bitmap& bitmap, const Run& run) const = 0;
  /// How far its ink may reach outside a line one font size high, in font sizes.
  virtual double reach() const = 0;
};

/// Soft hyphens, joiners, direction marks and variation selectors, which no font needs a glyph for.
constexpr bool isInvisible(char32_t code) {
  return code == 0xad || (code >= 0x200b && code <= 0x200f) || (code >= 0x202a && code <= 0x202e) ||
         (code >= 0x2060 && code <= 0x2069) || code == 0xfeff || (code >= 0xfe00 && code <= 0xfe0f);
}

/// The code points that a font needs for one letter. Any blank is a space.
std::u32string signsOf(std::u16string_view letter);

/// Where to draw a glyph so that together its copies are `spread` fatter.
std::vector<Point> stampsFor(double spread);

}  // namespace actionline::scene
