#pragma once

#include "../math/time.h"
#include "event.h"

namespace actionline {

inline const Marker* findMarker(const Clip& clip, std::string_view name) {
  for (const Marker& marker : clip.markers)
    if (marker.name == name) return &marker;
  return nullptr;
}

inline Result<double> markerTime(const Clip& clip, std::string_view name) {
  if (const Marker* marker = findMarker(clip, name)) return marker->time;
  return refusal(unknownName("marker", name, namesOf(clip.markers)));
}

/// How often a play has come to a marker by the time `now`. `period` is the length of a lap, or 0 without a loop.
inline double timesReached(double marker, double now, double period) {
  const double since = now + EPSILON - marker;
  return since < 0 ? 0 : period != 0 ? std::floor(since / period) + 1 : 1;
}

/// Completions that have been decided. They are called when the runtime's own work is done, so they may call it back.
class Completions {
 public:
  void add(Completion completion, bool isReached) { decided_.emplace_back(std::move(completion), isReached); }
  bool any() const { return !decided_.empty(); }

  void call() {
    while (any()) {
      const auto now = std::move(decided_);
      decided_.clear();
      for (const auto& [completion, isReached] : now)
        if (completion) completion(isReached);
    }
  }

 private:
  std::vector<std::pair<Completion, bool>> decided_;
};

/// Raises a flag for as long as it lives, even if the game's handler throws.
class Raised {
 public:
  explicit Raised(bool& flag) : flag_(flag) { flag = true; }
  Raised(const Raised&) = delete;
  Raised& operator=(const Raised&) = delete;
  ~Raised() { flag_ = false; }

 private:
  bool& flag_;
};

}  // namespace actionline
