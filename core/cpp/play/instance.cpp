#include "instance.h"

namespace actionline {

Instance::Instance(Prepared prepared, Budget& shared, PositionOf positionOf)
    : Evaluator(std::move(prepared), shared),
      strings(this->prepared().numbers->strings),
      courses_(clip().rows.size()),
      segments_(clip().properties.size()),
      starts_(clip().properties.size()),
      positionOf_(std::move(positionOf)) {
  rows.reserve(clip().rows.size());
  for (const Row& row : clip().rows)
    rows.push_back({nullptr, row.actor, row.pose, row.driven, row.driven, row.firstChannel, row.endChannel});
}

inline double Instance::evaluateChannel(int channel, double now, Onward& onward) {
  if (!budget.isSpent) channel_ = channel;
  budget.addAllowance();
  return evaluate(clip().addresses[static_cast<size_t>(channel)], now, startOf(channel), onward);
}

double Instance::followCurve(const Segment& segment, double now, double u) {
  Onward unused;
  if (segment.curve < 0) return evaluateChannel(-1 - segment.curve, now, unused);
  const double* leaf = table_ + segment.curve;
  return applyCurve(flagsOf(leaf) & KIND_BITS, leaf + cell::GAIN, segment.base, u);
}

/// Evaluates a row from the table, and notes a segment for each of its values that is moving.
void Instance::refresh(PoseRow& row, Course& course, double now) {
  double* const cells = buffer.data();
  double until = ENDLESS;
  uint32_t moving = 0;
  Segment* next = segments_.data() + row.firstChannel;
  // The last segment that works out a progress of its own.
  const Segment* leader = nullptr;
  for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
    Onward onward;
    const int index = propertyAt(channel).index;
    cells[row.pose + index] = evaluateChannel(channel, now, onward);
    until = least(until, onward.until);
    if (onward.leaf == Onward::AT_REST) continue;
    moving |= bitOf(index);
    if (onward.leaf == Onward::EVERY_FRAME) {
      *next++ = {0, 0, 0, 0, nullptr, row.pose + index, -1 - channel};
      continue;
    }
    const double* leaf = table_ + onward.leaf;
    const Ease* ease = eases_[asInt(leaf[cell::DETAIL])];
    const int curve = (flagsOf(leaf) & KIND_BITS) > TURN ? onward.leaf : 0;
    Segment& segment = *next++;
    segment = {onward.base,      onward.change, onward.origin, leaf[cell::LENGTH], ease ? &ease->curve() : nullptr,
               row.pose + index, curve};
    if (leader && leader->ease == segment.ease && leader->origin == segment.origin && leader->span == segment.span)
      segment.span = 0;
    else
      leader = &segment;
  }
  course = {until - 2 * EPSILON, static_cast<int>(next - segments_.data()), moving};
  row.changed = row.driven;
}

Result<> Instance::update(double now) {
  const bool goesOn = now > validFrom_;
  double* const cells = buffer.data();
  const Segment* const segments = segments_.data();
  Course* course = courses_.data();
  validFrom_ = ENDLESS;
  for (PoseRow& row : rows) {
    if (goesOn && now < course->until) {
      double u = 0;
      for (const Segment *at = segments + row.firstChannel, *end = segments + course->end; at < end; at++) {
        if (at->span != 0) {
          u = (now - at->origin) / at->span;
          if (at->ease) u = applyEase(*at->ease, u);
        }
        cells[at->cell] = at->curve ? followCurve(*at, now, u) : at->base + at->change * u;
      }
      row.changed = course->moving;
    } else {
      refresh(row, *course, now);
    }
    if (budget.isSpent) return overBudget(row);
    course++;
  }
  // A leaf that has only just started is not eased yet, so its segment holds from a little later.
  validFrom_ = now + 2 * EPSILON;
  return {};
}

double Instance::locate(size_t row, int axis, double time) {
  for (int channel = rows[row].firstChannel; channel < rows[row].endChannel; channel++)
    if (propertyAt(channel).index == axis)
      return evaluate(clip().addresses[static_cast<size_t>(channel)], time, startOf(channel));
  return positionOf_(row, axis);
}

const PoseRow* Instance::findRow(const SceneNode* node, std::string_view id) const {
  if (node) {
    const auto found = clip().rowsByActor.find(&node->actor);
    return found == clip().rowsByActor.end() ? nullptr : &rows[found->second];
  }
  for (const PoseRow& row : rows)
    if (row.actor->id == id) return &row;
  return nullptr;
}

Event Instance::eventOf(const Timing& item, double time) const {
  const Signal& signal = prepared().numbers->signals[static_cast<size_t>(item.signal)];
  const Object object = rows[clip().rowsByActor.find(item.actor)->second].object;
  return {signal.event, item.actor->id, object, time, *signal.data, signal.asset, signal.volume};
}

Error Instance::overBudget(const PoseRow& row) const {
  const auto block = clip().blocks.find(channel_);
  const Json* action = block == clip().blocks.end() ? nullptr : block->second;
  const std::string title = action ? std::string((*action)["type"].text()) + " at " + pathOf(*action) : "an action";
  return refusal(std::string(propertyAt(channel_).name) + " of " + quote(row.actor->id) + ": " + title +
                 " and what overlaps it go " + pastLimit(limits::OVERLAP_STEPS, "steps") + " to reach this time");
}

}  // namespace actionline
