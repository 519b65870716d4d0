#include "sweep.h"

namespace actionline {

double Sweep::show(const Writers& writers, double base, double time) const {
  bool isMoment = false;
  for (const auto& writer : writers) {
    writer->update(reader, time);
    isMoment = isMoment || writer->isNew;
  }
  const double shown = blend(writers, base, false);
  if (!isMoment) return shown;
  const double last = takeTurns(writers, shown);
  return isAdditive ? blend(writers, base, true) : last;
}

double Sweep::blend(const Writers& writers, double base, bool withNew) const {
  double value = base;
  double following = NOT_A_NUMBER;
  double latest = -ENDLESS;
  for (const auto& writer : writers) {
    const Phase phase = writer->phase;
    if (writer->isNew && !withNew) continue;
    if (writer->item.follows) {
      if (phase != Phase::Ending) following = writer->value;
    } else if (isAdditive) {
      value += writer->value - writer->from;
    } else if (phase == Phase::Resting ? writer->lastEnd >= latest - EPSILON : phase != Phase::Waiting) {
      value = writer->value;
      latest = phase == Phase::Resting ? writer->lastEnd : ENDLESS;
    }
  }
  return std::isnan(following) ? value : following;
}

/// At a moment when writers start, each in turn writes, or reads `passed` as its start value. Those that go on write
/// last.
double Sweep::takeTurns(const Writers& writers, double passed) const {
  double opening = NOT_A_NUMBER;
  for (const auto& writer : writers) {
    const Phase phase = writer->phase;
    if (writer->isNew && std::isnan(writer->from)) {
      writer->from = passed;
      writer->evaluate(reader);
    }
    if (isAdditive)
      passed += writer->isNew && phase == Phase::Ending ? writer->value - writer->from : 0;
    else if (phase == Phase::Running || phase == Phase::Ending)
      passed = writer->value;
    else if (phase == Phase::Starting)
      opening = writer->value;
  }
  return std::isnan(opening) ? passed : opening;
}

Writers Sweep::retire(const Writers& writers, double& base, double shown, double time) const {
  Writers left;
  for (const auto& writer : writers) {
    writer->isNew = false;
    if (!writer->hasEnded(time))
      left.push_back(writer);
    else if (writer->phase != Phase::Waiting && !writer->item.follows)
      base = isAdditive ? base + (writer->value - writer->from) : writer->value;
  }
  if (left.empty() && !writers.empty()) base = shown;
  return left;
}

}  // namespace actionline
