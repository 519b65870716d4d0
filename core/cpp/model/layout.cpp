#include "layout.h"

namespace actionline {
namespace {

/// A node that rests at scale 0 is waiting to pop in, and is laid out for when it has.
double scaleOf(const SceneNode& node, size_t axis) {
  const double scale = node[axis ? "scaleY" : "scaleX"].number();
  return scale != 0 ? scale : 1;
}

}  // namespace

/// How far a node moves on one axis, how much it grows, and the box that its children are pinned to.
struct Layout::Placement {
  double move = 0;
  double growth = 0;
  /// How far each edge of the box has moved from where the file has it.
  Range moved{};
  /// How much more a `safe` pin keeps clear.
  Range insets{};
};

std::optional<size_t> pinnedIndex(std::string_view name) {
  for (size_t index = 0; index < std::size(PINNED_FIELDS); index++)
    if (PINNED_FIELDS[index] == name) return index;
  return std::nullopt;
}

Layout::Layout(const Project& project, const std::optional<Screen>& screen)
    : project_(&project),
      screen_(screen),
      fit_(fitOf(project.stage, screen.value_or(Screen{project.stage.width, project.stage.height}))) {}

Shift Layout::shiftOf(const SceneNode* node) const {
  if (!screen_ || !node) return {};
  const Placement across = along(*node, 0);
  const Placement up = along(*node, 1);
  return {across.move, up.move, across.growth, up.growth};
}

std::optional<double> Layout::restOf(const SceneNode* node, std::string_view name) const {
  const auto index = screen_ ? pinnedIndex(name) : std::nullopt;
  const double change = index ? shiftOf(node)[*index] : 0;
  if (change == 0 || (*index >= 2 && !(*node)[name])) return std::nullopt;
  return (*node)[name].number() + change;
}

double Layout::restChange(const SceneNode* node, std::string_view name, const Layout& old) const {
  const auto index = pinnedIndex(name);
  return index ? shiftOf(node)[*index] - old.shiftOf(node)[*index] : 0;
}

Layout::Placement Layout::along(const SceneNode& node, size_t axis) const {
  const std::string_view side = node["pin"][PINNED_FIELDS[axis]].text();
  if (side.empty()) return {};
  const bool isSafe = node["pin"]["safe"].boolean();
  const double margin = -fit_.edges[axis].low;
  const Placement outer =
      node.parent ? along(*node.parent, axis) : Placement{0, 0, {-margin, margin}, fit_.insets[axis]};
  const double low = outer.moved.low + (isSafe ? outer.insets.low : 0);
  const double high = outer.moved.high - (isSafe ? outer.insets.high : 0);
  if (side != "stretch") return {side == "center" ? (low + high) / 2 : side == "left" || side == "bottom" ? low : high};

  const double scale = scaleOf(node, axis);
  const double anchor = anchorOf(node, axis);
  const double growth = (high - low) / std::abs(scale);
  const Range insets = isSafe ? Range{} : scale > 0 ? outer.insets : Range{outer.insets.high, outer.insets.low};
  return {low + (high - low) * (scale > 0 ? anchor : 1 - anchor),
          growth,
          {-anchor * growth, (1 - anchor) * growth},
          {insets.low / std::abs(scale), insets.high / std::abs(scale)}};
}

double Layout::anchorOf(const SceneNode& node, size_t axis) const {
  const std::string_view key = axis ? "anchorY" : "anchorX";
  if (node[key] || node["frame"].text().empty()) return node[key].number(0.5);
  for (const Json& asset : project()["assets"]) {
    for (const Json& frame : asset["frames"]) {
      if (frame["name"].text() != node["frame"].text()) continue;
      const double pivot = frame[key].number(0.5);
      return node[axis ? "flipY" : "flipX"].boolean() ? 1 - pivot : pivot;
    }
  }
  return 0.5;
}

Layout::Point Layout::placeOf(const SceneNode* node) const {
  if (!node) return {};
  const Shift shift = shiftOf(node);
  return {(*node)["x"].number() + shift[0], (*node)["y"].number() + shift[1]};
}

/// Where a point among an actor and its siblings lies on the stage, with all their ancestors at rest.
Layout::Point Layout::onStage(const Actor& actor, Point point) const {
  for (const Actor* parent = actor.parent; parent; parent = parent->parent) {
    if (!parent->node) continue;
    const SceneNode& node = *parent->node;
    const double across = (point[0] + point[1] * std::tan(node["skewX"].number() * RADIANS)) * scaleOf(node, 0);
    const double up = (point[1] + point[0] * std::tan(node["skewY"].number() * RADIANS)) * scaleOf(node, 1);
    const double cosine = std::cos(node["rotation"].number() * RADIANS);
    const double sine = std::sin(node["rotation"].number() * RADIANS);
    const Point origin = placeOf(&node);
    point = {origin[0] + across * cosine + up * sine, origin[1] + up * cosine - across * sine};
  }
  return point;
}

double Layout::fromStage(const Actor& actor, size_t axis, double coordinate) const {
  Point point = placeOf(actor.node);
  point[axis] = 0;
  const double origin = onStage(actor, point)[axis];
  point[axis] = 1;
  const double unit = onStage(actor, point)[axis] - origin;
  // Under a quarter turn, no x moves the node across the stage.
  return (coordinate - origin) / (std::abs(unit) > 1e-6 ? unit : 1);
}

}  // namespace actionline
