#pragma once

#include "art.h"
#include "bitmap.h"

namespace actionline::scene {

/// A shape of some size on `across` × `down` pixels, with one clear pixel around them. Without a gradient it is white,
/// so that shapes of all colours can share it.
Bitmap drawShape(const ShapeArt& shape, double width, double height, int across, int down);

}  // namespace actionline::scene
