// What there is to draw, as plain data. An art's own space is in the stage's pixels, from its top left corner, y down.
#pragma once

#include "look.h"
#include "text/layout.h"

namespace actionline::scene {

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// Where an engine has some pixels.
struct Region;
struct Rastered;

/// A frame or a whole image, as it is on the stage: in the stage's pixels, whatever its sheet's scale.
struct Picture {
  double width = 0;
  double height = 0;
  std::optional<double> anchorX{};
  std::optional<double> anchorY{};
  std::optional<Slice> slice{};
  std::shared_ptr<const Region> region{};
};

/// Along one axis, a stretch of a picture and the stretch of the art that it covers.
struct Band {
  double fromStart;
  double fromEnd;
  double toStart;
  double toEnd;
};

/// One band for a sprite, and three for a panel.
struct Bands {
  std::array<Band, 3> list{};
  size_t count = 0;
};

/// A grid of a picture's regions.
struct FrameArt {
  Text name;
  /// Null if there is no such frame.
  const Picture* picture = nullptr;
  Bands across{};
  Bands down{};
};

/// A box with round corners. An ellipse's radii are half its sides.
struct ShapeArt {
  double radiusX = 0;
  double radiusY = 0;
  Colour colour{};
  /// In place of `colour`, across the whole box.
  std::shared_ptr<const Gradient> gradient{};
  /// Only what lies between these distances from its edge is drawn.
  double fromDepth = 0;
  double toDepth = ENDLESS;
  /// A clip or a pin gives it its size, so the next frame may have another.
  bool isResized = false;
};

/// Back is the shadow and the outline alone, and Front the letters alone.
enum class TextLayer : uint8_t { All, Back, Front };

struct TextArt {
  const Look* look = nullptr;
  std::shared_ptr<const TextLayout> layout{};
  /// What it shows of the layout, and where that lies in the text's box.
  std::vector<TextSpan> spans{};
  double x = 0;
  double y = 0;
  TextLayer layer = TextLayer::All;
};

/// It has one of `frame`, `shape` and `text`.
struct Art {
  double width = 0;
  double height = 0;
  /// How far its ink may reach outside its box.
  double margin = 0;
  std::optional<FrameArt> frame{};
  std::optional<ShapeArt> shape{};
  std::optional<TextArt> text{};
  /// For an engine: the pixels that it last drew a shape or a text with.
  mutable std::shared_ptr<const Rastered> rastered{};
};

using ArtPtr = std::shared_ptr<const Art>;

/// An art, put somewhere.
struct Part {
  ArtPtr art;
  /// From the art's space to the node's, which has y up.
  Matrix matrix{};
  /// Only this much of the art shows.
  std::optional<Box> crop{};
  Colour tint{};
  ColourEffect effect{};
};

}  // namespace actionline::scene
