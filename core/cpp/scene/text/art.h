#pragma once

#include "../art.h"

namespace actionline::scene {

/// Without `shrink` this is 1. An outline and a shadow shrink with their letters.
inline double shrinkOf(const Look& look, const TextLayout& layout) {
  return look.fontSize != 0 ? layout.fontSize / look.fontSize : 0;
}

/// It has something behind its letters, so a text that is drawn in pieces needs a back layer for each.
inline bool hasBack(const Look& look) { return look.outlineWidth != 0 || look.shadow; }

/// A whole text, or one span of it.
ArtPtr textArt(const Look& look, const std::shared_ptr<const TextLayout>& layout, const TextSpan* span = nullptr,
               TextLayer layer = TextLayer::All);

}  // namespace actionline::scene
