// A text whose letters, words or lines have poses of their own.
#pragma once

#include "../figure.h"

namespace actionline::scene {

inline bool hasPosedParts(const FullPose& pose) {
  return pose.partCounts[LINES] || pose.partCounts[WORDS] || pose.partCounts[LETTERS];
}

/// Where the text has grown since it was split, the rest goes with the last part.
const std::vector<Part>& posedParts(Figure& figure);

}  // namespace actionline::scene
