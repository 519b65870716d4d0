#include "texts.h"

namespace actionline {

void giveParams(Wording& wording, const Prepared& prepared, const Params& params) {
  const CompiledClip& clip = *prepared.clip;
  const std::map<int, Params>& passed = prepared.numbers->passed;
  if (!params.size() && passed.empty()) return;
  const auto own = std::make_shared<const Params>(params);
  std::map<const SceneNode*, std::shared_ptr<const Params>> byNode;
  for (const Row& row : clip.rows) byNode[(row.actor->part ? row.actor->parent : row.actor)->node] = own;
  for (const auto& [variable, inner] : passed) {
    for (const SceneNode* node : clip.variables[static_cast<size_t>(variable)].played) {
      if (!inner.size()) break;
      Params seen = byNode[node] ? *byNode[node] : Params();
      for (const Param& param : inner) seen.set(param.name, param.value);
      byNode[node] = std::make_shared<const Params>(std::move(seen));
    }
  }
  wording.give(params, byNode);
}

Result<std::string> spokenBy(const Wording& wording, Binding* binding, const SceneNode* node,
                             const Result<Pose>& pose) {
  if (!pose) return pose.error();
  const Object object = binding && node ? binding->find(*node) : nullptr;
  const auto read = [&](std::string_view name) {
    for (const Pose::Entry& entry : pose.value()) {
      const bool isNumber = entry.kind == PropertyKind::Number || entry.kind == PropertyKind::Level;
      if (entry.name == name) return isNumber ? std::optional(entry.value.number) : std::nullopt;
    }
    return readNumber(binding, object, propertyOf(name, wording.project().version));
  };
  return wording.textOf(node, pose.value().find("text") ? pose.value().text("text") : readText(binding, object), read);
}

}  // namespace actionline
