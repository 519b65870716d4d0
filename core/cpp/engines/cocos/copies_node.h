#pragma once

#include "scene_nodes.h"

namespace actionline::cocos {

/// Draws the copies that a Node of the game's emits in one play, and leaves its parent when that play is gone.
class CopiesNode final : public cc::Node {
 public:
  /// Adds itself to `emitter`, or for copies in the world to its parent.
  static void attach(cc::Node& emitter, const CopyBatch& batch, CopySource source, ExportPtr loaded,
                     std::shared_ptr<const Wording> wording);

  using cc::Node::draw;
  void draw(cc::Renderer* renderer, const cc::Mat4& transform, uint32_t flags) override;
  void update(float dt) override;

 private:
  CopiesNode(const CopyBatch& batch, CopySource source, ExportPtr loaded, std::shared_ptr<const Wording> wording);

  ExportPtr loaded_;
  std::shared_ptr<const Wording> wording_;
  scene::CopyTrees trees_;
  CopySource source_;
  /// What its batch is known by, since a restart or a resize makes a new one.
  std::string emitter_;
  const Actor* template_;
  bool isWorld_;
};

}  // namespace actionline::cocos
