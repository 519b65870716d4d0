#include "pose.h"

namespace actionline {

namespace {

constexpr size_t UNINDEXED = 32;

}  // namespace

size_t Pose::placeOf(std::string_view name) const {
  for (size_t place = 0; place < entries_.size() && place < UNINDEXED; place++)
    if (entries_[place].name == name) return place;
  const auto found = places_.find(name);
  return found == places_.end() ? entries_.size() : found->second;
}

const PoseValue* Pose::find(std::string_view name) const {
  const size_t place = placeOf(name);
  return place < entries_.size() ? &entries_[place].value : nullptr;
}

double Pose::number(std::string_view name, double otherwise) const {
  const PoseValue* value = find(name);
  return value ? value->number : otherwise;
}

Text Pose::text(std::string_view name) const {
  const PoseValue* value = find(name);
  return value ? value->text : std::nullopt;
}

void Pose::set(const Property& property, PoseValue value) {
  const size_t place = placeOf(property.name);
  if (place < entries_.size()) {
    entries_[place].value = std::move(value);
    return;
  }
  if (place >= UNINDEXED) places_.emplace(property.name, place);
  entries_.push_back({std::string(property.name), property.kind, std::move(value)});
}

}  // namespace actionline
