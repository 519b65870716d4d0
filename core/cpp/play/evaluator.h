#pragma once

#include "../compile/cache.h"
#include "../model/limits.h"
#include "segment.h"

namespace actionline {

class OverlapSeeker;

/// The steps that one call may still take, on all properties together. Once it is spent, what is evaluated is of no
/// use, and nothing is remembered.
struct Budget {
  static constexpr double FULL = limits::OVERLAP_STEPS;
  /// What each property adds, so that a large scene of ordinary overlaps is not taken for a runaway one.
  static constexpr double ALLOWANCE = 256;

  double left = FULL;
  /// Once it is spent: the error that names the block.
  Result<> outcome;

  bool isSpent() const { return !outcome; }
  void renew(double steps = FULL) {
    left = steps;
    if (isSpent()) outcome = {};
  }

  /// Call on starting with a property.
  void addAllowance() {
    if (left < FULL) left = least(most(left, 0) + ALLOWANCE, FULL);
  }
};

/// How a value goes on from the time at which it was evaluated.
struct Onward {
  /// In place of a leaf: the value stands still, or must be evaluated afresh on every frame.
  static constexpr int AT_REST = 0;
  static constexpr int EVERY_FRAME = -1;

  /// Up to this time it goes along `leaf`, which started at `origin`.
  double until;
  int leaf;
  double origin;
  /// On a straight line it is `base + change * u`. On a curve, `base` is its start value.
  double base;
  double change;
};

/// The time of an eased container's children, given its own.
double easeTime(const Ease& ease, double time, double length);

/// Reads the table of one play.
class Evaluator {
 public:
  explicit Evaluator(Budget& shared);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator();

  const CompiledClip& clip() const { return *clip_; }
  const Property& propertyAt(int channel) const { return clip_->properties[static_cast<size_t>(channel)]; }

  /// Takes `value`, the start value of the entry at `address`, to its value at `time`.
  double evaluate(int address, double time, double value, Onward& onward);
  double evaluate(int address, double time, double value) {
    Onward unused;
    return evaluate(address, time, value, unused);
  }

  /// The same for a channel, whose block is named if the budget runs out.
  double evaluateChannel(int channel, double time, double value, Onward& onward) {
    channel_ = channel;
    budget.addAllowance();
    return evaluate(clip_->addresses[static_cast<size_t>(channel)], time, value, onward);
  }

  /// For a value that is not at rest, and goes into `cell`.
  Segment segmentOf(const Onward& onward, int cell, int channel) const;
  const double* table() const { return table_; }

  /// Counts work toward the limit on one call.
  void spend(double steps);

  Budget& budget;
  /// The rows' poses, and what irregular entries remember, which begins as zeros.
  std::vector<double> buffer;

 protected:
  /// The position along `axis` that the actor of a row has at `time`.
  virtual double locate(size_t row, int axis, double time) = 0;

  /// Starts afresh on a table, which must last as long as it is read.
  void load(const CompiledClip& compiled, const double* table);

 private:
  double startOfLap(const double* series, double lap, double value);
  double evaluateLeaf(const double* leaf, double time, double value, Onward& onward);
  double evaluateNested(const double* entry, double time, double value);

  // In irregular.cpp.
  double* memoryOf(const double* series);
  double runLap(const double* loop, double value);
  double findChildStart(const double* series, int index, double value);
  const double* measureLap(const double* loop);
  double findLapStart(const double* loop, double lap, double value);

  const CompiledClip* clip_ = nullptr;
  const double* table_ = nullptr;
  const Ease* const* eases_ = nullptr;
  /// The one being evaluated.
  int channel_ = 0;
  std::vector<std::unique_ptr<OverlapSeeker>> seekers_;
};

}  // namespace actionline
