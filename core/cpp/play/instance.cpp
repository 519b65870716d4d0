#include "instance.h"

#include <algorithm>

namespace actionline {

Instance::Instance(Prepared prepared, Budget& shared, PositionOf positionOf)
    : Evaluator(shared),
      strings(prepared.numbers->strings),
      prepared_(std::move(prepared)),
      positionOf_(std::move(positionOf)) {
  load(*prepared_.clip, prepared_.numbers->table.data());
  courses_.resize(clip().rows.size());
  segments_.resize(clip().properties.size());
  channels_.reserve(clip().properties.size());
  for (const Property& property : clip().properties) channels_.push_back({bitOf(property.index)});
  stale_.reserve(clip().rows.size());
  rows.reserve(clip().rows.size());
  for (const Row& row : clip().rows)
    rows.push_back({nullptr, row.actor, row.pose, row.driven, row.driven, row.firstChannel, row.endChannel});
}

inline void Instance::play(const Segment* first, const Segment* end, double now) {
  playSegments(first, end, now, buffer.data(), [this, now](const Segment& segment, double u) {
    return segment.curve < 0 ? valueAt(-1 - segment.curve, now) : segment.alongCurve(table(), u);
  });
}

/// Evaluates from the table those of a row's channels whose segments no longer hold, or with `isWhole` all of them.
void Instance::refresh(PoseRow& row, Course& course, double now, bool isWhole) {
  double* const cells = buffer.data();
  double until = ENDLESS;
  uint32_t moving = 0;
  uint32_t changed = course.moving;
  SegmentWriter writer(segments_.data() + row.firstChannel);
  for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
    Channel& own = channels_[static_cast<size_t>(channel)];
    if (isWhole || !(now < own.until)) {
      Onward onward;
      const int cell = row.pose + propertyAt(channel).index;
      const double value = evaluateChannel(channel, now, own.start, onward);
      if (cells[cell] != value) changed |= own.bit;
      cells[cell] = value;
      own.until = onward.until - 2 * EPSILON;
      own.isMoving = onward.leaf != Onward::AT_REST;
      if (own.isMoving) own.segment = segmentOf(onward, cell, channel);
    } else if (own.isMoving) {
      play(&own.segment, &own.segment + 1, now);
    }
    until = least(until, own.until);
    if (!own.isMoving) continue;
    moving |= own.bit;
    writer.add(own.segment);
  }
  course = {until, static_cast<int>(writer.end() - segments_.data()), moving};
  row.changed = isWhole ? row.driven : changed;
}

/// Asks for the cache lines of a row's entries at once, so that the waits for memory overlap.
void Instance::prefetch([[maybe_unused]] const PoseRow& row) const {
#if defined(__GNUC__)
  if (row.firstChannel == row.endChannel) return;

  const int* addresses = clip().addresses.data();
  // An entry lies after those that it holds. In a long row, a search would not read most of them.
  const int last = std::min(addresses[row.endChannel - 1] + 16, static_cast<int>(prepared_.numbers->table.size()));
  for (int at = std::max({addresses[row.firstChannel] - 24, last - 256, 0}); at < last; at += 8)
    __builtin_prefetch(table() + at);
  __builtin_prefetch(&propertyAt(row.firstChannel));
  for (int channel = row.firstChannel; channel < row.endChannel; channel++)
    __builtin_prefetch(channels_.data() + channel);
#endif
}

Result<> Instance::update(double now) {
  const bool goesOn = now > validFrom_;
  const Segment* const segments = segments_.data();
  validFrom_ = ENDLESS;
  stale_.clear();
  for (size_t index = 0, count = rows.size(); index < count; index++) {
    PoseRow& row = rows[index];
    const Course& course = courses_[index];
    if (goesOn && now < course.until) {
      play(segments + row.firstChannel, segments + course.end, now);
      row.changed = course.moving;
    } else {
      stale_.push_back(index);
    }
  }
  for (size_t turn = 0; turn < stale_.size(); turn++) {
    if (turn + 1 < stale_.size()) prefetch(rows[stale_[turn + 1]]);
    refresh(rows[stale_[turn]], courses_[stale_[turn]], now, !goesOn);
  }
  if (budget.isSpent()) return budget.outcome;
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

int Instance::channelOf(const Actor& actor, std::string_view name) const {
  const PoseRow* row = findRow(actor.node, actor.id);
  for (int channel = row ? row->firstChannel : 0; row && channel < row->endChannel; channel++)
    if (propertyAt(channel).name == name) return channel;
  return -1;
}

Event Instance::eventOf(const DueEvent& due) const {
  const Signal& signal =
      due.copy ? due.copy->signal : prepared_.numbers->signals[static_cast<size_t>(due.item->signal)];
  const Actor* target = due.copy ? due.copy->target : due.item->actor;
  const bool isOfTemplate = due.copy && due.copy->program;
  const Object object = isOfTemplate ? nullptr : rows[clip().rowsByActor.find(target)->second].object;
  const auto index = due.copy ? std::optional(due.copy->index) : std::nullopt;
  return {signal.event, target->id, object, due.start, *signal.data, signal.asset, signal.volume, index};
}

}  // namespace actionline
