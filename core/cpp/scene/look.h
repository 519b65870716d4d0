// How a node is drawn, read from the file once. docs/format.md has the fields.
#pragma once

#include "colour_effect.h"

namespace actionline::scene {

enum class NodeKind : uint8_t { Group, Sprite, Rect, Ellipse, Text, Panel };
enum class Blend : uint8_t { Normal, Add, Multiply, Screen };
enum class FillSide : uint8_t { Left, Right, Bottom, Top };

/// Left, top, right, bottom.
using Slice = std::array<double, 4>;

struct GradientStop {
  double at;
  Colour colour;
};

struct Gradient {
  bool isRadial = false;
  double angle = 180;
  /// In order.
  std::vector<GradientStop> stops;
};

struct Shadow {
  Colour colour;
  double x;
  double y;
  double blur;
};

std::optional<double> numberIn(const Json& value);
std::optional<Slice> sliceIn(const Json& value, double scale = 1);
/// From `#rrggbb` and an opacity of up to 255.
Colour colourOf(std::string_view css, double opacity = 255);

struct Look {
  explicit Look(const SceneNode& source);

  /// The number that Tweens of a property drive: as it is now, else as the node starts it.
  std::optional<double> drivenValue(const FullPose& pose, std::string_view property) const;

  const SceneNode& node;
  /// Its file's.
  int version;
  NodeKind kind;
  std::optional<double> width;
  std::optional<double> height;
  std::optional<double> anchorX;
  std::optional<double> anchorY;
  std::optional<Slice> slice;
  Colour colour;
  Colour flashColour;
  std::shared_ptr<const Gradient> gradient;
  double outlineWidth;
  Colour outlineColour;
  std::optional<Shadow> shadow;
  double cornerRadius;
  double fontSize;
  /// Only with `wrap` or `shrink` do a text's `width` and `height` count.
  bool hasTextBox;
  bool clipsChildren;
  bool isMaskInverted;
  std::string_view fillBy;
  FillSide fillFrom;
  Blend blend;
};

/// What is drawn apart starts on a clear canvas, and a graphics card cannot multiply that.
constexpr Blend blendOf(Blend blend, bool isApart) {
  return isApart && blend == Blend::Multiply ? Blend::Normal : blend;
}

}  // namespace actionline::scene
