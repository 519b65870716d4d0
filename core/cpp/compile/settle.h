// What takes more than one action to know: removals, Follow's targets, From's holds.
#pragma once

#include "lanes.h"

namespace actionline {

struct Removals {
  /// The RemoveSelf actions that happen, as items in real time, in order.
  Items happened;
  std::map<const Actor*, double> times;
  /// When each track is stopped.
  std::vector<double> stops;
};

Removals findRemovals(const Items& items, Span<Plan> tracks, ItemPool& pool);

/// `items` without what their tracks never get to.
Items cut(const Items& items, const std::vector<double>& stops, ItemPool& pool);

/// Drops the Follows that lead into a ring or down too long a chain, and so do nothing.
void dropEndlessChains(Lanes& lanes);

/// Items with each Follow connected to its target's row. One that stops leaves the node where it is.
Items connectFollows(CompiledClip& clip, const Items& items, const Removals& removals, ItemPool& pool);

/// `items`, led by one that shows a From action's value until it starts, if it is the first to write.
Items withHold(Items items, ItemPool& pool);

}  // namespace actionline
