#pragma once

#include "../compile/table.h"
#include "../math/ease.h"

namespace actionline {

/// How one moving value goes on from the time at which it was last evaluated.
struct Segment {
  double base;
  double change;
  /// Its progress is (time - origin) / span, eased. With a span of 0 it has the progress of the segment before it, as
  /// the y of a move has that of its x.
  double origin;
  double span;
  const EaseCurve* ease;
  /// The cell that it writes.
  int cell;
  /// 0 for a straight line, a leaf's address for a curve, or -1 - the channel if it must be evaluated afresh.
  int curve;

  /// For one that has a leaf's address.
  double alongCurve(const double* table, double u) const {
    const double* leaf = table + curve;
    return applyCurve(flagsOf(leaf) & KIND_BITS, leaf + cell::GAIN, base, u);
  }

  static Segment everyFrame(int cell, int channel) { return {0, 0, 0, 0, nullptr, cell, -1 - channel}; }
};

/// Fills a run of segments.
class SegmentWriter {
 public:
  explicit SegmentWriter(Segment* first) : next_(first) {}

  void add(const Segment& segment) {
    Segment& added = *next_++ = segment;
    if (segment.span == 0) return;
    if (leader_ && leader_->ease == segment.ease && leader_->origin == segment.origin && leader_->span == segment.span)
      added.span = 0;
    else
      leader_ = &added;
  }

  Segment* end() const { return next_; }

 private:
  Segment* next_;
  /// The last one that works out a progress of its own.
  const Segment* leader_ = nullptr;
};

/// Writes the values of a run of segments at a time. `follow(segment, u)` gives those that are not straight lines.
template <class Follow>
void playSegments(const Segment* at, const Segment* end, double now, double* cells, Follow follow) {
  for (double u = 0; at < end; at++) {
    if (at->span != 0) {
      u = (now - at->origin) / at->span;
      if (at->ease) u = applyEase(*at->ease, u);
    }
    cells[at->cell] = at->curve ? follow(*at, u) : at->base + at->change * u;
  }
}

}  // namespace actionline
