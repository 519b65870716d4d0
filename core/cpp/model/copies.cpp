#include "copies.h"

#include <algorithm>

#include "../math/time.h"
#include "runs.h"

namespace actionline {
namespace {

Pose poseAt(const CopyBatch& batch, size_t offset, size_t node) {
  const double* cells = batch.cells.data() + offset + node * batch.width;
  Pose pose;
  // As in any pose, `text` is there only where a SetText drives it.
  for (const Property& property : PROPERTIES)
    if (property.index != TEXT || batch.driven[node] & bitOf(TEXT))
      pose.set(property, decode(property, cells[property.index], batch.strings));
  if (batch.driven[node] & bitOf(CUSTOM))
    for (size_t index = 0; index < batch.customs.size(); index++) pose.set(batch.customs[index], cells[CUSTOM + index]);
  return pose;
}

}  // namespace

std::vector<CopyPose> copiesOn(CopyBatches batches, std::string_view id) {
  std::vector<CopyPose> found;
  for (const CopyBatch* batch : batches) {
    if (batch->node->id != id) continue;
    for (const size_t offset : batch->offsets) {
      const double* cells = batch->cells.data() + offset;
      found.push_back({poseAt(*batch, offset, 0), cells[COPY_INDEX], cells[COPY_AGE], batch->actors[0]->node, {}});
      for (size_t node = 1; node < batch->actors.size(); node++)
        found.back().children.emplace_back(batch->actors[node]->id, poseAt(*batch, offset, node));
    }
  }
  std::stable_sort(found.begin(), found.end(),
                   [](const CopyPose& a, const CopyPose& b) { return a.age - b.age > EPSILON; });
  return found;
}

std::set<const SceneNode*> templatesOf(const Project& project) {
  std::set<const SceneNode*> templates;
  eachRun(project, [&](const Json& action, const SceneNode& node) {
    if (action.key() == "child" && (*action.parent())["type"].text() == "Emit") templates.insert(&node);
  });
  return templates;
}

}  // namespace actionline
