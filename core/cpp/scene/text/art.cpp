#include "art.h"

namespace actionline::scene {
namespace {

double marginOf(const Look& look, const TextLayout& layout) {
  const auto& shadow = look.shadow;
  const double cast = shadow ? most(std::abs(shadow->x), std::abs(shadow->y)) + 1.5 * shadow->blur : 0;
  const double reach = layout.font->reach();
  const double size = layout.fontSize;
  const double ink = most(reach * size - (layout.lines[0].height - size) / 2, (reach - 0.1) * size);
  return std::ceil(ink + shrinkOf(look, layout) * (look.outlineWidth + cast) - 1e-6);
}

}  // namespace

ArtPtr textArt(const Look& look, const std::shared_ptr<const TextLayout>& layout, const TextSpan* span,
               TextLayer layer) {
  TextArt text{&look, layout, span ? std::vector{*span} : layout->lines, ENDLESS, 0, layer};
  for (const TextSpan& each : text.spans) text.x = least(text.x, each.x);
  text.y = text.spans[0].y;
  Art art{span ? span->width : layout->textWidth, span ? span->height : layout->textHeight, marginOf(look, *layout)};
  art.text = std::move(text);
  return std::make_shared<const Art>(std::move(art));
}

}  // namespace actionline::scene
