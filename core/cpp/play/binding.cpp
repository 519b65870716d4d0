#include "binding.h"

#include <utility>

namespace actionline {

PoseValue liveValue(Binding* binding, Object object, const SceneNode* node, const Property& property,
                    const Layout& layout) {
  if (const auto pinned = object ? std::nullopt : layout.restOf(node, property.name)) return {*pinned};
  std::optional<PoseValue> live = object ? binding->read(object, property) : std::nullopt;
  const bool suits = live && (property.index == TEXT ? live->text.has_value() : std::isfinite(live->number));
  return suits ? std::move(*live) : restingValue(property, node);
}

std::vector<Property> fieldsShown(const SceneNode* node, const Layout& layout) {
  std::vector<Property> fields;
  for (const Property& property : PROPERTIES)
    if (isPoseField(property, layout.project().version)) fields.push_back(property);
  for (const std::string_view size : {"width", "height"})
    if (layout.restOf(node, size)) fields.push_back({size});
  return fields;
}

void PlainBinding::pin(const Layout& layout) {
  for (auto& [id, object] : objects) {
    const SceneNode* node = layout.project().findNode(id);
    const Shift given = std::exchange(object.shift, layout.shiftOf(node));
    for (size_t index = 0; node && index < given.size(); index++) {
      const std::string_view name = PINNED_FIELDS[index];
      const double change = object.shift[index] - given[index];
      const double value = object.pose.number(name, (*node)[name].number(index < 2 ? 0 : NOT_A_NUMBER));
      if (change != 0 && !std::isnan(value)) object.pose.set(name, value + change);
    }
  }
}

Object PlainBinding::findPart(Object text, TextUnit unit, size_t index) {
  auto& parts = static_cast<PlainObject*>(text)->parts[unit];
  while (parts.size() <= index) parts.push_back(std::make_shared<PlainObject>());
  return parts[index].get();
}

void PlainBinding::restParts(Object text, const SplitText& split) {
  for (const TextUnit unit : {LINES, WORDS, LETTERS}) {
    size_t& count = static_cast<PlainObject*>(text)->partCounts[unit];
    if (split[unit]) count = split[unit]->size();
    for (size_t index = 0; index < count; index++) {
      Pose& pose = static_cast<PlainObject*>(findPart(text, unit, index))->pose;
      for (const Property& property : PROPERTIES)
        if (property.index != TEXT) pose.set(property, {property.rest});
      if (split[unit]) pose.set(PROPERTIES[TEXT], {0, (*split[unit])[index]});
    }
  }
}

Object PlainBinding::find(const SceneNode& node) {
  const auto found = objects.find(node.id);
  return found == objects.end() ? nullptr : &found->second;
}

bool PlainBinding::childrenOf(Object object, std::vector<Object>& children) {
  const auto& own = static_cast<PlainObject*>(object)->children;
  if (own) children.assign(own->begin(), own->end());
  return own.has_value();
}

std::optional<PoseValue> PlainBinding::read(Object object, const Property& property) {
  const PoseValue* value = static_cast<PlainObject*>(object)->pose.find(property.name);
  return value ? std::optional(*value) : std::nullopt;
}

void PlainBinding::write(const PoseBuffer& poses) {
  for (const PoseRow& row : poses.rows) {
    if (!row.object) continue;
    for (const Property& property : poses.properties(row))
      if (row.driven & bitOf(property.index))
        static_cast<PlainObject*>(row.object)->pose.set(property, poses.value(row, property));
  }
}

}  // namespace actionline
