#pragma once

#include "lanes.h"

namespace actionline {

/// An entry of the table, and when it starts.
struct Piece {
  double start;
  int address;
};

using Pieces = std::vector<Piece>;

inline double easeIndex(const Item& item) { return item.ease ? item.ease->index : 0; }

// Each adds an entry to the clip's table, and returns its address.
int writeLeaf(CompiledClip& clip, const Item& item);
int writeComposite(CompiledClip& clip, int kind, double length, double detail, const Pieces& children);

/// Writes a property's items into the clip's table, and returns the address at which they can be evaluated.
int emitLane(CompiledClip& clip, const Lane& lane, ItemPool& pool);

}  // namespace actionline
