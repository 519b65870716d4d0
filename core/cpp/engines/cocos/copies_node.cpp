#include "copies_node.h"

namespace actionline::cocos {

CopiesNode::CopiesNode(const CopyBatch& batch, CopySource source, ExportPtr loaded,
                       std::shared_ptr<const Wording> wording)
    : loaded_(std::move(loaded)),
      wording_(std::move(wording)),
      trees_({loaded_->pictures, *wording_}),
      source_(std::move(source)),
      emitter_(batch.node->id),
      template_(batch.actors[0]),
      isWorld_(batch.isWorld) {}

void CopiesNode::attach(cc::Node& emitter, const CopyBatch& batch, CopySource source, ExportPtr loaded,
                        std::shared_ptr<const Wording> wording) {
  cc::Node& parent = batch.isWorld ? *emitter.getParent() : emitter;
  const auto made = adopted(new CopiesNode(batch, std::move(source), std::move(loaded), std::move(wording)));
  const bool isBehind = scene::isBehind(batch);
  parent.addChild(made, batch.isWorld ? std::max(emitter.getLocalZOrder(), INT_MIN + 1) - isBehind
                        : isBehind    ? INT_MIN
                                      : INT_MAX);
  made->setCameraMask(emitter.getCameraMask());
  made->setGlobalZOrder(emitter.getGlobalZOrder());
  made->scheduleUpdate();
}

void CopiesNode::draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t) {
  const CopyBatches batches = source_().value_or(CopyBatches());
  for (const CopyBatch* batch : batches)
    if (!batch->outer && batch->actors[0] == template_ && batch->isWorld == isWorld_ && batch->node->id == emitter_)
      loaded_->painter->paint({*renderer, getGlobalZOrder(), transform}, trees_, batches, *batch,
                              shownTintOf(getParent()));
}

void CopiesNode::update(float) {
  if (!source_()) removeFromParent();
}

}  // namespace actionline::cocos
