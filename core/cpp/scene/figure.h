#pragma once

#include "../model/wording.h"
#include "art.h"

namespace actionline::scene {

/// The art of one export.
struct Pictures {
  /// By frame.
  std::map<std::string, Picture, std::less<>> frames;
  /// By name.
  std::map<std::string, std::shared_ptr<const Font>, std::less<>> fonts;
  /// For a text that names no font, or one that could not be loaded. Texts need it.
  std::shared_ptr<const Font> defaultFont;
};

/// A figure's parts, and what they were made for.
struct Drawn {
  std::vector<Part> parts;
  Text frame;
  const TextLayout* layout = nullptr;
  /// Its size, its anchor, its flips and its fill.
  std::array<double, 7> box{NOT_A_NUMBER};
};

struct TextPieces;

/// What one node shows in one pose, apart from where. A group has a size only if it clips its children.
struct Figure {
  explicit Figure(const SceneNode& node) : look(node), pose(&node) {}
  Figure(const Figure&) = delete;
  Figure& operator=(const Figure&) = delete;

  const Look look;
  FullPose pose;

  // As of the last `measure`. The anchor and the borders are the node's own, or else its frame's.
  double width = 0;
  double height = 0;
  double anchorX = 0.5;
  double anchorY = 0.5;
  const Picture* picture = nullptr;
  std::shared_ptr<const TextLayout> layout;

  /// The frame that `picture` was found for.
  Text pictured;
  /// What `layout` was made of: the pose's text and numbers, and the revision of the wording.
  Text spoken;
  std::vector<std::pair<std::string, double>> spokenNumbers;
  size_t revision = 0;
  bool showsPose = false;

  Drawn drawn;
  /// Those of the other frames that it has shown.
  std::map<std::string, Drawn, std::less<>> drawnFrames;
  std::shared_ptr<TextPieces> pieces;
};

/// A figure's box around its anchor, y down.
inline Box boxOf(const Figure& figure) {
  return {-figure.anchorX * figure.width, (figure.anchorY - 1) * figure.height, figure.width, figure.height};
}

/// From a square of side 1 at 0, 0 to a figure's box, in the node's space.
inline Matrix squareOf(const Figure& figure) {
  return {figure.width, 0, 0, figure.height, -figure.anchorX * figure.width, -figure.anchorY * figure.height};
}

}  // namespace actionline::scene
