#include "scene_nodes.h"

#include "view.h"

namespace actionline::cocos {

SceneNodes::SceneNodes(ExportPtr source, ProjectPtr played, const std::vector<const SceneNode*>& roots)
    : loaded(std::move(source)),
      project(std::move(played)),
      wording(*project),
      context{loaded->pictures, wording},
      tree(roots, loaded->templatesIn(*project)),
      views(tree.all.size()),
      copyTrees_(context) {
  wording.callbacks.lineStarts = [this](std::u16string_view text, const SceneNode& node) {
    std::vector<size_t> starts;
    const scene::Placed* item = tree.find(&node);
    if (!item || !node["wrap"].boolean() || item->look.kind != scene::NodeKind::Text) return starts;
    for (const scene::TextSpan& line : scene::layoutOf(std::u16string(text), *item, context).lines)
      starts.push_back(line.start);
    return starts;
  };
}

SceneNodes::Visit::Visit(SceneNodes& nodes) : nodes_(nodes) {
  if (nodes.visits_++) return;
  nodes.isArranged_ = false;
  nodes.batches_.clear();
  for (auto source = nodes.copySources.begin(); source != nodes.copySources.end();) {
    const std::optional<CopyBatches> batches = (*source)();
    if (batches) nodes.batches_.insert(nodes.batches_.end(), batches->begin(), batches->end());
    source = batches ? source + 1 : nodes.copySources.erase(source);
  }
}

void SceneNodes::arrange() {
  if (visits_ && isArranged_) return;
  isArranged_ = true;
  for (size_t index = 0; index < views.size(); index++) {
    if (views[index])
      views[index]->updatePose();
    else
      tree.all[index]->pose[REMOVED] = 1;
  }
  scene::arrange(tree.roots, context);
}

void SceneNodes::paintCopies(const Painter::Canvas& canvas, const SceneNode& node, bool isWorld, bool isBehind,
                             const cc::Node* parent) {
  for (const CopyBatch* batch : batches_)
    if (batch->node->node == &node && !batch->outer && batch->isWorld == isWorld && scene::isBehind(*batch) == isBehind)
      loaded->painter->paint(canvas, copyTrees_, {batches_.data(), batches_.size()}, *batch, shownTintOf(parent));
}

scene::Colour shownTintOf(const cc::Node* node) {
  if (!node) return {};
  const cc::Color3B& colour = node->getDisplayedColor();
  return {colour.r / 255.0, colour.g / 255.0, colour.b / 255.0, node->getDisplayedOpacity() / 255.0};
}

}  // namespace actionline::cocos
