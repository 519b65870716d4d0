#pragma once

#include "sweep.h"

namespace actionline {

/// Evaluates an overlap at any time, by sweeping its starts and ends. It keeps a bounded number of moments on the way,
/// so that a seek resumes from one nearby.
class OverlapSeeker {
 public:
  OverlapSeeker(const Overlap& overlap, Evaluator& reader) : overlap_(overlap), sweep_{reader, overlap.isAdditive} {}

  /// Takes `start`, the start value, to the value at a time.
  double seek(double asked, double start);

 private:
  /// A sweep as it stood at one start or end, which holds until the next.
  struct Moment {
    double time;
    /// What shows at exactly `time`.
    double shown;
    double base;
    double nextStart;
    double next;
    /// It follows from time 0, not from a lookback, so it can be kept.
    bool isExact;
    Writers writers{};
    /// `writers`, and those that ended at `time`.
    Writers involved{};
  };
  using MomentPtr = std::shared_ptr<const Moment>;

  MomentPtr idle(double time, double base) const;
  MomentPtr after(const Moment& before) const;
  MomentPtr momentAt(double time);
  void keep(const MomentPtr& moment);
  double beyondEnds(double time, double beyond) const;

  const Overlap& overlap_;
  Sweep sweep_;
  std::vector<MomentPtr> kept_;
  /// One moment in this many is kept.
  size_t stride_ = 1;
  size_t unkept_ = 0;
  MomentPtr current_;
};

}  // namespace actionline
