#include "instance.h"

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
  rows.reserve(clip().rows.size());
  for (const Row& row : clip().rows)
    rows.push_back({nullptr, row.actor, row.pose, row.driven, row.driven, row.firstChannel, row.endChannel});
}

/// Evaluates a row from the table, and notes a segment for each of its values that is moving.
void Instance::refresh(PoseRow& row, Course& course, double now) {
  double* const cells = buffer.data();
  double until = ENDLESS;
  uint32_t moving = 0;
  SegmentWriter writer(segments_.data() + row.firstChannel);
  for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
    Onward onward;
    const int index = propertyAt(channel).index;
    cells[row.pose + index] = evaluateChannel(channel, now, startOf(channel), onward);
    until = least(until, onward.until);
    if (onward.leaf == Onward::AT_REST) continue;
    moving |= bitOf(index);
    writer.add(segmentOf(onward, row.pose + index, channel));
  }
  course = {until - 2 * EPSILON, static_cast<int>(writer.end() - segments_.data()), moving};
  row.changed = row.driven;
}

Result<> Instance::update(double now) {
  const bool goesOn = now > validFrom_;
  double* const cells = buffer.data();
  const Segment* const segments = segments_.data();
  Course* course = courses_.data();
  validFrom_ = ENDLESS;
  const auto follow = [this, now](const Segment& segment, double u) {
    return segment.curve < 0 ? valueAt(-1 - segment.curve, now) : followCurve(segment, u);
  };
  for (PoseRow& row : rows) {
    if (goesOn && now < course->until) {
      playSegments(segments + row.firstChannel, segments + course->end, now, cells, follow);
      row.changed = course->moving;
    } else {
      refresh(row, *course, now);
    }

    course++;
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
