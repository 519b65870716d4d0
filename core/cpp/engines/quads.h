// How an art becomes rectangles of a texture.
#pragma once

#include "region.h"

namespace actionline::scene {

/// Which pixels a shape or a text is drawn with, and how they are stretched over it.
struct Rastered {
  /// Its pixels to one of the art's, along each axis.
  Point detail;
  /// From its bitmap's pixels to the art's space.
  Bands across;
  Bands down;
  /// Plans with one key have the same pixels.
  std::string key;
  /// For a shape: the one that its bitmap shows, which may be a shorter one.
  ShapeArt shape{};
  Point size{};
  Point pixels{};
  /// For the engine to fill in.
  std::shared_ptr<const Region> region{};
};

/// The detail for an art that is shown at `zoom` pixels of the screen to one of its own. It goes in powers of two.
Point detailFor(const Art& art, Point zoom);

/// Whether pixels that were made earlier still look right, so that a pulse does not draw them again and again.
bool suits(const Art& art, const Rastered& rastered, Point zoom);

Rastered planRaster(const Art& art, Point detail);
Bitmap bitmapOf(const Art& art, const Rastered& plan);

/// The bands that show, from a page's pixels to the art's space.
Bands shownBands(const Bands& bands, const Region& region, const std::optional<Box>& crop, size_t axis);

}  // namespace actionline::scene
