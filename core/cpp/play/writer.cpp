#include "writer.h"

#include <algorithm>

namespace actionline {

Writer::Writer(const Occurrence& occurrence)
    : item(*occurrence.item), start_(occurrence.start), local_(occurrence.local), stop_(occurrence.stop) {
  firstEnd_ = realTime(occurrence.map, local_ + item.length);
  lastEnd = realTime(occurrence.map, local_ + item.length, true);
  end = least(lastEnd, stop_);
  for (const TimeMap* map = occurrence.map; map; map = map->outer) maps_.push_back({map->item, map->origin, nullptr});
  std::reverse(maps_.begin(), maps_.end());
  place_.push_back(item.order);
  for (const Lap* lap = occurrence.laps; lap; lap = lap->outer)
    place_.insert(place_.end(), {lap->lap, static_cast<double>(lap->order)});
  std::reverse(place_.begin(), place_.end());
}

bool Writer::isBefore(const Writer& other) const { return place_ < other.place_; }

/// The time inside the eases around it; minus infinity before that has begun.
double Writer::innerTime(double time) const {
  for (const TimeMap& map : maps_) {
    if (most(time, 0) < map.origin - EPSILON) return -ENDLESS;
    time = easeTime(*map.item->ease, time - map.origin, map.item->length);
  }
  return time;
}

void Writer::update(Evaluator& reader, double now) {
  const double length = item.length;
  const double time = least(now, stop_);
  phase = Phase::Running;
  elapsed_ = time - start_;
  if (std::abs(time - firstEnd_) <= EPSILON || (end < stop_ && time >= end - EPSILON)) {
    elapsed_ = length;
    phase = Phase::Ending;
  } else if (elapsed_ <= EPSILON) {
    elapsed_ = 0;
    phase = Phase::Starting;
  } else if (isMapped()) {
    const double inner = innerTime(time);
    const bool mayOvershoot = item.flags & OVERSHOOTS && local_ + length > maps_.back().item->length - EPSILON;
    elapsed_ = most(local_ < EPSILON ? -ENDLESS : 0, least(inner - local_, mayOvershoot ? ENDLESS : length));
    if (inner == -ENDLESS || most(inner, 0) < local_ - EPSILON)
      phase = Phase::Waiting;
    else if (length == 0 || std::abs(elapsed_ - length) <= EPSILON)
      phase = Phase::Resting;
  }
  if (phase == Phase::Running && now >= stop_ - EPSILON) phase = Phase::Ending;
  if (!std::isnan(from)) evaluate(reader);
}

void Writer::evaluate(Evaluator& reader) {
  value = phase == Phase::Waiting ? from : reader.evaluate(item.address, elapsed_, from);
}

}  // namespace actionline
