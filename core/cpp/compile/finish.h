// `finish()` takes an endless clip past all that ends, and on to the end of the laps then under way.
#pragma once

#include "compiled_clip.h"

namespace actionline {

inline void noteEnds(Ends& ends, const Plan& plan, double start = 0) {
  if (start == ENDLESS) return;
  ends.settled = most(ends.settled, plan.length < ENDLESS ? start + plan.length : start);
  if (plan.length < ENDLESS || plan.isDisabled || plan.emission) return;
  if (plan.period == ENDLESS)
    for (const Plan& part : plan.parts) noteEnds(ends, part, start + part.start);
  else if (plan.period != 0)
    ends.loops.push_back({start, plan.period});
}

/// The end of the lap that is under way at `time`.
inline double endOfLap(Ends::Loop loop, double time) {
  return most(time, loop.start + loop.period * most(1, std::ceil((time - loop.start - EPSILON) / loop.period)));
}

/// `period` is that of a play that loops, or else 0.
inline double finishTime(const Ends& ends, double period, double now) {
  if (period != 0) return endOfLap({0, period}, now);
  const double from = most(now, ends.settled);
  double time = from;
  for (const Ends::Loop& loop : ends.loops) time = most(time, endOfLap(loop, from));
  return time;
}

}  // namespace actionline
