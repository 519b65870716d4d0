#pragma once

#include "lanes.h"

namespace actionline {

/// Writes a property's items into the clip's table, and returns the address at which they can be evaluated.
int emitLane(CompiledClip& clip, const Lane& lane, ItemPool& pool);

}  // namespace actionline
