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
  starts_.resize(clip().properties.size());
  stale_.reserve(clip().rows.size());
  rows.reserve(clip().rows.size());
  for (const Row& row : clip().rows)
    rows.push_back({nullptr, row.actor, row.pose, row.driven, row.driven, row.firstChannel, row.endChannel});
}

/// Evaluates a row from the table, and notes a segment for each of its values that is moving. With `isWhole`, the
/// buffer may not hold what was last written.
void Instance::refresh(PoseRow& row, Course& course, double now, bool isWhole) {
  double* const cells = buffer.data();
  double until = ENDLESS;
  uint32_t moving = 0;
  uint32_t changed = 0;
  SegmentWriter writer(segments_.data() + row.firstChannel);
  for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
    Onward onward;
    const int index = propertyAt(channel).index;
    const double value = evaluateChannel(channel, now, startOf(channel), onward);
    if (cells[row.pose + index] != value) changed |= bitOf(index);
    cells[row.pose + index] = value;
    until = least(until, onward.until);
    if (onward.leaf == Onward::AT_REST) continue;
    moving |= bitOf(index);
    writer.add(segmentOf(onward, row.pose + index, channel));
  }
  course = {until - 2 * EPSILON, static_cast<int>(writer.end() - segments_.data()), moving};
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
  __builtin_prefetch(starts_.data() + row.firstChannel);
#endif
}

Result<> Instance::update(double now) {
  const bool goesOn = now > validFrom_;
  double* const cells = buffer.data();
  const Segment* const segments = segments_.data();
  const auto follow = [this, now](const Segment& segment, double u) {
    return segment.curve < 0 ? valueAt(-1 - segment.curve, now) : segment.alongCurve(table(), u);
  };
  validFrom_ = ENDLESS;
  stale_.clear();
  for (size_t index = 0, count = rows.size(); index < count; index++) {
    PoseRow& row = rows[index];
    const Course& course = courses_[index];
    if (goesOn && now < course.until) {
      playSegments(segments + row.firstChannel, segments + course.end, now, cells, follow);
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
