// The frames of a sheet. Each is an item of an asset's `frames`.
#pragma once

#include "art.h"
#include "bitmap.h"

namespace actionline::scene {

/// It has no region yet.
Picture metricsOf(const Json& frame);

/// Whether the image has all of a frame.
bool liesIn(const Json& frame, const Bitmap& image);

/// It can be drawn straight from the image: it is upright and whole, and smoothing will mix in no neighbour.
bool isPadded(const Json& frame, const Bitmap& image);

/// A frame that lies in the image: upright, trimmed, and with its edges repeated one pixel outwards.
Bitmap cutFrame(const Json& frame, const Bitmap& image);

}  // namespace actionline::scene
