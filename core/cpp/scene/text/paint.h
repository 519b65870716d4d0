// A text's letters as pixels, with their gradient, outline and shadow.
#pragma once

#include "../art.h"

namespace actionline::scene {

/// The bitmap begins `margin` before the art's box, and has `detail` pixels to one of the stage's.
Bitmap textImage(const Art& art, double detail);

}  // namespace actionline::scene
