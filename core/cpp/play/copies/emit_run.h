#pragma once

#include "batch.h"

namespace actionline {

/// What all the runs of one player or animator share.
class RunHost {
 public:
  explicit RunHost(Budget& shared) : budget(shared) {}
  virtual Batch& batchFor(const Emitter& emitter, const Batch* outer) = 0;

  Budget& budget;
  /// As the limit on copies counts them.
  double living = 0;
  /// Those of the copy that is being born.
  Formulas::Cells cells;

 protected:
  ~RunHost() = default;
};

/// One Emit in one play of a clip, or in one copy. It holds the copies that were born within the longest life of its
/// time.
class EmitRun {
 public:
  /// `emitter` shares the ownership of its clip. `outer` is the batch of the copy that it is in, or null.
  EmitRun(RunHost& host, std::shared_ptr<const Emitter> emitter, const Batch* outer, Locator& locator);

  /// Finds which copies may be alive at a time, and lets the others go. That is the time of the clip, or the age of the
  /// copy, that it is in. `lap` is that of a clip that loops.
  void aim(double time, double lap);
  /// Makes the copies that `aim` found missing.
  Result<> fill();
  /// Adds its living copies to their batches' lists, with their poses.
  void show();
  void clear();
  /// Once it has been stopped: none of its copies is alive.
  bool isEmpty() const;

  /// Nothing is born after this time.
  double stop;

 private:
  bool descend(double time, double lap);
  size_t placeInRing(size_t turn) const { return (head_ + turn) & (ring_.size() - 1); }
  size_t slotAt(size_t turn) const { return ring_[placeInRing(turn)]; }
  bool isGone(size_t slot) const { return endsEndless_ && batch_.lifeOf(slot).end == ENDLESS; }
  double high() const { return low_ + static_cast<double>(size_); }
  void release(size_t slot);
  void growRing();
  Result<> fillInner();
  Result<CopyProgramPtr> numbersOf(const CopySeed& seed);
  Place birthplaceOf(double birth);
  Result<size_t> bear(double index);
  void startInner(size_t slot, const CopySeed& seed);

  RunHost& host_;
  const std::shared_ptr<const Emitter> emitter_;
  Batch& batch_;
  Locator& locator_;

  // These are the Emit's own, unless it is inside a copy.
  uint32_t key_;
  uint32_t outerSalt_;
  double count_;
  double each_;
  double start_;
  double length_;
  size_t owner_ = 0;

  /// The Emit's own time, what its laps make of the random numbers, and its start within `map_`.
  double local_ = 0;
  uint32_t salt_ = 0;
  double lap_ = 0;
  double origin_ = 0;
  const TimeMap* map_ = nullptr;
  std::vector<TimeMap> maps_;

  /// The slots of the copies from the index `low_` on. Its size is a power of 2.
  std::vector<size_t> ring_;
  size_t head_ = 0;
  size_t size_ = 0;
  double low_ = 0;
  /// The indices that it should hold.
  double from_ = 0;
  double to_ = 0;
  /// It has been stopped, and a copy that would never end does not outlive what made it.
  bool endsEndless_ = false;

  /// The copies of a burst are all born in one place.
  double placedAt_ = 0;
  Place place_{};
};

}  // namespace actionline
