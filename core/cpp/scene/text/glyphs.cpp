#include "glyphs.h"

namespace actionline::scene {

BitmapFont::BitmapFont(std::vector<Page> pages, std::shared_ptr<const Font> fallback, bool isSmooth)
    : pages_(std::move(pages)),
      fallback_(std::move(fallback)),
      isSmooth_(isSmooth),
      size_((*pages_[0].font)["size"].number(1)),
      lineHeight_((*pages_[0].font)["lineHeight"].number(size_)) {
  for (const Page& page : pages_) {
    for (const Json& glyph : (*page.font)["glyphs"]) {
      glyphs_[lowBits(glyph["code"].number())] = {&glyph, &page.image};
      const double across = glyph["w"].number();
      const double down = glyph["h"].number();
      const double left = glyph["left"].number();
      const double top = glyph["top"].number() - (lineHeight_ - size_) / 2;
      const double outside =
          most(most(-left, left + across - glyph["advance"].number()), most(-top, top + down - size_));
      if (across != 0 && down != 0) reach_ = most(reach_, outside / size_ + 0.1);
    }
  }
}

/// Goes through a run from its start, draws it if there is a bitmap, and returns its width.
double BitmapFont::place(Bitmap* bitmap, const Run& run) const {
  const double scale = run.size / size_;
  const std::vector<Point> stamps = bitmap ? stampsFor(run.spread) : std::vector<Point>();
  const Json* last = &MISSING_JSON;
  double x = 0;
  for (const std::u16string_view letter : graphemesOf(run.text)) {
    const std::u32string signs = signsOf(letter);
    bool hasAll = true;
    for (const char32_t sign : signs) hasAll = hasAll && glyphs_.count(sign);
    if (!hasAll) {
      if (bitmap) fallback_->draw(*bitmap, {letter, run.x + x, run.y, run.size, run.weight, run.spread});
      x += fallback_->width(letter, run.size, run.weight);
      last = &MISSING_JSON;
      continue;
    }
    for (const char32_t sign : signs) {
      const Glyph& found = glyphs_.find(sign)->second;
      const Json& glyph = *found.fields;
      for (const Json& pair : (*last)["kerning"]) {
        if (pair.at(0).number() != sign) continue;
        x += scale * pair.at(1).number();
        break;
      }
      const auto whole = [&glyph](std::string_view field) { return wholeOf(glyph[field].number()); };
      for (const Point& stamp : stamps)
        bitmap->draw(*found.image, {whole("x"), whole("y"), whole("w"), whole("h")},
                     run.x + x + scale * glyph["left"].number() + stamp.x,
                     run.y + scale * (glyph["top"].number() - lineHeight_ / 2) + stamp.y, scale, isSmooth_);
      x += scale * glyph["advance"].number();
      last = &glyph;
    }
  }
  return x;
}

}  // namespace actionline::scene
