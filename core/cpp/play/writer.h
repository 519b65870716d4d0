#pragma once

#include "evaluator.h"

namespace actionline {

enum class Phase {
  Waiting,
  Starting,
  Running,
  /// Writes its end value at this very time.
  Ending,
  /// Past its end for now, inside an ease that will turn back.
  Resting,
};

/// One run of a leaf on one property, from when it first starts until it has ended for good.
class Writer {
 public:
  explicit Writer(const Occurrence& occurrence);
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;

  /// Brings its phase and value to a time.
  void update(Evaluator& reader, double now);
  void evaluate(Evaluator& reader);

  bool hasEnded(double now) const { return end <= now + EPSILON; }
  bool isBefore(const Writer& other) const;
  /// An ease lies between it and real time.
  bool isMapped() const { return !maps_.empty(); }
  const Timing& outermost() const { return maps_.empty() ? item : *maps_.front().item; }
  size_t loopsAround() const { return place_.size() / 2; }

  const Timing& item;
  double end;
  /// When it would end for good if its track were never stopped.
  double lastEnd;
  /// It started at the moment that was last shown.
  bool isNew = true;
  /// Its start value. NaN until it has read it.
  double from = NOT_A_NUMBER;
  /// As of the last `update`.
  Phase phase = Phase::Waiting;
  double value = 0;

 private:
  double innerTime(double time) const;

  double start_;
  double local_;
  double stop_;
  double firstEnd_;
  double elapsed_ = 0;
  /// The outermost first.
  std::vector<TimeMap> maps_;
  /// In graph order: the order and lap of each loop around it, and then its own order.
  std::vector<double> place_;
};

}  // namespace actionline
