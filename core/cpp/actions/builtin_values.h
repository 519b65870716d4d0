#pragma once

#include "plan.h"

namespace actionline {

inline constexpr std::string_view BUILTIN_NAMES[] = {"index",       "count",        "screenLeft",
                                                     "screenRight", "screenBottom", "screenTop"};

/// Marks the current action as one whose numbers must be worked out again for another screen.
inline double useScreen(const Scope& scope, double number) {
  scope.world->usesScreen = true;
  scope.world->used.emplace_back(number);
  return number;
}

inline bool isScreenEdge(const Json& value) {
  return value["builtin"].text().substr(0, 6) == "screen" && !value["param"] && !value["random"];
}

/// The first two follow from the clip's structure. One that can differ between plays of the same structure must add
/// itself to `world.used`, as a parameter does, or those plays would share its value.
inline double builtinValue(std::string_view name, const Scope& scope) {
  if (name == "index") return scope.item.index;
  if (name == "count") return scope.item.count;
  const Range& edges = scope.world->layout.fit().edges[name == "screenBottom" || name == "screenTop"];
  return useScreen(scope, name == "screenLeft" || name == "screenBottom" ? edges.low : edges.high);
}

}  // namespace actionline
