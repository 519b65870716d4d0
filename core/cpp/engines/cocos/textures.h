#pragma once

#include <unordered_map>

#include "../quads.h"
#include "../shelves.h"
#include "backend.h"

namespace actionline::scene {

struct Page {
  Page(Bitmap image, bool isSmooth);

  /// Only where a graphics context can be lost.
  Bitmap pixels;
  /// Null once the page has been dropped.
  cocos::Retained<cocos::cc::Texture2D> texture;
  Point size;
  /// The director's count of frames when it was last drawn.
  unsigned lastUsed = 0;
};

}  // namespace actionline::scene

namespace actionline::cocos {

/// The pixels of shapes and texts. They share pages, so that they are drawn in one batch.
class Textures {
 public:
  /// For a shape or a text that is shown at `zoom` in this frame.
  const scene::Rastered& rasteredOf(const scene::Art& art, scene::Point zoom, unsigned frame);

 private:
  std::shared_ptr<const scene::Region> add(const scene::Bitmap& bitmap, unsigned frame);
  void dropUnused(unsigned frame);

  std::vector<std::shared_ptr<scene::Page>> pages_;
  /// The one that small pictures go onto.
  std::shared_ptr<scene::Page> open_;
  scene::Shelves shelves_{0, 0};
  std::unordered_map<std::string, std::shared_ptr<const scene::Region>> regions_;
};

/// Copies all of `source` onto `target`.
void paste(scene::Bitmap& target, const scene::Bitmap& source, int x, int y);

}  // namespace actionline::cocos
