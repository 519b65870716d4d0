// Finds where items overlap, and cuts that stretch down to the least that has to be swept.
#pragma once

#include "compiled_clip.h"

namespace actionline {

bool isSeries(const Items& items);

/// Splits items into sets that overlap within and not between: sets in time order, each in graph order.
std::vector<Items> clusters(Items items);

/// It adds the same offsets wherever it starts, so it can be evaluated apart and added on.
bool isOffset(const Item* item);

/// Sorts items into a few lists, within each of which nothing overlaps.
std::vector<Items> nonOverlappingRuns(const Items& items);

/// Takes from the items the laps that run after all the overlapping is over, which need no sweep, and returns them.
Items splitOffLaps(Items& items, bool isAdditive, ItemPool& pool);

/// A loop that moves to fixed positions wipes out whatever came before its last laps, as long as everything beside it
/// only adds offsets.
std::optional<Lookback> lookbackOf(const Items& items);

}  // namespace actionline
