#pragma once

#include "number.h"

namespace actionline {

/// Times this close, in seconds, are one time: 0.1 + 0.2 is reached at 0.3.
constexpr double EPSILON = 1e-9;

/// A running total of seconds that does not drift over many small additions (Kahan's sum).
class Stopwatch {
 public:
  double time() const { return time_; }

  void set(double time) {
    time_ = time;
    lost_ = 0;
  }

  void add(double seconds) {
    const double amount = seconds - lost_;
    const double sum = time_ + amount;
    lost_ = sum < ENDLESS ? sum - time_ - amount : 0;
    time_ = sum;
  }

 private:
  double time_ = 0;
  double lost_ = 0;
};

/// How far into its lap a time is. The end of one lap is the start of the next.
inline double timeInLap(double time, double period) {
  return most(0, time - period * std::floor((time + EPSILON) / period));
}

}  // namespace actionline
