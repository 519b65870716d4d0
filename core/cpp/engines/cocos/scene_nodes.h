#pragma once

#include "load.h"

namespace actionline::cocos {

class View;

/// Gives a play's living copies, or nothing once the play is gone.
using CopySource = std::function<std::optional<CopyBatches>()>;

template <class Play>
CopySource copiesOf(const std::shared_ptr<Play>& play, const LoadedExport& loaded) {
  return [weak = std::weak_ptr(play), warnings = loaded.warnings]() -> std::optional<CopyBatches> {
    const auto alive = weak.lock();
    return alive ? std::optional(warnings->noting(alive->copyBatches()).value()) : std::nullopt;
  };
}

/// What the views of one built scene share. Each keeps it, so that a view may outlive its scene.
class SceneNodes {
 public:
  /// Lasts while the engine visits a part of the scene. Nothing moves meanwhile.
  class Visit {
   public:
    explicit Visit(SceneNodes& nodes);
    Visit(const Visit&) = delete;
    Visit& operator=(const Visit&) = delete;
    ~Visit() { nodes_.visits_--; }

   private:
    SceneNodes& nodes_;
  };

  /// `played` is the export's project, or an excerpt of it.
  SceneNodes(ExportPtr source, ProjectPtr played, const std::vector<const SceneNode*>& roots);

  /// Brings the tree up to date with the engine's Nodes, for masks and for the pointer. During a visit, only once.
  void arrange();

  /// During a visit: draws the copies that a node has emitted into one space, behind it or in front of it.
  void paintCopies(const Painter::Canvas& canvas, const SceneNode& node, bool isWorld, bool isBehind,
                   const cc::Node* parent);
  bool hasCopies() const { return !batches_.empty(); }

  const ExportPtr loaded;
  const ProjectPtr project;
  Wording wording;
  const scene::Context context;
  scene::PlacedTree tree;
  /// As `tree.all`. Null for one that is gone.
  std::vector<View*> views;
  std::vector<CopySource> copySources;
  /// The root's global z order.
  float order = 0;

 private:
  int visits_ = 0;
  bool isArranged_ = false;
  scene::CopyTrees copyTrees_;
  std::vector<const CopyBatch*> batches_;
};

/// What the engine has carried down to a Node. White for none.
scene::Colour shownTintOf(const cc::Node* node);

}  // namespace actionline::cocos
