#pragma once

#include "../model/project.h"
#include "matrix.h"

namespace actionline::scene {

/// Of a pose's cells: skew, then scale, then rotate clockwise, then move, as cocos2d-x does.
Matrix transformOf(const double* cells);

/// A node's pose, in the form that drawing reads: `pose[OPACITY]`.
struct FullPose {
  /// As the node has it before any action. Without a node, the default pose.
  explicit FullPose(const SceneNode* node = nullptr);

  double operator[](int index) const { return cells[index]; }
  double& operator[](int index) { return cells[index]; }
  bool isShown() const { return cells[VISIBLE] != 0 && cells[REMOVED] == 0; }

  /// A Tween's number, or a size that a pin has changed.
  std::optional<double> number(std::string_view name) const;
  void setNumber(std::string_view name, std::optional<double> value);

  std::optional<PoseValue> get(const Property& property) const;
  void set(const Property& property, const PoseValue& value);

  /// The pose of a letter, a word or a line. It stays where it is for as long as this pose does.
  FullPose& part(TextUnit unit, size_t index);
  /// Puts all parts at rest, and takes their counts from a clip that splits the text.
  void restParts(const SplitText& split);

  Matrix transform() const { return transformOf(cells); }

  /// By property. Those of FRAME and TEXT are unused.
  double cells[CUSTOM];
  Text frame;
  Text text;
  std::vector<std::pair<std::string, double>> numbers;
  /// By unit. The first `partCounts` are in the text now.
  std::array<std::vector<std::unique_ptr<FullPose>>, 3> parts;
  std::array<size_t, 3> partCounts{};
};

}  // namespace actionline::scene
