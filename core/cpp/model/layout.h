#pragma once

#include <array>

#include "screen.h"

namespace actionline {

/// The fields of a pose that a pin changes. The axis of each is its index modulo 2.
inline constexpr std::string_view PINNED_FIELDS[] = {"x", "y", "width", "height"};

/// What a pin adds to each of them.
using Shift = std::array<double, 4>;

/// A field's index among those that a pin changes.
std::optional<size_t> pinnedIndex(std::string_view name);

/// Where one screen puts a project's nodes. It is cheap to copy, and must not outlive the project. Wherever it takes a
/// node, null stands for an actor that is none.
class Layout {
 public:
  /// Without a screen, the stage is one. See `checkScreen`.
  explicit Layout(const Project& project, const std::optional<Screen>& screen = std::nullopt);

  const Project& project() const { return *project_; }
  const std::optional<Screen>& screen() const { return screen_; }
  const Fit& fit() const { return fit_; }

  Shift shiftOf(const SceneNode* node) const;
  /// A field of a node's rest pose, if its pin changes that.
  std::optional<double> restOf(const SceneNode* node, std::string_view name) const;
  /// How much a field's rest value has changed since another layout.
  double restChange(const SceneNode* node, std::string_view name, const Layout& old) const;
  /// The `x` (axis 0) or the `y` that puts an actor at that coordinate of the stage, while its other one is at rest.
  double fromStage(const Actor& actor, size_t axis, double coordinate) const;

 private:
  using Point = std::array<double, 2>;
  struct Placement;

  Placement along(const SceneNode& node, size_t axis) const;
  double anchorOf(const SceneNode& node, size_t axis) const;
  Point placeOf(const SceneNode* node) const;
  Point onStage(const Actor& actor, Point point) const;

  const Project* project_;
  std::optional<Screen> screen_;
  Fit fit_;
};

}  // namespace actionline
