#include "layer_clip.h"

#include "../../compile/finish.h"

namespace actionline {
namespace {

/// Stands for every number of the game's own, which all mix alike.
constexpr Property OWN_NUMBER{};

/// The endless loop, among a clip's events, that an event is directly in.
const Timing* endlessLoopOf(const Timetable* part, const DueEvent& event) {
  if (!part) return nullptr;
  if (const auto& item = part->item; item && item->kind == ItemKind::Loop)
    return item->laps == ENDLESS && item->order == event.loop && item->track == event.item->track ? &*item : nullptr;
  const Timing* found = endlessLoopOf(part->left.get(), event);
  return found ? found : endlessLoopOf(part->right.get(), event);
}

}  // namespace

LayerClip::LayerClip(Poses& poses, Settings settings, Prepared prepared, const Cast& cast, Budget& budget)
    : source(settings.source),
      params(std::move(settings.params)),
      loops(settings.loops),
      // A Follow sees the layers below its own, at this very moment, and not what the last frame wrote.
      instance(std::move(prepared), budget,
               [this, &poses, under = settings.under](size_t row, int axis) {
                 current_.reset();
                 return poses.cells[poses.use(*rows_[row], PROPERTIES[axis]) + under];
               }),
      length(compiled().duration),
      period(loops && length < ENDLESS ? length : 0) {
  for (PoseRow& row : instance.rows)
    row.object = rows_.emplace_back(&poses.rowOf(*row.actor, cast.objectOf(*row.actor)))->object;
  if (!compiled().families.empty()) {
    std::set<std::string_view> parents;
    for (const Family& family : compiled().families) parents.insert(family.parent->id);
    poses.forgetChildren(parents, {rows_.begin(), rows_.end()});
  }
  // A node that is followed gets its row before its channels, so the rows are not in the channels' order.
  entries.resize(compiled().properties.size());
  for (size_t index = 0; index < rows_.size(); index++) {
    const PoseRow& row = instance.rows[index];
    for (int channel = row.firstChannel; channel < row.endChannel; channel++) {
      const Property& property = instance.propertyAt(channel);
      entries[static_cast<size_t>(channel)] = {poses.use(*rows_[index], property),
                                               property.index < CUSTOM ? &PROPERTIES[property.index] : &OWN_NUMBER,
                                               &instance.cellOf(row, channel)};
      // The frames and texts that it starts with come after the clip's own.
      instance.startOf(channel) = encode(property, {}, instance.strings);
    }
  }
  if (settings.firesEvents && compiled().events->count != 0) events = std::make_unique<EventCursor>(compiled(), period);
}

Result<> LayerClip::evaluate(double elapsed) {
  const double time = period != 0                   ? timeInLap(elapsed, period)
                      : elapsed >= length - EPSILON ? length
                                                    : most(0, elapsed);
  if (current_ == time) return {};
  current_ = time;
  Result<> updated = instance.update(time);
  if (!updated) current_.reset();
  return updated;
}

void LayerClip::setStart(size_t channel, double number, const Strings& strings) {
  double& start = instance.startOf(static_cast<int>(channel));
  if (entries[channel].property->kind == PropertyKind::String)
    instance.strings[static_cast<size_t>(start)] = stringAt(strings, number);
  else
    start = number;
  current_.reset();
  instance.invalidate();
}

void LayerClip::carryOn(LayerClip& old, const Poses& poses) {
  std::map<size_t, size_t> channels;
  for (size_t channel = 0; channel < old.entries.size(); channel++) channels[old.entries[channel].cell] = channel;
  for (size_t channel = 0; channel < entries.size(); channel++) {
    MixEntry& entry = entries[channel];
    const auto same = channels.find(entry.cell);
    if (same != channels.end()) {
      entry.gap = old.entries[same->second].gap;
      entry.offset = old.entries[same->second].offset;
    }
    if (entry.property->kind == PropertyKind::String && same != channels.end())
      setStart(channel, old.instance.startOf(static_cast<int>(same->second)), old.instance.strings);
    else
      setStart(channel, poses.cells[entry.cell + Poses::REST] + entry.offset, poses.strings);
  }
}

void LayerClip::followRest(const std::vector<double>& cells) {
  for (size_t index = 0; index < instance.rows.size(); index++) {
    for (int channel = instance.rows[index].firstChannel; channel < instance.rows[index].endChannel; channel++) {
      const MixEntry& entry = entries[static_cast<size_t>(channel)];
      const double start = cells[entry.cell + Poses::REST] + entry.offset;
      if (entry.property->index > Y || start == instance.startOf(channel)) continue;
      instance.startOf(channel) = start;
      instance.invalidate(index);
      current_.reset();
    }
  }
}

double LayerClip::endOfLap(double time) const {
  return period != 0 || length == ENDLESS ? finishTime(compiled().ends, period, time) : length;
}

bool LayerClip::isAfterLap(const DueEvent& event, double time) const {
  if (event.lap == 0) return false;
  if (period != 0) return event.lap * period >= time - EPSILON;
  const Timing* loop = endlessLoopOf(compiled().events.get(), event);
  return loop && loop->start + event.lap * loop->period >= time - EPSILON;
}

}  // namespace actionline
