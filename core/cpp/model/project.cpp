#include "project.h"

namespace actionline {

PoseValue restingValue(const Property& property, const SceneNode* node) {
  // In version 1 a Tween may start from a field whose name version 2 took.
  const Json& saved = node ? node->fields->written(property.name) : MISSING_JSON;
  if (property.kind == PropertyKind::Flag) return {saved.boolean(property.rest != 0) ? 1.0 : 0.0};
  if (property.kind != PropertyKind::String)
    return {std::isfinite(saved.number()) ? saved.number(property.rest) : property.rest};
  return {0, saved.isText() || property.index == TEXT ? Text(saved.text()) : std::nullopt};
}

const SceneNode* Project::findNode(std::string_view id) const {
  const auto found = nodesById.find(id);
  return found == nodesById.end() ? nullptr : &nodes[found->second];
}

const Clip* Project::findClip(std::string_view name) const {
  const auto found = clipsByName.find(name);
  return found == clipsByName.end() ? nullptr : &clips[found->second];
}

Result<const SceneNode*> Project::nodeNamed(std::string_view id) const {
  if (const SceneNode* node = findNode(id)) return node;
  Names ids;
  for (const SceneNode& node : nodes) ids.push_back(node.id);
  return refusal(unknownName("node", id, ids));
}

Result<const Clip*> Project::clipNamed(std::string_view name) const {
  if (const Clip* clip = findClip(name)) return clip;
  return refusal(unknownName("clip", name, namesOf(clips)));
}

}  // namespace actionline
