#include "paint.h"

#include "../gradient.h"
#include "art.h"
#include "spans.h"

namespace actionline::scene {
namespace {

/// Averages each alpha over `before` neighbours on one side and `after` on the other, along rows or along columns.
void blurAlong(Bitmap& bitmap, bool isAcross, int before, int after) {
  const int length = isAcross ? bitmap.width : bitmap.height;
  std::vector<int> totals(static_cast<size_t>(length) + 1);
  int* const sums = totals.data();
  for (int line = 0; line < (isAcross ? bitmap.height : bitmap.width); line++) {
    const auto alpha = [&](int at) -> uint8_t& { return (isAcross ? bitmap.at(at, line) : bitmap.at(line, at)).alpha; };
    for (int at = 0; at < length; at++) sums[at + 1] = sums[at] + alpha(at);
    const int count = before + after + 1;
    for (int at = 0; at < length; at++) {
      const int sum = sums[at + after < length ? at + after + 1 : length] - sums[at > before ? at - before : 0];
      alpha(at) = static_cast<uint8_t>((sum + count / 2) / count);
    }
  }
}

/// Three box blurs make a Gaussian one, with the sizes that the SVG filter specification gives.
void blurAlpha(Bitmap& bitmap, double deviation) {
  const int size = wholeOf(deviation * 1.88);
  if (size < 2) return;
  for (const bool isAcross : {true, false}) {
    blurAlong(bitmap, isAcross, size / 2, (size - 1) / 2);
    blurAlong(bitmap, isAcross, (size - 1) / 2, size / 2);
    blurAlong(bitmap, isAcross, size / 2, size / 2);
  }
}

/// Draws `shape`'s alpha over a bitmap of its size, in one colour.
void coverWith(Bitmap& bitmap, const Bitmap& shape, const Colour& colour) {
  const Pixel solid = Pixel::of(colour, 1);
  for (size_t at = 0; at < shape.pixels.size(); at++)
    if (const uint8_t alpha = shape.pixels[at].alpha)
      bitmap.pixels[at].cover(solid * Pixel{alpha, alpha, alpha, alpha});
}

class TextImage {
 public:
  TextImage(const Art& art, double detail)
      : art_(art), text_(*art.text), look_(*text_.look), layout_(*text_.layout), detail_(detail) {}

  Bitmap whole() const {
    Bitmap image = blank();
    if (text_.layer != TextLayer::Front && hasBack(look_)) drawBack(image);
    if (text_.layer == TextLayer::Back) return image;
    if (look_.gradient) {
      for (const TextSpan& span : text_.spans) drawGradient(image, span);
      return image;
    }
    const Bitmap letters = allLetters(0);
    const Pixel colour = Pixel::of(look_.colour, 1);
    for (size_t at = 0; at < letters.pixels.size(); at++)
      if (letters.pixels[at].alpha) image.pixels[at].cover(letters.pixels[at] * colour);
    return image;
  }

 private:
  Bitmap blank() const {
    const auto side = [this](double length) {
      return wholeOf(most(1, std::ceil((length + 2 * art_.margin) * detail_)));
    };
    return {side(art_.width), side(art_.height)};
  }

  void drawSpan(Bitmap& bitmap, const TextSpan& span, double spread) const {
    const double spacing = spacingIn(layout_.lines[span.line].text, layout_);
    const Letters pieces = spacing != 0 ? graphemesOf(span.text) : Letters{span.text};
    const std::vector<double> offsets = offsetsOf(pieces, layout_, spacing);
    const double y = span.y + span.height / 2 - text_.y + art_.margin;
    for (size_t at = 0; at < pieces.size(); at++) {
      const double x = span.x + offsets[at] - text_.x + art_.margin;
      layout_.font->draw(bitmap, {pieces[at], x * detail_, y * detail_, layout_.fontSize * detail_, layout_.fontWeight,
                                  spread * detail_});
    }
  }

  Bitmap allLetters(double spread) const {
    Bitmap letters = blank();
    for (const TextSpan& span : text_.spans) drawSpan(letters, span, spread);
    return letters;
  }

  void drawBack(Bitmap& image) const {
    const double shrink = shrinkOf(look_, layout_);
    const Bitmap shape = allLetters(shrink * look_.outlineWidth);
    if (const auto& shadow = look_.shadow) {
      const double scale = shrink * detail_;
      Bitmap cast = blank();
      const double x = shadow->x * scale;
      const double y = -shadow->y * scale;
      cast.draw(shape, {0, 0, shape.width, shape.height}, x, y, 1, x != std::floor(x) || y != std::floor(y));
      blurAlpha(cast, shadow->blur * scale / 2);
      coverWith(image, cast, shadow->colour);
    }
    if (look_.outlineWidth != 0) coverWith(image, shape, look_.outlineColour);
  }

  /// A gradient spans its line, and is one font size high.
  void drawGradient(Bitmap& image, const TextSpan& span) const {
    const TextSpan& line = layout_.lines[span.line];
    const GradientFill fill(*look_.gradient, line.width, layout_.fontSize, true);
    const double left = text_.x - art_.margin - line.x;
    const double top = text_.y - art_.margin - line.y - (line.height - layout_.fontSize) / 2;
    Bitmap letters = blank();
    drawSpan(letters, span, 0);
    for (int y = 0; y < image.height; y++)
      for (int x = 0; x < image.width; x++)
        if (const Pixel letter = letters.at(x, y); letter.alpha)
          image.at(x, y).cover(letter * Pixel::of(fill.at(left + (x + 0.5) / detail_, top + (y + 0.5) / detail_), 1));
  }

  const Art& art_;
  const TextArt& text_;
  const Look& look_;
  const TextLayout& layout_;
  double detail_;
};

}  // namespace

Bitmap textImage(const Art& art, double detail) { return TextImage(art, detail).whole(); }

}  // namespace actionline::scene
