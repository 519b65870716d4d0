#pragma once

#include "../scene/art.h"

namespace actionline::scene {

/// One of an engine's textures.
struct Page;

/// A picture on a page. Its clear edges may be trimmed off, but still count toward its size.
struct Region {
  std::shared_ptr<Page> page;
  /// Where the page has what is left after trimming. This and the trim are in the page's pixels.
  Box box;
  Point trim;
  /// The page's pixels to one of those that bands count in.
  double detail = 1;
};

}  // namespace actionline::scene
