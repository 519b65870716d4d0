#include "pose.h"

namespace actionline {

const PoseValue* Pose::find(std::string_view name) const {
  for (const Entry& entry : entries_)
    if (entry.name == name) return &entry.value;
  return nullptr;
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
  for (Entry& entry : entries_) {
    if (entry.name != property.name) continue;
    entry.value = std::move(value);
    return;
  }
  entries_.push_back({std::string(property.name), property.kind, std::move(value)});
}

}  // namespace actionline
