#include "evaluator.h"

#include <algorithm>

#include "overlap_seeker.h"

namespace actionline {
namespace {

/// As std::floor where it is above 0. Without SSE4.1, that is a call.
double wholeLaps(double laps) {
  return std::abs(laps) < 0x1p52 ? static_cast<double>(static_cast<int64_t>(laps)) : laps;
}

/// The last of a series' children that has started, or -1.
int lastStarted(const double* starts, int count, double reached) {
  if (count > 8) return static_cast<int>(std::upper_bound(starts, starts + count, reached) - starts) - 1;
  int index = -1;
  while (index + 1 < count && starts[index + 1] <= reached) index++;
  return index;
}

}  // namespace

double easeTime(const Ease& ease, double time, double length) {
  if (time <= EPSILON) return 0;
  if (time >= length - EPSILON) return length;
  const double eased = applyEase(ease.curve(), time / length) * length;
  // A flat ease comes within EPSILON of its end long before it is there.
  const bool isEarly = std::abs(eased - length) < 2 * EPSILON && time < ease.full() * length - EPSILON;
  return isEarly ? length - 2 * EPSILON : eased;
}

Evaluator::Evaluator(Budget& shared) : budget(shared) {}

Evaluator::~Evaluator() = default;

void Evaluator::load(const CompiledClip& compiled, const double* table) {
  clip_ = &compiled;
  table_ = table;
  eases_ = compiled.eases.data();
  buffer.assign(static_cast<size_t>(compiled.size), 0);
  seekers_.clear();
  seekers_.resize(compiled.overlaps.size());
}

void Evaluator::spend(double steps) {
  if ((budget.left -= steps) >= 0 || budget.isSpent()) return;
  const Row* row = clip_->rows.data();
  while (channel_ < row->firstChannel || channel_ >= row->endChannel) row++;
  const auto block = clip_->blocks.find(channel_);
  const Json* action = block == clip_->blocks.end() ? nullptr : block->second;
  const std::string title = action ? std::string((*action)["type"].text()) + " at " + pathOf(*action) : "an action";
  budget.outcome =
      refusal(std::string(propertyAt(channel_).name) + " of " + quote(row->actor->id) + ": " + title +
              " and what overlaps it go " + pastLimit(limits::OVERLAP_STEPS, "steps") + " to reach this time");
}

Segment Evaluator::segmentOf(const Onward& onward, int cell, int channel) const {
  if (onward.leaf == Onward::EVERY_FRAME) return Segment::everyFrame(cell, channel);
  const double* leaf = table_ + onward.leaf;
  const Ease* ease = eases_[asInt(leaf[cell::DETAIL])];
  const int kind = flagsOf(leaf) & KIND_BITS;
  // With no pull along its axis and no drag, a Launch is a straight line.
  const bool isStraight =
      kind <= TURN || (kind == LAUNCH && leaf[cell::NUMBERS + 1] == 0 && leaf[cell::NUMBERS + 2] == 0);
  const int curve = isStraight ? 0 : onward.leaf;
  return {onward.base, onward.change, onward.origin, leaf[cell::LENGTH], ease ? &ease->curve() : nullptr, cell, curve};
}

inline double Evaluator::startOfLap(const double* series, double lap, double value) {
  if (flagsOf(series) & WRAPS) return findLapStart(series, lap, value);
  const double* measured = flagsOf(series) & UNMEASURED ? measureLap(series) : series + cell::GAIN;
  const double gain = measured[0];
  const double shift = measured[1];
  if (gain == 1) return bounded(value + lap * shift);
  if (gain == 0) return bounded(shift);
  const double power = bounded(std::pow(gain, lap));
  return bounded(power * value + shift * bounded((1 - power) / (1 - gain)));
}

inline double Evaluator::evaluateLeaf(const double* leaf, double time, double value, Onward& onward) {
  const int flags = flagsOf(leaf);
  const int curve = flags & KIND_BITS;
  const double length = leaf[cell::LENGTH];
  const double gain = leaf[cell::GAIN];
  const double shift = leaf[cell::SHIFT];
  double end = bounded(gain * value + shift);
  if (curve == LINE_FROM) {
    value = leaf[cell::NUMBERS];
  } else if (curve == TURN) {
    value = std::fmod(value, leaf[cell::NUMBERS]);
    double sweep = gain != 0 ? shift : shift - value;
    // The margin keeps rounding in the start value from flipping an exact half turn.
    if (gain == 0 && std::abs(sweep) > 180 + 1e-9) sweep -= std::copysign(360, sweep);
    end = value + sweep;
  }
  if (length == 0 || (time >= length - EPSILON && !(flags & OVERSHOOTS && time > length + EPSILON))) return end;

  double u = time > EPSILON || (flags & UNDERSHOOTS && time < -EPSILON) ? time / length : 0;
  if (const Ease* ease = eases_[asInt(leaf[cell::DETAIL])]; ease && time > EPSILON) u = applyEase(ease->curve(), u);
  onward.until = least(onward.until, onward.origin + length);
  onward.leaf = static_cast<int>(leaf - table_);
  onward.base = value;
  onward.change = end - value;
  if (curve <= TURN) return value + (end - value) * u;
  return u == 0 && flags & RESTORES_AT_START ? value : applyCurve(curve, leaf + cell::GAIN, value, u);
}

double Evaluator::evaluate(int address, double now, double value, Onward& onward) {
  double origin = 0;
  double until = ENDLESS;
  const double* entry = table_ + address;
  int flags = flagsOf(entry);
  onward.leaf = Onward::AT_REST;
  while ((flags & KIND_BITS) == SERIES) {
    if (const double lastLap = entry[cell::DETAIL] - 1; lastLap != 0) {
      const double period = entry[cell::LENGTH];
      const double lap = period != 0 ? least(wholeLaps((now - origin + EPSILON) / period), lastLap) : lastLap;
      if (lap > 0) {
        origin += lap * period;
        value = startOfLap(entry, lap, value);
      }
      if (lap < lastLap) until = least(until, origin + period);
    }
    const int count = asInt(entry[cell::COUNT]);
    const double* starts = entry + cell::STARTS;
    const int index = lastStarted(starts, count, (now > origin ? now - origin : 0) + EPSILON);
    if (index + 1 < count) until = least(until, origin + starts[index + 1]);
    if (index < 0) {
      onward.until = until;
      return value;
    }
    const double* child = starts + count + index * cell::PER_CHILD;
    origin += starts[index];
    value = flags & IRREGULAR && index ? findChildStart(entry, index, value)
                                       : bounded(child[cell::FROM_GAIN] * value + child[cell::FROM_SHIFT]);
    entry = table_ + asInt(child[cell::CHILD]);
    flags = flagsOf(entry);
  }

  const double time = now - origin;
  const int kind = flags & KIND_BITS;
  onward.until = until;
  onward.origin = origin;
  if (kind < SERIES && kind != FOLLOW) return evaluateLeaf(entry, time, value, onward);
  if (!(time > entry[cell::LENGTH] + 2 * EPSILON)) onward.leaf = Onward::EVERY_FRAME;
  return evaluateNested(entry, time, value);
}

/// For the entries that evaluate others, at a time or from a start value of their own.
double Evaluator::evaluateNested(const double* entry, double time, double value) {
  if (budget.isSpent()) return value;
  const double length = entry[cell::LENGTH];
  const int detail = asInt(entry[cell::DETAIL]);
  switch (flagsOf(entry) & KIND_BITS) {
    case FOLLOW: {
      const double* numbers = entry + cell::NUMBERS;
      spend(1);
      const double place = locate(static_cast<size_t>(numbers[4]), asInt(numbers[5]), numbers[3] + least(time, length));
      return most(numbers[1], least(numbers[0] - place, numbers[2]));
    }
    case OVERLAP: {
      const auto index = static_cast<size_t>(detail);
      if (!seekers_[index]) seekers_[index] = std::make_unique<OverlapSeeker>(clip().overlaps[index], *this);
      return seekers_[index]->seek(time, value);
    }
    case EASED: return evaluate(childOf(entry, 0), easeTime(*eases_[detail], time, length), value);
    case REVERSED: return evaluate(childOf(entry, 0), length - time, value);
    case STOPPED: return evaluate(childOf(entry, 0), least(time, length), value);
    default: break;
  }
  double total = evaluate(childOf(entry, 0), time, value);
  for (int index = 1; index < asInt(entry[cell::COUNT]); index++)
    total += evaluate(childOf(entry, index), time, value) - value;
  return total;
}

}  // namespace actionline
