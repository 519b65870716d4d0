#pragma once

#include "../math/curves.h"
#include "../model/project.h"

namespace actionline {

/// What one leaf action does to one property, as plain data.
struct Motion {
  Property property;
  /// It ends at gain * start + shift. That form is what lets a seek skip whole laps.
  double gain = 1;
  double shift = 0;
  Curve curve = LINE;
  /// Those that its curve takes.
  std::vector<double> numbers{};
  /// It is a From action's, and its first number shows from time 0 if nothing writes the property earlier.
  bool holds = false;
  /// It gives the start value back when it stops, whichever way time runs.
  bool restores = false;
  /// The node that a Follow follows.
  const Actor* follows = nullptr;
  /// If its numbers can differ from play to play: its place among the motions whose addresses the clip notes.
  int slot = -1;
};

namespace motion {

inline Motion to(const Property& property, double goal) { return {property, 0, goal}; }

inline std::optional<Motion> by(const Property& property, double amount) {
  // Positions add up, so an offset of 0 is no motion at all, and overlaps nothing.
  if (property.isAdditive() && amount == 0) return std::nullopt;
  return property.multiplies() ? Motion{property, amount, 0} : Motion{property, 1, amount};
}

inline Motion from(const Property& property, double start) {
  Motion made{property, 1, 0, LINE_FROM, {start}};
  made.holds = true;
  return made;
}

}  // namespace motion
}  // namespace actionline
