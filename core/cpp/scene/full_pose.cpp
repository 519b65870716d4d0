#include "full_pose.h"

namespace actionline::scene {

FullPose::FullPose(const SceneNode* node) {
  for (const Property& property : PROPERTIES) cells[property.index] = property.rest;
  for (const Property& property : PROPERTIES)
    if (node && (*node)[property.name] && property.index != TEXT && property.index != REMOVED)
      set(property, restingValue(property, node));
}

std::optional<double> FullPose::number(std::string_view name) const {
  for (const auto& each : numbers)
    if (each.first == name) return each.second;
  return std::nullopt;
}

void FullPose::setNumber(std::string_view name, std::optional<double> value) {
  auto found = numbers.begin();
  while (found != numbers.end() && found->first != name) ++found;
  if (found == numbers.end()) {
    if (value) numbers.emplace_back(name, *value);
  } else if (value) {
    found->second = *value;
  } else {
    numbers.erase(found);
  }
}

std::optional<PoseValue> FullPose::get(const Property& property) const {
  if (property.index == FRAME) return PoseValue{0, frame};
  if (property.index == TEXT) return text ? std::optional(PoseValue{0, text}) : std::nullopt;
  const std::optional<double> value = property.index < CUSTOM ? cells[property.index] : number(property.name);
  return value ? std::optional(PoseValue{*value}) : std::nullopt;
}

void FullPose::set(const Property& property, const PoseValue& value) {
  if (property.kind == PropertyKind::String)
    (property.index == FRAME ? frame : text) = value.text;
  else if (property.index < CUSTOM)
    cells[property.index] = property.clamped(value.number);
  else
    setNumber(property.name, value.number);
}

FullPose& FullPose::part(TextUnit unit, size_t index) {
  while (parts[unit].size() <= index) parts[unit].push_back(std::make_unique<FullPose>());
  return *parts[unit][index];
}

void FullPose::restParts(const SplitText& split) {
  for (const TextUnit unit : {LINES, WORDS, LETTERS}) {
    if (split[unit]) partCounts[unit] = split[unit]->size();
    for (size_t index = 0; index < partCounts[unit]; index++) {
      FullPose& pose = part(unit, index);
      for (const Property& property : PROPERTIES) pose[property.index] = property.rest;
      if (split[unit]) pose.text = (*split[unit])[index];
    }
  }
}

Matrix transformOf(const double* cells) {
  const double turn = cells[ROTATION] * RADIANS;
  const double cosine = turn != 0 ? std::cos(turn) : 1;
  const double sine = turn != 0 ? -std::sin(turn) : 0;
  const Matrix plain{cosine * cells[SCALE_X],
                     sine * cells[SCALE_X],
                     -sine * cells[SCALE_Y],
                     cosine * cells[SCALE_Y],
                     cells[X],
                     cells[Y]};
  if (cells[SKEW_X] == 0 && cells[SKEW_Y] == 0) return plain;
  return plain * Matrix{1, std::tan(cells[SKEW_Y] * RADIANS), std::tan(cells[SKEW_X] * RADIANS), 1};
}

}  // namespace actionline::scene
