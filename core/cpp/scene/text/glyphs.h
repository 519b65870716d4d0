// A bitmap font. Its metrics come with the asset, so nothing here reads a file.
#pragma once

#include "fonts.h"

namespace actionline::scene {

class BitmapFont final : public Font {
 public:
  struct Page {
    /// An asset's `font`.
    const Json* font;
    Bitmap image;
  };

  /// It needs one page at least. `fallback` has the letters that it lacks.
  BitmapFont(std::vector<Page> pages, std::shared_ptr<const Font> fallback, bool isSmooth);

  double width(std::u16string_view text, double size, double weight) const override {
    return place(nullptr, {text, 0, 0, size, weight, 0});
  }
  void draw(Bitmap& bitmap, const Run& run) const override { place(&bitmap, run); }
  double reach() const override { return reach_; }

 private:
  struct Glyph {
    const Json* fields;
    const Bitmap* image;
  };

  double place(Bitmap* bitmap, const Run& run) const;

  std::vector<Page> pages_;
  std::shared_ptr<const Font> fallback_;
  bool isSmooth_;
  /// The size at which it shows pixel for pixel.
  double size_;
  double lineHeight_;
  double reach_ = 0.35;
  std::map<char32_t, Glyph> glyphs_;
};

}  // namespace actionline::scene
