#pragma once

#include <atomic>

#include "ease.h"

namespace actionline {

/// An ease read backwards: from the level that it shows to the progress at which it does. It is measured on first use.
class Reach {
 public:
  explicit Reach(const EaseCurve& ease) : ease_(ease) {}
  Reach(const Reach&) = delete;
  Reach& operator=(const Reach&) = delete;
  ~Reach();

  const EaseCurve& curve() const { return ease_; }
  double first(double level) const;
  /// Differs from `first` only for an ease that turns back.
  double last(double level) const;
  /// `first(1)`.
  double full() const;

 private:
  struct Measures;
  const Measures& measures() const;

  EaseCurve ease_;
  mutable std::atomic<const Measures*> measures_{nullptr};
};

}  // namespace actionline
